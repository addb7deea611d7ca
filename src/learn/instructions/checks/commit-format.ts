import type { Passage } from '../grammar/passage.js';
import { phrases, re } from '../grammar/pattern.js';
import { names } from '../lists.js';
import type { Check } from '../rule.js';
import { commitWith } from './git.js';

/** git writes these subjects itself. */
const GIT_SUBJECTS = '(?:Merge|Revert|fixup!|squash!|amend!) ';
const CONVENTIONAL = re`\b(?:conventional|semantic)[- ]commits?\b|\bcommit\b[^;]{0,40}\bconventional\b`;
const NOT_REQUIRED = re`\b${phrases('not-required')}|\?$`;
const SAMPLES = /[:(](?!such as conventional).*/i;

/** "Use Conventional Commits". */
export function findCommitFormat(sentence: string, { terms }: Passage): Check[] {
  const isOfTitles = /\b(?:pr|pull request) titles?/i.test(sentence) && !/\bcommit(?: message|s and)/i.test(sentence);
  if (!CONVENTIONAL.test(sentence) || isOfTitles || NOT_REQUIRED.test(sentence.replace(SAMPLES, ''))) return [];
  // A list in an instruction is seldom complete, so it adds to the standard types.
  const own = terms.flatMap((term) => /^(?!type)([a-z]+)(?:\(.*\))?(?::.*)?$/.exec(term)?.[1] ?? []);
  const types = [...new Set([...names('commit-types'), ...own])].join('|');
  const check: Check = {
    title: 'Write Conventional Commits',
    kind: 'action',
    match: [{ message: { must_match: `\\A(?:(?:${types})(?:\\([^)]+\\))?!?: \\S|${GIT_SUBJECTS})`, of: 'commit' } }],
    bad: [commitWith('Round the total')],
    good: [commitWith('fix(cart): round the total')],
    advice: 'Start the subject with a type, as in `fix: round the total`.',
    firm: /\b(?:must|always|every|all|required)\b/i.test(sentence),
  };
  return [check];
}
