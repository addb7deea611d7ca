import type { CommandEvent } from '../../engine/events.js';
import { parseShell } from '../../syntax/shell/parse.js';
import type { Invocation } from '../../syntax/shell/script.js';

const GUARDED: Record<string, string> = {
  disable: 'switches a scar off',
  uninstall: 'removes the hooks',
  trust: "lets a repository's scripts run",
  label: 'passes judgement on a fire, which can lower a scar',
  promote: 'may lower or retire scars',
};

const PACKAGE_MANAGERS = new Set(['npm', 'pnpm', 'yarn', 'bun']);
const SCARS_FILE = /(?:^|[\\/])(?:scars\.cjs|scars[\\/]launcher\.cjs|\.bin[\\/]scars)$/;

export function weakeningCommands({ command, cwd }: CommandEvent): string[] {
  return parseShell(command, cwd).invocations.flatMap((invocation) => weakeningBy(invocation) ?? []);
}

function weakeningBy({ program, args }: Invocation): string | undefined {
  if (args.some((arg) => arg === '--help' || arg === '-h' || arg === '--dry-run')) return undefined;
  const words = args.filter((arg) => !arg.startsWith('-'));
  if (PACKAGE_MANAGERS.has(program) && /^(?:uninstall|remove|rm|un)$/.test(words[0] ?? '') && words.includes('scars')) {
    return 'The command removes scars itself.';
  }
  const launched =
    (program === 'node' && SCARS_FILE.test(words[0] ?? '')) || (PACKAGE_MANAGERS.has(program) && words[0] === 'scars');
  const name = /^scars(?:\.cjs|\.cmd)?$/.test(program) ? words[0] : launched ? words[1] : undefined;
  if (name === undefined || !Object.hasOwn(GUARDED, name)) return undefined;
  if (name === 'promote' && !args.some((arg) => arg.startsWith('--apply'))) return undefined;
  return `\`scars ${name}\` ${GUARDED[name]}. That is the user's decision.`;
}
