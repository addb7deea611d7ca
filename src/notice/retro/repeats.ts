// What the person has had to say more than once.

import { largestFirst } from '../../syntax/groups.js';
import { cluster, SAME_COMPLAINT, stemsOf, topicOf } from './cluster.js';
import { countConversations, type Seen } from './scan/conversations.js';
import type { Phrase } from './scan/moments.js';
import type { Signals } from './signals/index.js';

/** The share of words that two prompts need in common to be one instruction. */
const SAME_INSTRUCTION = 0.75;
/** Fewer would make a repeated instruction of "Looks good." */
const LEAST_TERMS = 2;
/** A group's key words and best wording are taken from so many of its latest members. */
const SAMPLE = 20;

/** A prompt, and the part of it that matters here. */
export interface Saying extends Seen<'prompt'> {
  phrase: Phrase;
}

/** Instructions given in two or more conversations, as whole prompts or as their last sentence. Most given first. */
export function repeatedInstructions(prompts: readonly Seen<'prompt'>[], signals: Signals): Saying[][] {
  const whole = prompts.filter(({ moment }) => moment.instructs).map((seen) => ({ ...seen, phrase: seen.moment }));
  const first = repeated(whole);
  const placed = new Set(first.flat());
  const rest = whole
    .filter((saying) => !placed.has(saying))
    .map((saying) => ({ ...saying, phrase: saying.moment.closing ?? saying.phrase }));
  const isMereConsent = ([saying]: Saying[]): boolean => {
    if (!saying || saying.phrase === saying.moment) return false;
    const { nudge, goAhead } = signals.readTurn({ text: saying.phrase.text });
    return nudge || goAhead;
  };
  return largestFirst([...first, ...repeated(rest).filter((group) => !isMereConsent(group))]);
}

function repeated<Item extends Saying>(sayings: readonly Item[]): Item[][] {
  const worded = sayings.filter(({ phrase }) => phrase.terms.split(' ', LEAST_TERMS).length === LEAST_TERMS);
  return cluster(worded, ({ phrase }) => stemsOf(phrase.terms), SAME_INSTRUCTION).filter(
    (group) => group.length > 1 && countConversations(group) > 1,
  );
}

/** Each dictated rule, and each correction made in two or more conversations, with whatever else says the same. */
export function standingLessons(prompts: readonly Seen<'prompt'>[]): Saying[][] {
  const sayings = prompts
    .filter(({ moment }) => moment.rule || moment.correction)
    .map((seen) => ({ ...seen, phrase: seen.moment.rule ?? seen.moment }));
  // The shortest wording leads, since it holds the least besides the point.
  const byLength = sayings.toSorted((a, b) => a.phrase.terms.length - b.phrase.terms.length);
  return cluster(byLength, ({ phrase }) => topicOf(phrase.terms), SAME_COMPLAINT)
    .filter((group) => group.some(({ moment }) => moment.rule) || countConversations(group) > 1)
    .map((group) => group.sort((a, b) => b.moment.time - a.moment.time));
}

/** The wording to put on paper: a dictated rule if there is one, and otherwise the most typical. */
export function bestWording(group: readonly Saying[]): Phrase {
  const core = new Set(coreTerms(group));
  const fit = ({ moment, phrase }: Saying): number => {
    const terms = topicOf(phrase.terms);
    return (
      (moment.rule ? 1 : 0) + (2 * terms.filter((term) => core.has(term)).length) / (terms.length + core.size || 1)
    );
  };
  const scored = group.slice(0, SAMPLE).map((saying) => ({ phrase: saying.phrase, score: fit(saying) }));
  return scored.reduce((best, next) => (next.score > best.score ? next : best)).phrase;
}

/** The stems that more than half of the group use. */
export function coreTerms(group: readonly Saying[]): string[] {
  const sample = group.slice(0, SAMPLE);
  const counts = new Map<string, number>();
  for (const { phrase } of sample)
    for (const term of topicOf(phrase.terms)) counts.set(term, (counts.get(term) ?? 0) + 1);
  return [...counts].filter(([, count]) => count * 2 > sample.length).map(([term]) => term);
}
