import type { TriggerOf } from '../../scar/types.js';
import { tryParseShell } from '../../syntax/shell/parse.js';
import type { Invocation } from '../../syntax/shell/script.js';
import { stripEscapes } from '../../syntax/text.js';
import type { AgentEvent } from '../events.js';
import { checksOf } from '../runs/checks.js';
import { neverStartedSign } from '../runs/exits.js';
import { statusShown } from '../runs/statuses.js';
import { summariesOf } from '../runs/summaries.js';
import type { TriggerKind } from '../scope.js';

/** What passes its input on whole hides nothing from a reader. */
const KEEPS_ALL = /^(?:tee|cat)$/;
/** Whoever reads one of these knows that the run was red, with or without its summary. */
const SHOWS_FAILURE = /\bFAIL(?:ED|URE)?\b|\(fail\)|^\W*(?:\w*error|panic)\b|[✗✕×]/im;
/** A search for failures that finds none is a verdict. */
const SEEKS_FAILURE = /\| *(?:grep|rg) (?!-\w*v)[^;&]*fail/i;
/** A runner says that it failed within this many lines of its end. */
const CLOSING_LINES = 10;
/** A failure that lies further from the end is not sought. */
const OUTPUT_CHARS = 16_000;

export const pipedTrigger: TriggerKind<TriggerOf<'piped'>> = {
  events: ['result'],
  about: 'call',
  side: undefined,
  inCommits: undefined,
  needs: [],
  describe: ({ checks }) => `a check (${checks.join(', ')}) whose status and summary were both lost in a pipe`,
  contentOf: () => undefined,
  covers: (trigger, { event }) => runsIn(event, trigger).length > 0,

  find(trigger, { event }) {
    if (event.kind !== 'result' || event.background || event.ok === false) return [];
    const end = stripEscapes(event.output.slice(-OUTPUT_CHARS));
    if (SHOWS_FAILURE.test(end) || neverStartedSign().test(end)) return [];
    const keepsVerdict = (filter: string): boolean =>
      KEEPS_ALL.test(filter) ||
      (filter === 'tail' && end.split('\n').length >= CLOSING_LINES) ||
      (/^(?:grep|rg|head|tail)$/.test(filter) && SEEKS_FAILURE.test(event.command));
    const piped = runsIn(event, trigger).filter(({ masked, pipedTo }) => masked && !pipedTo.every(keepsVerdict));
    const summaries = summariesOf(event.output) ?? {};
    const isInView = (run: Invocation): boolean =>
      checksOf(run).some((check) => summaries[check] !== undefined) || statusShown(run, event.output) !== undefined;
    const hidden = piped.find((run) => !isInView(run));
    return hidden ? [{ code: hidden.text, invocation: hidden }] : [];
  },
};

function runsIn(event: AgentEvent, { checks }: TriggerOf<'piped'>): Invocation[] {
  const all = event.kind === 'result' ? (tryParseShell(event.command, event.cwd, event.shell)?.invocations ?? []) : [];
  return all.filter((one) => !one.wraps && checksOf(one).some((check) => checks.includes(check)));
}
