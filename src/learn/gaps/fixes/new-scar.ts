// The dearest fixes, which add a scar: a starter, a check where the words allow one, and otherwise a note.

import type { Group } from '../../../notice/gaps/causes.js';
import { starterText } from '../../../project/starters.js';
import type { Confidence } from '../../../scar/types.js';
import { formatScar, toId } from '../../../scar/write.js';
import { literalGlob } from '../../../syntax/compile-globs.js';
import { safeQuote } from '../../../syntax/secrets.js';
import { compileRule } from '../../instructions/compile.js';
import { surveyOf } from '../../instructions/survey.js';
import { type FixFinder, namedFiles } from './fix.js';
import { scarFix } from './scar-fix.js';

/** A note quotes its latest gaps, and must stay short enough to be read in a review. */
const MOST_QUOTED = 3;
const QUOTE_CHARS = 240;
const TITLE_CHARS = 100;

export const addStarter: FixFinder = (group, surroundings) => {
  const id = group.known?.starter;
  if (!id) return undefined;
  return scarFix(
    { kind: 'check', text: `Add the starter check ${id}.`, id, markdown: starterText(id) },
    group,
    surroundings,
  );
};

export const addCheck: FixFinder = (group, surroundings) => {
  const survey = surveyOf(surroundings.files);
  const [rule] = group.gaps.flatMap(({ text }) => compileRule(text, { survey }).rules);
  if (!rule) return undefined;
  // A gap tells what happened, and is no order: its check starts as a warning.
  const markdown = formatScar({ ...rule, frontMatter: { ...rule.frontMatter, level: 'warn' } });
  const fix = { text: `Add a check: ${rule.title}.`, id: toId(rule.title), markdown };
  return scarFix({ kind: 'check', ...fix }, group, surroundings);
};

/** It always applies, so that every group has a fix. */
export const addNote: FixFinder = (group, surroundings) => {
  const paths = namedFiles(group, surroundings.files);
  const quotes = [...new Set(group.gaps.map(({ text }) => safeQuote(text, QUOTE_CHARS).replace(/\.$/, '')))].slice(
    -MOST_QUOTED,
  );
  const markdown = formatScar({
    title: safeQuote(group.cause, TITLE_CHARS),
    message: `Look for this, which has got through before: ${quotes.join('; ')}.`,
    frontMatter: { confidence: confidenceOf(group), ...(paths.length > 0 && { paths: paths.map(literalGlob) }) },
  });
  const text = `Add a note, which \`scars review\` lists for ${paths.length > 0 ? paths.join(', ') : 'every change'}.`;
  return scarFix({ kind: 'note', text, id: toId(group.cause, surroundings.taken), markdown }, group, surroundings);
};

function confidenceOf({ gaps }: Group): Confidence {
  if (gaps.some((gap) => gap.caught_by === 'production')) return 'hard-rule';
  return gaps.length > 1 ? 'proven' : 'observation';
}
