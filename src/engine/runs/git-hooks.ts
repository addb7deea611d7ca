// What git runs by itself at a commit or a push.
import { join } from '../../syntax/paths.js';
import { callOf, hasOption } from '../../syntax/shell/options.js';
import { tryParseShell } from '../../syntax/shell/parse.js';
import type { Invocation } from '../../syntax/shell/script.js';
import type { World } from '../world.js';
import { isPlumbing, type Run, toRun } from './run.js';

const HOOKS: Record<string, string> = { commit: 'pre-commit', push: 'pre-push' };
const HOOK_FOLDERS = ['.git/hooks', '.husky', '.githooks'];
const LEFTHOOK_FILES = ['lefthook.yml', '.lefthook.yml', 'lefthook.yaml'];

/** The runs that this command will start, and that must pass for it to go on. */
export function runsOfGitHook(invocation: Invocation, world: World): Run[] {
  const call = callOf(invocation);
  const hook = call.program === 'git' ? HOOKS[call.operands[0]?.value ?? ''] : undefined;
  const isSkipped =
    hasOption(call, 'no-verify') ||
    ['HUSKY', 'LEFTHOOK', 'SKIP'].some((name) => invocation.env[name]) ||
    invocation.args.some((arg) => /^core\.hooksPath=/i.test(arg));
  if (typeof hook !== 'string' || isSkipped) return [];
  return sourcesOf(hook, (path) => world.read?.(path) ?? '')
    .flatMap((source) => tryParseShell(source, world.root)?.invocations ?? [])
    .filter((one) => !isPlumbing(one))
    .map((one) => toRun(one, 'passed', undefined));
}

function sourcesOf(hook: string, read: (path: string) => string): string[] {
  const ownFolder = /^\s*hooksPath *= *(\S+)/im.exec(read('.git/config'))?.slice(1) ?? [];
  const scripts = [...HOOK_FOLDERS, ...ownFolder].map((folder) => read(join(folder, hook)));
  const section = new RegExp(`^${hook}:.*\\n((?:[\\s#].*\\n?)*)`, 'm');
  const steps = read('.pre-commit-config.yaml').split(/^ *- id:/m);
  return [
    ...scripts.filter((text) => /^(?!#!)|^#!.*\b(?:ba|z)?sh\b/.test(text)),
    ...LEFTHOOK_FILES.flatMap((file) => valuesOf('run', section.exec(read(file))?.[1] ?? '')),
    // A step that names no stage runs at a commit.
    ...steps.flatMap((step) =>
      (/stages:([^:]*)/.exec(step)?.[1] ?? 'commit').includes(hook.slice('pre-'.length)) ? valuesOf('entry', step) : [],
    ),
    ...valuesOf(`"${hook}"`, read('package.json')),
  ];
}

/** The hook has no YAML parser, and a command that is written on its key's own line needs none. */
function valuesOf(key: string, text: string): string[] {
  const values = text.matchAll(
    new RegExp(`(?:^[ -]*|[{,] *)${key}: *(?:"((?:[^"\\\\]|\\\\.)*)"|'([^']*)'|(.+))`, 'gm'),
  );
  return [...values].map((match) => match[1] ?? match[2] ?? match[3] ?? '');
}
