// From remarks to drafts: a check from the change, failing that from the words, and failing that a note.

import { cluster, topicOf } from '../../notice/retro/cluster.js';
import { termsOf } from '../../notice/retro/signals/terms.js';
import type { Evidence } from '../../scar/types.js';
import { literalGlob } from '../../syntax/compile-globs.js';
import { headline } from '../../syntax/text.js';
import type { Draft, ScarDraft } from '../draft.js';
import type { Fix } from '../fixes/fix.js';
import { draftsFromFixes } from '../fixes/index.js';
import { compileRule } from '../instructions/compile.js';
import { type Survey, surveyOf } from '../instructions/survey.js';
import type { Harvest, LearnContext } from '../learner.js';
import { proveDraft } from '../proof/built-in.js';
import type { Remark } from './remarks.js';

/** Two remarks that share this much of their topic ask for the same thing, and become one note. */
const SAME_TOPIC = 0.6;
const SUBJECT_CHARS = 160;

export async function draftsFromRemarks(context: LearnContext, remarks: readonly Remark[]): Promise<Harvest> {
  const fromChanges = await draftsFromFixes(context, remarks.flatMap(toFix));
  const drafted = new Set(fromChanges.drafts.flatMap(({ evidence }) => evidence.map(keyOf)));
  const rest = remarks.filter(({ actionable, evidence }) => actionable && !drafted.has(keyOf(evidence)));
  const survey = surveyOf(rest.length > 0 ? context.files() : []);
  const fromWords = new Map(rest.map((remark) => [remark, checksFrom(remark, survey)]));
  const prose = rest.filter((remark) => fromWords.get(remark)?.length === 0);
  const repeated = cluster(prose, (remark) => topicOf(termsOf(remark.prose).join(' ')), SAME_TOPIC);
  const notes = repeated.sort((a, b) => b.length - a.length).map(toNote);
  return { ...fromChanges, drafts: [...fromChanges.drafts, ...[...fromWords.values()].flat(), ...notes] };
}

function keyOf({ ref, quote }: Evidence): string {
  return `${ref} ${quote}`;
}

function toFix({ number, prose, path, change, evidence, time }: Remark): Fix[] {
  if (!change || !path) return [];
  const subject = headline(prose, SUBJECT_CHARS) || 'A reviewer suggested it';
  return [
    {
      files: [{ path, ...change }],
      source: 'pr',
      evidence: [evidence],
      name: `pull request #${number}`,
      subject,
      time,
    },
  ];
}

/** A comment is not the user's own instruction, so its check never starts by blocking. */
function checksFrom({ number, prose, path, evidence, time }: Remark, survey: Survey): Draft[] {
  // "Not here" is about one place, and would make a poor rule for the whole project.
  if (/\bhere\b/i.test(prose) && !/\b(?:never|always)\b/i.test(prose)) return [];
  return compileRule(prose, { survey })
    .rules.filter((rule) => proveDraft(rule).scar)
    .map((rule) => ({
      kind: 'check',
      source: 'pr',
      scar: { ...rule, frontMatter: { ...rule.frontMatter, level: 'warn' } },
      evidence: [evidence],
      reason: `A reviewer stated this rule in pull request #${number}.`,
      ...(path && { mistake: { paths: [path], until: time } }),
    }));
}

function toNote(alike: readonly Remark[]): ScarDraft {
  const prose = alike[0]?.prose ?? '';
  const pulls = [...new Set(alike.map(({ number }) => `#${number}`))];
  const paths = [...new Set(alike.flatMap(({ path }) => (path ? literalGlob(path) : [])))];
  return {
    kind: 'note',
    source: 'pr',
    scar: {
      title: headline(prose),
      message: `A reviewer wrote: "${prose}"`,
      frontMatter: {
        confidence: pulls.length > 1 ? 'proven' : 'observation',
        ...(alike.every(({ path }) => path) && { paths }),
      },
    },
    evidence: [...new Map(alike.map(({ evidence }) => [keyOf(evidence), evidence])).values()],
    reason: `A reviewer asked for this in ${pulls.join(', ')}, and no check can decide it.`,
  };
}
