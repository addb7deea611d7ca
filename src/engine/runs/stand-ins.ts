// Where one scar says "do not run X, use Y", a run of Y is a run of X for every other scar. Else they would contradict.
import type { Scar } from '../../scar/types.js';
import { matchesRun } from '../../syntax/shell/match.js';
import { checksOf } from './checks.js';
import { invocationOf, type Run } from './run.js';

const ADVICE = /\b(?:use|run|through|via|with|instead:?|worked:) +`([\w./][^`\n]{0,120})`/gi;
/** What advice writes for "your arguments". */
const PLACEHOLDER = /^(?:<.*|\[.*|\.\.\.|…|[A-Z]{3,})$/;

/** The run, as each forbidden command that it is the recommended way to. */
export function standsInFor(run: Run, scars: readonly Scar[]): Run[] {
  const own = checksOf(invocationOf(run));
  const as = (words: string[]): Run => ({ ...run, words, wraps: false });
  return scars.flatMap(({ triggers, message }) =>
    triggers.flatMap((trigger) => {
      if (trigger.kind !== 'command') return [];
      const { run: forbidden, withoutVia = [] } = trigger.matcher;
      const restAfter = (lead: string[]): string[][] =>
        matchesRun(lead, invocationOf(run)) ? [run.words.slice(lead.length)] : [];
      // What follows a wrapper is the command, unless the wrapper is another spelling of the program.
      const wrapped = withoutVia.flatMap(restAfter).filter(([program]) => forbidden.some(([name]) => name === program));
      if (wrapped.length > 0) return wrapped.map(as);
      const advised = adviceIn(message).filter(
        (lead) => !withoutVia.some((wrapper) => wrapper.join(' ') === lead.join(' ')),
      );
      return (
        advised
          .flatMap(restAfter)
          .flatMap((rest) => forbidden.map((words) => as([...words, ...rest])))
          // Of "use `make test` or `make lint`", each stands for its own kind.
          .filter((other) => own.length === 0 || checksOf(invocationOf(other)).some((check) => own.includes(check)))
      );
    }),
  );
}

function adviceIn(message: string): string[][] {
  return [...message.matchAll(ADVICE)]
    .map(([, command = '']) => command.split(' ').filter((word) => word && !PLACEHOLDER.test(word)))
    .filter(({ length }) => length > 0);
}
