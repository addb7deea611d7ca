import type { Project } from '../../../project/project.js';
import { groupBy } from '../../../syntax/groups.js';
import { truncate } from '../../../syntax/text.js';
import { countConversations } from '../scan/conversations.js';
import type { TranscriptMoment } from '../scan/moments.js';
import type { Signals } from '../signals/index.js';
import { isoOf, type RetroFacts } from '../tally.js';
import type { RetroPattern } from '../types.js';
import { callPatterns } from './calls.js';
import { Rulebook, type RuleStanding } from './rulebook.js';
import type { Occurrence, UnrankedPattern } from './unranked.js';
import { wordPatterns } from './words.js';

/** A report is meant to be acted on, so it lists few patterns, each with a few quotes. */
const MOST_PATTERNS = 5;
const MOST_EVIDENCE = 3;
/** One bad afternoon must not outweigh what happens every day. */
const COUNTED_PER_CONVERSATION = 3;

/** What one occurrence costs: the person's attention is dear, and a command that fails is mended in seconds. */
const COST: Record<UnrankedPattern['kind'], number> = {
  rule: 5,
  correction: 5,
  'false-done': 3,
  file: 2,
  refusal: 2,
  instruction: 1.5,
  command: 1.2,
  loop: 1,
  nudge: 0.8,
};
/**
 * Patterns of these kinds gather unlike cases. An occurrence that also fits a more specific pattern counts only there.
 */
const BROAD: ReadonlySet<UnrankedPattern['kind']> = new Set(['false-done', 'file', 'instruction', 'loop']);

export interface PatternContext {
  project: Project;
  all: boolean;
  signals: Signals;
  maxExcerpt: number;
}

export function findPatterns(facts: RetroFacts, context: PatternContext): RetroPattern[] {
  const rulebook = new Rulebook(context);
  return costliest([...wordPatterns(facts), ...callPatterns(facts)]).map((pattern) => {
    const standing = rulebook.standingOf(pattern);
    const { kind, title, occurrences } = pattern;
    return {
      kind,
      title,
      occurrences: occurrences.length,
      sessions: countConversations(occurrences),
      evidence: evidenceFrom(occurrences).map(({ moment, conversation, quote }) => ({
        ts: isoOf(moment),
        session: conversation.id,
        quote: truncate(quote, context.maxExcerpt),
      })),
      fix: fixFor(pattern, standing),
      rule_status: standing.status,
      rule: standing.rule ?? null,
    };
  });
}

/** No moment is evidence for two patterns. */
function costliest(patterns: readonly UnrankedPattern[]): UnrankedPattern[] {
  const specific = ranked(patterns.filter(({ kind }) => !BROAD.has(kind)));
  const claimed = new Set<TranscriptMoment>(
    specific.flatMap(({ occurrences }) => occurrences.map(({ moment }) => moment)),
  );
  const broad = patterns
    .filter(({ kind }) => BROAD.has(kind))
    .map((pattern) => {
      const occurrences = pattern.occurrences.filter(({ moment }) => !claimed.has(moment));
      if (countConversations(occurrences) > 1) for (const { moment } of occurrences) claimed.add(moment);
      return { ...pattern, occurrences };
    });
  return ranked([...specific, ...broad]).slice(0, MOST_PATTERNS);
}

function ranked(patterns: readonly UnrankedPattern[]): UnrankedPattern[] {
  return patterns
    .filter(({ kind, occurrences }) => kind === 'rule' || countConversations(occurrences) > 1)
    .map((pattern) => ({ pattern, cost: costOf(pattern), latest: pattern.occurrences[0]?.moment.time ?? 0 }))
    .sort((a, b) => b.cost - a.cost || b.latest - a.latest)
    .map(({ pattern }) => pattern);
}

function costOf({ kind, occurrences }: UnrankedPattern): number {
  const perConversation = groupBy(occurrences, ({ conversation }) => conversation);
  return COST[kind] * perConversation.reduce((sum, own) => sum + Math.min(own.length, COUNTED_PER_CONVERSATION), 0);
}

/** From different conversations where it can be, latest first. */
function evidenceFrom(occurrences: readonly Occurrence[]): Occurrence[] {
  const firsts = groupBy(occurrences, ({ conversation }) => conversation).map(([latest]) => latest);
  return [...new Set([...firsts, ...occurrences])]
    .slice(0, MOST_EVIDENCE)
    .sort((a, b) => b.moment.time - a.moment.time);
}

function fixFor(pattern: UnrankedPattern, { status, rule, file }: RuleStanding): string {
  if (!rule) return pattern.fix(file);
  const place = `${rule.file}:${rule.line}`;
  const day = rule.date?.slice(0, 10);
  if (status === 'addressed') return `Nothing for now: ${place} was written on ${day}, and it has not happened since.`;
  const said =
    status === 'ignored'
      ? `${place} has said so since ${day}, and it happened all the same.`
      : `${place} already says so, but git cannot tell since when.`;
  const tighten = 'See whether that scar fires with `scars rewind`, and raise its level if it only warns.';
  return `${said} ${/(?:^|\/)\.?scars\/[^/]+$/.test(rule.file) ? tighten : pattern.enforcement}`;
}
