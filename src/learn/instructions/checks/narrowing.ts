import type { CommandSpec } from '../../../scar/schema.js';
import { wantedCall } from '../../../syntax/shell/match.js';
import { escapeRegex } from '../../../syntax/text.js';
import { names } from '../lists.js';
import { commandWords, isFlag } from '../terms.js';
import { PACKAGE_MANAGERS } from '../vocabulary.js';

type Narrowing = Partial<Exclude<CommandSpec, string>>;

/** These only look something up, so a ban on a package manager does not mean them. */
const LOOK_UPS = '^(?:view|info|show|search|help|--version|-v|-V)$';

/** Keeps a ban on `pytest` off `uv run pytest`, and one on `vitest` off `vitest --run`. Undefined when nothing can. */
export function narrowingFor(run: string, allowed: readonly string[]): Narrowing | undefined {
  const banned = run.split(' ');
  const wrappers = [...new Set(allowed.flatMap((term) => wrapperIn(commandWords(term).words, banned) ?? []))];
  const extras = allowed.flatMap((term) => extraWordIn(term.split(' '), banned) ?? []);
  if (extras.some((word) => !isFlag(word) && !/^[a-z][a-z:-]*$/.test(word))) return undefined;
  const [flags, subcommands] = [extras.filter(isFlag), extras.filter((word) => !isFlag(word))];
  return {
    ...(PACKAGE_MANAGERS.flat().includes(run) && { without_args: LOOK_UPS }),
    ...(run === 'git stash' && { without_args: '^(?:list|show)$' }),
    ...(wrappers.length > 0 && { without_via: wrappers }),
    ...(flags.length > 0 && { without_flags: flags }),
    ...(subcommands.length > 0 && { without_args: `^(?:${subcommands.map(escapeRegex).join('|')})$` }),
  };
}

/** What an allowed command starts the banned program through. */
function wrapperIn(allowed: readonly string[], [program = '']: readonly string[]): string | undefined {
  const [first] = allowed;
  if (first === undefined || first === program) return undefined;
  // `./gradlew` is `gradle` under another name, and `docker compose` is `docker-compose`.
  if (wantedCall([first]).program === wantedCall([program]).program) return first;
  const known = names('wrappers').find((wrapper) => wrapper === allowed.slice(0, 2).join(' '));
  if (known) return known;
  const before = allowed.slice(0, Math.max(0, allowed.indexOf(program))).join(' ');
  // `uv pip` is a program of its own.
  return before === '' || before === 'uv' ? undefined : before;
}

/** The word that sets an allowed command apart, when it holds all of the banned one. */
function extraWordIn(allowed: readonly string[], banned: readonly string[]): string | undefined {
  if (allowed[0] !== banned[0]) return undefined;
  const flag = allowed.find((word) => isFlag(word) && !banned.includes(word));
  const leading = allowed.filter((word) => word !== flag);
  return banned.every((word, at) => leading[at] === word) ? (flag ?? leading[banned.length]) : undefined;
}
