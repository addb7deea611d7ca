// Commands that fail for where they are run or what they name: a path from the wrong folder, an ignored file, a package
// that needs build tags, an endpoint that is not there.
import { shapeOf } from '../../notice/retro/scan/calls.js';
import { resolve, within } from '../../syntax/paths.js';
import { callOf } from '../../syntax/shell/options.js';
import { escapeRegex } from '../../syntax/text.js';
import { type MisuseReader, PLAIN } from './reader.js';

/** Each of their operands is a path, so none that begins with the folder's name can be meant otherwise. */
const TAKE_PATHS = ['git add', 'git diff', 'git rm', 'git restore', 'go test', 'go build', 'go vet', 'pytest'];

/** `git add web/a.ts` or `cd web`, run inside `web/`. */
export const path: MisuseReader = (invocation, { token }, { checkout }) => {
  const { cwd, program } = invocation;
  const top = (cwd && within(checkout.root, cwd))?.split('/')[0];
  if (
    !cwd ||
    !top ||
    !PLAIN.test(top) ||
    !(program === 'cd' || TAKE_PATHS.includes(shapeOf(invocation)) || program === 'pytest')
  )
    return undefined;
  const fromRoot = `^(?:\\./)?${escapeRegex(top)}`;
  const isNamed = (arg: string): boolean => resolve(cwd, arg).startsWith(resolve(cwd, token));
  if (!invocation.args.some((arg) => isNamed(arg) && new RegExp(`${fromRoot}(?:/|$)`).test(arg))) return undefined;
  const inside = [`/${top}/`];
  return {
    title: `Inside \`${top}/\`, paths do not begin with \`${top}/\``,
    id: `paths-inside-${top}`,
    commands: [
      { run: TAKE_PATHS, cwd: inside, args: `${fromRoot}/` },
      { run: 'cd', cwd: inside, args: `${fromRoot}(?:/|$)` },
    ],
    message: `The shell is inside \`${top}/\`, and the path is written from the root. Go to the root first, or shorten the path.`,
    machineWide: false,
    premise: { onlyAtRoot: top },
    bad: `cd ${top} && git add ${top}/file`,
    good: `git add ${top}/file`,
  };
};

export const ignored: MisuseReader = (invocation, { token }) => {
  const isNamed = invocation.args.some((arg) => `${arg}/`.startsWith(`${token}/`));
  if (shapeOf(invocation) !== 'git add' || !isNamed) return undefined;
  return {
    title: `Git ignores \`${token}\``,
    id: `do-not-stage-${token}`,
    commands: [{ run: 'git add', args: `^(?:\\./)?${escapeRegex(token)}(?:/|$)`, without_flags: ['--force'] }],
    message: `\`${token}\` is ignored on purpose. Leave it out of the commit.`,
    machineWide: false,
    premise: { ignored: token },
    bad: `git add ${token}`,
    good: `git add ${token}-other`,
  };
};

/** Only this package: "`go test` needs tags" would stop hundreds of good runs. */
export const tags: MisuseReader = (invocation, { token }, { checkout }) => {
  const folder = invocation.cwd && within(checkout.root, resolve(invocation.cwd, token.replace(/\/\.{3}$/, '')));
  if (invocation.program !== 'go' || !folder || !PLAIN.test(folder)) return undefined;
  return {
    title: `The package \`${folder}\` needs build tags`,
    id: `tags-for-${folder.split('/').at(-1)}`,
    commands: [
      {
        run: ['go test', 'go build', 'go vet'],
        args: `^\\./${escapeRegex(folder)}(?:/|/\\.{3})?$`,
        without_flags: ['-tags'],
        without_env: ['GOFLAGS'],
      },
    ],
    message: `Every file of \`${folder}\` is behind a build tag. Pass it with \`-tags\`.`,
    machineWide: false,
    bad: `go test ./${folder}`,
    good: `go test -tags=all ./${folder}`,
  };
};

/** A 404 is mostly about one thing that is missing. Only a route that takes ids can be wrong for all of them. */
export const endpoint: MisuseReader = (invocation) => {
  const [api, route] = callOf(invocation).operands.map(({ value }) => value.replace(/^\/|\?.*/g, ''));
  const [, , , ...rest] = route?.split('/') ?? [];
  const isId = (part: string): boolean => /^\d+$/.test(part);
  const isPlainRoute = rest.some(isId) && rest.every((part) => /^[\w-]+$/.test(part));
  if (invocation.program !== 'gh' || api !== 'api' || !route?.startsWith('repos/') || !isPlainRoute) return undefined;
  const withIds = (id: string): string => rest.map((part) => (isId(part) ? id : part)).join('/');
  return {
    title: `GitHub has no \`repos/OWNER/REPO/${withIds('N')}\``,
    id: `no-gh-api-${withIds('n')}`,
    commands: [{ run: 'gh api', args: `^/?repos/[^/]+/[^/]+/${withIds('\\d+')}(?:\\?|$)` }],
    message: `\`repos/OWNER/REPO/${withIds('N')}\` answers 404 for every id. Look up the route in GitHub's REST reference.`,
    machineWide: true,
    leastVariants: 2,
    bad: `gh api repos/acme/shop/${withIds('7')}`,
    good: 'gh api repos/acme/shop',
  };
};
