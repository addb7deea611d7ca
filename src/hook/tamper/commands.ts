import type { CommandEvent } from '../../engine/events.js';
import { scriptOf } from '../../engine/shell/scripts.js';
import { HOST_HOOKS } from '../../hosts/hooks.js';
import { tryReadText } from '../../project/files.js';
import type { Project } from '../../project/project.js';
import { join } from '../../syntax/paths.js';
import { pathOf } from '../../syntax/shell/locate.js';
import { callOf, hasOption } from '../../syntax/shell/options.js';
import type { Invocation } from '../../syntax/shell/script.js';
import type { Guard } from '../run.js';
import { namesPack } from './packs.js';

const GUARDED: Record<string, string> = {
  disable: 'switches a scar off',
  uninstall: 'removes the hooks',
  trust: "lets a repository's scripts run",
  label: 'passes judgement on a fire, which can lower a scar',
  remove: 'takes a pack of scars, or a language, out of the project',
  update: "with --yes takes a pack's newer version, which may lower or drop scars",
  add: 'with --yes replaces a pack that is here, which may lower or drop scars',
  promote: 'may lower or retire scars',
  propose: 'with --replace offers to overwrite a scar',
};

const PACKAGE_MANAGERS = new Set(['npm', 'pnpm', 'yarn', 'bun']);
const SCARS_FILE = /(?:^|[\\/])(?:scars\.cjs|scars[\\/]launcher\.cjs|\.bin[\\/]scars)$/;

export function weakeningCommands(event: CommandEvent, guard: Guard): string[] {
  return scriptOf(event).invocations.flatMap(
    (invocation) => weakeningBy(invocation, guard) ?? disarmingBy(invocation, guard.project) ?? [],
  );
}

/** The ways to stop git from running its hooks that change no file's text. */
function disarmingBy(invocation: Invocation, { git }: Project): string | undefined {
  const { program, args, cwd } = invocation;
  const holdsScars = (file: string | undefined): boolean => file !== undefined && /scars/.test(tryReadText(file) ?? '');
  if (program === 'chmod' && args.some((arg) => /^(?:[ua]*-\w*x\w*|0?[0246]\d\d)$/.test(arg))) {
    const hooks = invocation.words.filter(({ value }) => /(?:^|\/)(?:pre-commit|commit-msg)$/.test(value));
    return hooks.some((word) => holdsScars(pathOf(word, cwd))) ? 'git would no longer run the scars hook.' : undefined;
  }
  if (program !== 'git' || args[0] !== 'config' || !git) return undefined;
  const call = callOf(invocation);
  const at = call.operands.findIndex(({ value }) => /^core\.hooksPath$/i.test(value));
  const isSet = at !== -1 && at < call.operands.length - 1 && !hasOption(call, 'get');
  return isSet && holdsScars(join(git.commonDir, 'hooks/pre-commit'))
    ? 'With another core.hooksPath, git would no longer run the scars hook.'
    : undefined;
}

function weakeningBy({ program, args }: Invocation, guard: Guard): string | undefined {
  if (args.some((arg) => arg === '--help' || arg === '-h' || arg === '--dry-run')) return undefined;
  const words = args.filter((arg, at) => !arg.startsWith('-') && args[at - 1] !== '--format');
  const [line = ''] = [program, ...words].join(' ').split('@', 1);
  if (HOST_HOOKS.some(({ offCommands }) => offCommands.includes(line)))
    return 'The command switches the scars plugin off.';
  if (
    PACKAGE_MANAGERS.has(program) &&
    ['uninstall', 'remove', 'rm', 'un'].includes(words[0] ?? '') &&
    words.includes('scars')
  ) {
    return 'The command removes scars itself.';
  }
  const launched =
    (program === 'node' && SCARS_FILE.test(words[0] ?? '')) || (PACKAGE_MANAGERS.has(program) && words[0] === 'scars');
  const name = ['scars', 'scars.cjs', 'scars.cmd'].includes(program) ? words[0] : launched ? words[1] : undefined;
  if (name === undefined || !Object.hasOwn(GUARDED, name)) return undefined;
  if (name === 'promote' && !args.some((arg) => arg.startsWith('--apply'))) return undefined;
  if ((name === 'update' || name === 'add') && !args.some((arg) => arg === '--yes' || arg === '-y')) return undefined;
  if (name === 'add' && !namesPack(guard, args.slice(args.indexOf(name) + 1))) return undefined;
  if (name === 'propose' && !args.includes('--replace')) return undefined;
  return `\`scars ${name}\` ${GUARDED[name]}. That is the user's decision.`;
}
