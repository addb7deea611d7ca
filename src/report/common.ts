import { describeProblem, type Problem } from '../errors.js';
import type { Evidence, Level } from '../scar/types.js';
import { safeQuote } from '../syntax/secrets.js';
import { oneLine } from '../syntax/text.js';
import type { Style } from './style.js';

const QUOTE_CHARS = 160;

const SOURCE_NAMES: Record<NonNullable<Evidence['source']>, string> = {
  transcript: 'a conversation',
  pr: 'PR',
  ci: 'CI',
  commit: 'commit',
  gap: 'a gap',
  instructions: 'instructions',
  manual: 'a person',
};

export function paintLevel(level: Level, style: Style): string {
  const paints = { block: style.red, ask: style.magenta, warn: style.yellow, shadow: style.dim, off: style.dim };
  return paints[level](level);
}

/** As in `PR #42, 2026-09-05: "Expired orders stayed."` */
export function describeEvidence({ date, source, ref, quote }: Evidence): string {
  const origin = [[source && SOURCE_NAMES[source], ref].filter(Boolean).join(' '), date].filter(Boolean).join(', ');
  return oneLine([origin, quote && `"${safeQuote(quote, QUOTE_CHARS)}"`].filter(Boolean).join(': '));
}

export function problemLines(problems: readonly Problem[], style: Style): string[] {
  return problems.map((problem) => `${style.yellow('problem')} ${style.plain(describeProblem(problem))}`);
}
