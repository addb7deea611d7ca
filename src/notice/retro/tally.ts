// The counts and lists of the report.

import { groupBy, largestFirst } from '../../syntax/groups.js';
import { plural, truncate } from '../../syntax/text.js';
import { isFiller } from './cluster.js';
import type { Saying } from './repeats.js';
import { type Conversation, countConversations, momentsOf, type Seen } from './scan/conversations.js';
import type { TranscriptMoment } from './scan/moments.js';
import type { RetroCallCount, RetroQuote, RetroReport, RetroSession, RetroTotals } from './types.js';

/** A second try is reasonable. A call that fails this often in one conversation is a retry loop. */
const RETRY_FAILURES = 3;
/**
 * What each adds to a conversation's friction. A setback is an admission, a denial, a retry loop or a further nudge.
 */
const FRICTION = { abandoned: 4, correction: 3, setback: 2, error: 1 };
/** The length of each list, unless the report is `full`. */
const CAPS = {
  corrections: 80,
  admissions: 40,
  rules: 20,
  repeats: 15,
  calls: 25,
  terms: 12,
  sessions: 100,
  examples: 3,
};

export interface RetroFacts {
  conversations: Conversation[];
  prompts: Seen<'prompt'>[];
  errors: Seen<'error'>[];
  repeats: Saying[][];
}

export interface ListOptions {
  full: boolean;
  maxExcerpt: number;
}

type Lists = Pick<
  RetroReport,
  | 'corrections'
  | 'admissions'
  | 'rule_requests'
  | 'repeated_instructions'
  | 'errors'
  | 'denials_top'
  | 'error_loops'
  | 'retry_loops'
  | 'top_correction_terms'
  | 'sessions'
>;

export function isoOf({ time }: { time: number }): string {
  return new Date(time).toISOString();
}

/** The same call failing again and again in one conversation. Longest first. */
export function retryLoops(errors: readonly Seen<'error'>[]): [Seen<'error'>, ...Seen<'error'>[]][] {
  const perConversation = groupBy(errors, ({ conversation }) => conversation);
  const perCall = perConversation.flatMap((own) => groupBy(own, ({ moment }) => moment.identity));
  return largestFirst(perCall.filter((group) => group.length >= RETRY_FAILURES));
}

export function sessionOf(conversation: Conversation, maxExcerpt: number): RetroSession {
  const { id, host, title, cwd, moments } = conversation;
  const count = (kind: TranscriptMoment['kind']): number => moments.filter((moment) => moment.kind === kind).length;
  const prompts = moments.filter((moment) => moment.kind === 'prompt');
  const counts = {
    user_msgs: prompts.length,
    tool_calls: conversation.calls,
    corrections: prompts.filter((prompt) => prompt.correction).length,
    admissions: count('admission'),
    rule_requests: prompts.filter((prompt) => prompt.rule).length,
    interrupts: count('interrupt'),
    nudges: prompts.filter((prompt) => prompt.nudge).length,
    denials: count('denial'),
    errors: count('error'),
    retry_loops: retryLoops(momentsOf([conversation], 'error')).length,
  };
  const { corrections, admissions, denials, errors, nudges } = counts;
  const abandoned = conversation.endsBadly && corrections + errors > 0;
  const setbacks = admissions + denials + counts.retry_loops + Math.max(0, nudges - 1);
  return {
    id,
    host,
    title: title ? truncate(title, maxExcerpt) : null,
    start: isoOf({ time: conversation.start }),
    cwd: cwd ?? null,
    first_prompt: prompts[0] ? truncate(prompts[0].text, maxExcerpt) : null,
    ...counts,
    abandoned,
    friction:
      FRICTION.correction * corrections +
      FRICTION.setback * setbacks +
      FRICTION.error * errors +
      (abandoned ? FRICTION.abandoned : 0),
  };
}

export function totalsOf(sessions: readonly RetroSession[], repeats: number): RetroTotals {
  const sum = (field: keyof RetroTotals & keyof RetroSession): number =>
    sessions.reduce((total, session) => total + session[field], 0);
  return {
    user_msgs: sum('user_msgs'),
    tool_calls: sum('tool_calls'),
    corrections: sum('corrections'),
    admissions: sum('admissions'),
    rule_requests: sum('rule_requests'),
    interrupts: sum('interrupts'),
    nudges: sum('nudges'),
    denials: sum('denials'),
    errors: sum('errors'),
    retry_loops: sum('retry_loops'),
    repeated_instruction_clusters: repeats,
    abandoned_after_failure: sessions.filter((session) => session.abandoned).length,
  };
}

