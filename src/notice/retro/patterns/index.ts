import type { Project } from '../../../project/project.js';
import { groupBy } from '../../../syntax/groups.js';
import { truncate } from '../../../syntax/text.js';
import { cluster, SAME_COMPLAINT } from '../cluster.js';
import { idOfFailure, idOfPrompt } from '../lesson-ids.js';
import { countConversations } from '../scan/conversations.js';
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
const COST: Partial<Record<UnrankedPattern['kind'], number>> = {
  rule: 5,
  correction: 5,
  'false-done': 3,
  instruction: 3,
  refusal: 2,
  command: 1.2,
  nudge: 0.8,
  routine: 0.5,
};

export interface PatternContext {
  project: Project;
  all: boolean;
  signals: Signals;
  maxExcerpt: number;
}

export function findPatterns(facts: RetroFacts, context: PatternContext): RetroPattern[] {
  const rulebook = new Rulebook(context);
  // Dating a written rule is slow, so only those that could be shown are looked up.
  const candidates = ranked(oneForEachHabit(ranked([...wordPatterns(facts), ...callPatterns(facts)]))).slice(
    0,
    2 * MOST_PATTERNS,
  );
  const found = candidates.map((pattern): RetroPattern => {
    const standing = rulebook.standingOf(pattern);
    const { kind, title, occurrences } = pattern;
    const shown = evidenceFrom(occurrences);
    return {
      kind,
      title,
      occurrences: occurrences.length,
      sessions: countConversations(occurrences),
      evidence: shown.map(({ moment, conversation, quote }) => ({
        ts: isoOf(moment),
        session: conversation.id,
        quote: truncate(quote, context.maxExcerpt),
      })),
      lessons: [...new Set(shown.flatMap((occurrence) => lessonOf(occurrence) ?? []))],
      fix: fixFor(pattern, standing),
      rule_status: standing.status,
      rule: standing.rule ?? null,
    };
  });
  const isMended = ({ rule_status }: RetroPattern): number => Number(rule_status === 'addressed');
  return found.sort((a, b) => isMended(a) - isMended(b)).slice(0, MOST_PATTERNS);
}

/** A pattern joins a costlier one about the same thing. */
function oneForEachHabit(patterns: readonly UnrankedPattern[]): UnrankedPattern[] {
  return cluster(patterns, ({ topic = [] }) => topic, SAME_COMPLAINT).map((same) => ({
    ...(same[0] as UnrankedPattern),
    occurrences: same.flatMap(({ occurrences }) => occurrences).sort((a, b) => b.moment.time - a.moment.time),
  }));
}

function ranked(patterns: readonly UnrankedPattern[]): UnrankedPattern[] {
  return patterns
    .map((pattern) => ({ pattern, cost: costOf(pattern), latest: pattern.occurrences[0]?.moment.time ?? 0 }))
    .sort((a, b) => b.cost - a.cost || b.latest - a.latest)
    .map(({ pattern }) => pattern);
}

/** A refusal's lesson is what the person said next, or else the prompt that led to it. */
function lessonOf({ moment, conversation }: Occurrence): string | undefined {
  if (moment.kind === 'error') return idOfFailure(moment);
  const prompts = conversation.moments.filter((each) => each.kind === 'prompt');
  const prompt =
    moment.kind === 'prompt' ? moment : (prompts.find(({ time }) => time >= moment.time) ?? prompts.at(-1));
  return prompt && idOfPrompt({ moment: prompt, conversation });
}

function costOf({ kind, occurrences }: UnrankedPattern): number {
  const perConversation = groupBy(occurrences, ({ conversation }) => conversation);
  return (
    (COST[kind] ?? 0) * perConversation.reduce((sum, own) => sum + Math.min(own.length, COUNTED_PER_CONVERSATION), 0)
  );
}

/** The latest, and then the shortest, which say the least besides. From different conversations where it can be. */
function evidenceFrom(occurrences: readonly Occurrence[]): Occurrence[] {
  const firsts = groupBy(occurrences, ({ conversation }) => conversation).map(([latest]) => latest);
  const shortest = firsts.toSorted((a, b) => a.quote.length - b.quote.length);
  return [...new Set([...firsts.slice(0, 1), ...shortest, ...occurrences])]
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
