import { anyOf, lazyRegex } from '../../syntax/regex/word-list.js';

import { outputOf } from '../../syntax/shell/output.js';
import { type Invocation, plainText, precedents, type Script } from '../../syntax/shell/script.js';
import { escapeRegex } from '../../syntax/text.js';
import type { ResultEvent } from '../events.js';
import { checksOf } from './checks.js';
import { type Exit, isPlumbing } from './run.js';
import { statusShown } from './statuses.js';
import type { Summaries } from './summaries.js';

type Ending = Pick<ResultEvent, 'ok' | 'output' | 'background'>;

const SETUP = /^(?:source|\.|mkdir|nvm|cat)$/;
const GIT_COMMIT_SPOKE =
  /^\[[^\]\n]{1,200} [0-9a-f]{7,40}\] |^nothing (?:added )?to commit|^no changes added to commit/m;
/** Only the last programs of a long line are sought in its output, since each is compared with all the others. */
const MOST_WITNESSES = 50;
/** A run that was mistyped has checked nothing. */
const NEVER_STARTED = [
  ': (?:command )?not found$',
  'command not found: ',
  '\\bno tests ran\\b',
  '\\bno test(?:s| files) found',
  'unrecognized arguments',
  'missing script',
  'has an? "[^"]+" script',
  'Command "[^"]+" not found',
  'No rule to make target',
  "No module named '?pytest",
];
export const neverStartedSign = lazyRegex(() => anyOf(NEVER_STARTED), 'im');
/** A longer output is that of a run which got further. */
const REFUSAL_CHARS = 1000;
/** A longer `echo` is no status line, and would make a large regex. */
const STATUS_LINE_CHARS = 200;

/** How each program of a command line ended, as far as the line's status and output show. */
export function exitsOf(script: Script, ending: Ending, summaries?: Summaries): (invocation: Invocation) => Exit {
  const shown = shownExits(script, ending.output, summaries);
  const suspects = [...script.suspects].filter(
    (one) => !one.wraps && !isPlumbing(one) && !SETUP.test(one.program) && shown.get(one) !== 'passed',
  );
  const leaves = (wrapper: Invocation): Invocation[] =>
    suspects.filter((one) => one === wrapper || one.via.includes(wrapper));
  const neverStarted = !summaries && ending.output.length < REFUSAL_CHARS && neverStartedSign().test(ending.output);
  return (invocation) => {
    if (ending.background || invocation.background) return 'background';
    const exit = shown.get(invocation);
    if (exit) return exit;
    if (ending.ok === undefined) return script.proven.has(invocation) ? 'unknown' : 'hidden';
    if (ending.ok) return script.proven.has(invocation) ? 'passed' : 'hidden';
    if (!script.suspects.has(invocation)) return 'hidden';
    if (neverStarted && suspects.length === 1) return 'unreached';
    const own = leaves(invocation);
    if (own.length === suspects.length) return 'failed';
    return own.some((one) => one === suspects.at(-1)) ? 'unreached' : 'suspect';
  };
}

/** Output proves that its program was reached, and so that the `&&` chain before it passed. */
function shownExits({ invocations }: Script, output: string, summaries: Summaries | undefined): Map<Invocation, Exit> {
  const shown = new Map<Invocation, Exit>();
  if (output === '') return shown;
  const recent = invocations.slice(-MOST_WITNESSES);
  const testRuns = recent.filter((one) => !one.wraps && checksOf(one).includes('tests'));
  for (const [index, invocation] of recent.entries()) {
    const spoke =
      (testRuns[0] === invocation && summaries?.tests !== undefined) ||
      (invocation.program === 'git' && invocation.args.includes('commit') && GIT_COMMIT_SPOKE.test(output)) ||
      isEchoed(invocation, recent, output);
    if (spoke && invocation.guard) for (const passed of precedents(invocation)) shown.set(passed, 'passed');
    const closed = statusShown(invocation, output);
    // With two runs of one program on the line, the closing line could be either's.
    if (closed !== undefined && !recent.some((other) => other !== invocation && other.program === invocation.program))
      for (const one of [invocation, ...invocation.via]) shown.set(one, closed ? 'passed' : 'failed');
    const status = echoedStatus(invocation, output);
    const previous = recent[index - 1];
    if (status !== undefined && previous && !previous.masked && invocation.guard === undefined) {
      for (const one of [previous, ...previous.via]) shown.set(one, status === 0 ? 'passed' : 'failed');
      if (status === 0) for (const passed of precedents(previous)) shown.set(passed, 'passed');
    }
  }
  return shown;
}

function isEchoed(invocation: Invocation, all: readonly Invocation[], output: string): boolean {
  const line = invocation.program === 'echo' ? plainText(outputOf(invocation))?.trim() : undefined;
  if (!line || all.some((other) => other !== invocation && other.text === invocation.text)) return false;
  return `\n${output}\n`.includes(`\n${line}\n`);
}

/** The number that `echo "exit: $?"` printed. */
function echoedStatus({ program, args }: Invocation, output: string): number | undefined {
  const parts = program === 'echo' ? args.join(' ').split('$?') : [];
  if (parts.length !== 2 || parts.join('').length > STATUS_LINE_CHARS) return undefined;
  const printed = [...output.matchAll(new RegExp(`^${parts.map(escapeRegex).join('(\\d{1,3})')}$`, 'gm'))];
  return printed.length === 1 ? Number(printed[0]?.[1]) : undefined;
}
