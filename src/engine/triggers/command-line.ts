import { firstMatch, type Pattern, testPattern } from '../../syntax/regex/pattern.js';
import { tryParseShell } from '../../syntax/shell/parse.js';
import { isReadOnly } from '../../syntax/shell/read-only.js';
import type { CommandEvent } from '../events.js';
import type { Hit } from '../scope.js';

const PRINTS_OR_SEARCHES = /^(?:echo|printf|grep|rg)$/;

/** `command: { line }`: a regex on the text of the line, quoted words included. */
export function findInLine(pattern: Pattern, event: CommandEvent): Hit[] {
  const { command } = event;
  const match = firstMatch(pattern, command);
  return match && !isOnlyQuoted(pattern, event) ? [{ code: command, values: match.groups }] : [];
}

/** `grep "rm -rf" *.sh` removes nothing: the line only reads, and matches only in a phrase that is printed or sought. */
function isOnlyQuoted(pattern: Pattern, { command, cwd, shell }: CommandEvent): boolean {
  const script = tryParseShell(command, cwd, shell);
  if (!script || !isReadOnly(script)) return false;
  const phrases = script.invocations
    .flatMap(({ program, words }) => (PRINTS_OR_SEARCHES.test(program) ? words : []))
    .filter(({ known, value }) => known && /\s/.test(value) && testPattern(pattern, value));
  const rest = phrases.reduce((line, { value }) => line.replace(value, ''), command);
  return phrases.length > 0 && !testPattern(pattern, rest);
}
