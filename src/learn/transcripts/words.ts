// Rules that the user dictated, and corrections that they had to repeat. Only those that compile to a check are
// drafted: outside its conversation, a prompt's own wording makes a poor rule. The rest wait as lessons for an author.

import type { RepeatedCorrection } from '../../notice/retro/corrections.js';
import { checkoutFinder } from '../../prove/rewind/checkouts.js';
import type { ScarSource } from '../../scar/write.js';
import { oneLine, plural } from '../../syntax/text.js';
import type { Draft } from '../draft.js';
import { compileRule } from '../instructions/compile.js';
import { surveyOf } from '../instructions/survey.js';
import type { Harvest, LearnContext } from '../learner.js';
import { evidenceFrom } from './calls.js';

export function learnWords(lessons: readonly RepeatedCorrection[], { project, files }: LearnContext): Harvest {
  const harvest: Harvest = { drafts: [], declined: [] };
  if (lessons.length === 0) return harvest;
  const checkoutOf = checkoutFinder(project);
  const survey = surveyOf(files());
  for (const lesson of lessons) {
    const text = oneLine(lesson.text);
    const own = lesson.evidence.filter(({ cwd }) => checkoutOf(cwd).own);
    const personal = own.length === 0;
    const quoted = personal ? lesson.evidence : own;
    const evidence = evidenceFrom(quoted.map((each) => ({ ...each, time: Date.parse(each.ts) })));
    const deed = lesson.kind === 'rule' ? 'gave this rule' : 'made this correction';
    const said = `You ${deed} in ${plural(lesson.conversations, 'conversation')}.`;
    const grounds = { source: 'transcript' as const, evidence, personal, reason: said };
    const { rules, declined } = compileRule(text, personal ? {} : { survey });
    harvest.drafts.push(
      ...rules.map((scar): Draft => ({ ...grounds, kind: 'check', scar: withStanding(scar, lesson) })),
    );
    if (rules.length > 0) continue;
    const wait = 'Your agent can draft a check or a reminder: see `scars lessons --transcripts`.';
    harvest.declined.push({ what: text, reason: `${declined ?? 'No built-in check could decide it.'} ${wait}` });
  }
  return harvest;
}

/** A correction only warns: it answered one situation, and nobody said that it holds in all. */
function withStanding(scar: ScarSource, { kind, conversations }: RepeatedCorrection): ScarSource {
  const level = kind === 'correction' ? { level: 'warn' as const } : {};
  const confidence = conversations > 1 ? { confidence: 'proven' as const } : {};
  return { ...scar, frontMatter: { ...scar.frontMatter, ...level, ...confidence } };
}