export function listsOf(
  facts: RetroFacts,
  sessions: readonly RetroSession[],
  { full, maxExcerpt }: ListOptions,
): Lists {
  const { conversations, prompts, errors, repeats } = facts;
  const cap = <Item>(items: readonly Item[], most: number): Item[] => items.slice(0, full ? undefined : most);
  const cut = (text: string): string => truncate(text, maxExcerpt);
  const quote = ({ moment, conversation }: Seen, text: string): RetroQuote => ({
    ts: isoOf(moment),
    text: cut(text),
    session: conversation.id,
  });
  const corrections = prompts.flatMap((seen) => (seen.moment.correction ? [{ seen, ...seen.moment.correction }] : []));
  const rules = prompts.filter(({ moment }) => moment.rule);
  const sameCall = <Item extends Seen<'error' | 'denial'>>(seen: Item[]) =>
    largestFirst(groupBy(seen, ({ moment }) => moment.identity));
  const terms = corrections.flatMap(({ seen }) =>
    seen.moment.terms.split(' ').filter((term) => term && !isFiller(term)),
  );
  return {
    corrections: cap(corrections, CAPS.corrections).map(({ seen, score, reasons }) => ({
      ...quote(seen, seen.moment.text),
      score,
      reasons,
      after_interrupt: seen.moment.afterInterrupt === true,
    })),
    admissions: cap(momentsOf(conversations, 'admission'), CAPS.admissions).map(({ moment, conversation }) => ({
      ts: isoOf(moment),
      user_text: moment.prompt === undefined ? null : cut(moment.prompt),
      admission: cut(moment.text),
      session: conversation.id,
    })),
    rule_requests: cap(rules, CAPS.rules).map((seen) => quote(seen, seen.moment.rule?.text ?? '')),
    repeated_instructions: cap(repeats, CAPS.repeats).map((group) => ({
      count: group.length,
      sessions: countConversations(group),
      examples: cap(group, CAPS.examples).map((saying) => quote(saying, saying.phrase.text)),
    })),
    errors: cap(errors, CAPS.calls).map(({ moment, conversation }) => ({
      ts: isoOf(moment),
      tool: moment.tool,
      key: moment.label,
      example: cut(moment.example),
      session: conversation.id,
    })),
    denials_top: cap(sameCall(momentsOf(conversations, 'denial')), CAPS.calls).map(callCount),
    error_loops: cap(
      sameCall(errors).filter((group) => group.length > 1),
      CAPS.calls,
    ).map((group) => ({
      ...callCount(group),
      example: cut(group[0].moment.example),
    })),
    retry_loops: cap(retryLoops(errors), CAPS.calls).map((group) => ({
      ...callCount(group),
      session: group[0].conversation.id,
    })),
    top_correction_terms: cap(largestFirst(groupBy(terms, (term) => term)), CAPS.terms).map((same) => ({
      term: same[0],
      count: same.length,
    })),
    sessions: sessions
      .toSorted((a, b) => b.friction - a.friction)
      .filter((session, rank) => full || rank < CAPS.sessions || session.abandoned),
  };
}

function callCount(group: readonly [Seen<'error' | 'denial'>, ...unknown[]]): RetroCallCount {
  const { tool, label } = group[0].moment;
  return { tool, key: label, count: group.length };
}

/** A sentence of praise, as far as the counts bear it out. */
export function wentWell(
  { conversations }: RetroFacts,
  sessions: readonly RetroSession[],
  totals: RetroTotals,
): string | null {
  const spoken = sessions.filter((session) => session.user_msgs > 0);
  const smooth = spoken.filter(
    ({ corrections, interrupts, abandoned }) => corrections + interrupts === 0 && !abandoned,
  );
  const guarded = momentsOf(conversations, 'guarded').length;
  const calm = totals.user_msgs - totals.corrections;
  const share = `${smooth.length.toLocaleString('en-US')} of ${plural(spoken.length, 'conversation')}`;
  const praise = [
    smooth.length > 0
      ? `${share} showed no sign of a correction or an interrupt.`
      : calm > 0 &&
        `${calm.toLocaleString('en-US')} of your ${plural(totals.user_msgs, 'message')} showed no sign of a correction.`,
    guarded > 0 && `Hooks stopped ${plural(guarded, 'call')} in time.`,
  ];
  return praise.filter(Boolean).join(' ') || null;
}
