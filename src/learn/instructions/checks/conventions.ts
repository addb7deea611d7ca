// Commit formats and size limits.
import type { Passage } from '../grammar/passage.js';
import { phrases, re } from '../grammar/pattern.js';
import { everywhere } from '../grammar/places.js';
import { names } from '../lists.js';
import { type Check, type CheckOrReason, Unchecked } from '../rule.js';
import { contentCheck } from './code.js';
import { commitWith } from './git.js';
import type { CodeForm } from './idioms.js';
import { type PlacedInstruction, scopeOf } from './scope.js';

/** git writes these subjects itself. */
const GIT_SUBJECTS = '(?:Merge|Revert|fixup!|squash!|amend!) ';
const CONVENTIONAL = re`\b(?:conventional|semantic)[- ]commits?\b|\bcommit\b[^;]{0,40}\bconventional\b`;
const NOT_REQUIRED = re`\b${phrases('not-required')}|\?$`;
const AT_MOST = re`${phrases('at-most')}\D{0,25}?`;
const CHARACTERS = re`
  ${AT_MOST}(\d{2,3})[- ]?char(?:acter)?s?\b
  |(\d{2,3})[- ]?char(?:acter)?s?\b (?:\w+ ){0,2}(?:max|limit|or less|or fewer)`;
const UNIT = re`(?: char(?:acter)?s?)?(?: max\w*)?`;
// A size limit is read only when it is all that its clause says.
const LINE_LIMIT = re`
  (?:^|[:,] |\()(?:max(?:imum)? )?line[- ](?:length|width)(?: limit)?(?::| is| of| —)? (?:max\w* )?(\d{2,3})${UNIT}(?:$|\)| \()
  |^(?:keep |limit )?lines (?:\w+ ){0,2}${AT_MOST}(\d{2,3}) (?:char(?:acter)?s|columns)$`;
const FILE_LIMIT = re`^(?:keep )?files (?:\w+ ){0,2}${AT_MOST}(\d{3,4}) lines$|^${AT_MOST}(\d{3,4}) lines per file$`;

export function findConventions(sentence: string, setting: PlacedInstruction): CheckOrReason[] {
  const { headings = [], leadIn } = setting.context;
  const isAboutCommits = /\bcommit|\bsubject\b/i.test([...headings, leadIn, sentence].join());
  const check =
    commitFormat(sentence, setting.passage) ??
    (isAboutCommits ? subjectLength(sentence) : sizeLimit(sentence, setting));
  if (!check) return [];
  const firm = /\b(?:must|always|every|all|required)\b/i.test(sentence);
  return [check instanceof Unchecked ? check : { ...check, firm }];
}

function commitFormat(sentence: string, { terms }: Passage): Check | undefined {
  const match = CONVENTIONAL.exec(sentence);
  const isOfPullRequests =
    /\b(?:pr|pull request) titles?/i.test(sentence) && !/\bcommit(?: message|s and)/i.test(sentence);
  if (!match || isOfPullRequests || NOT_REQUIRED.test(sentence.replace(/[:(](?!such as conventional).*/i, '')))
    return undefined;
  // A list in an instruction is seldom complete, so it adds to the standard types.
  const own = terms.flatMap((term) => /^(?!type)([a-z]+)(?:\(.*\))?(?::.*)?$/.exec(term)?.[1] ?? []);
  const types = [...new Set([...names('commit-types'), ...own])].join('|');
  return {
    title: 'Write Conventional Commits',
    kind: 'action',
    match: [{ message: { must_match: `\\A(?:(?:${types})(?:\\([^)]+\\))?!?: \\S|${GIT_SUBJECTS})`, of: 'commit' } }],
    bad: [commitWith('Round the total')],
    good: [commitWith('fix(cart): round the total')],
    advice: 'Start the subject with a type, as in `fix: round the total`.',
  };
}

/** Zero when the sentence states none. */
function limitIn(pattern: RegExp, sentence: string): number {
  return Number(pattern.exec(sentence)?.slice(1).find(Boolean) ?? 0);
}

function subjectLength(sentence: string): Check | undefined {
  const [clause = ''] = sentence.split(/\bbod(?:y|ies)\b/i);
  const limit = limitIn(CHARACTERS, clause);
  if (!limit || !/\b(?:subject|first line|commit messages?)/i.test(clause) || NOT_REQUIRED.test(clause))
    return undefined;
  return {
    title: `Keep a commit's subject within ${limit} characters`,
    kind: 'action',
    match: [{ message: { matches: `\\A(?!${GIT_SUBJECTS}).{${limit + 1}}`, of: 'commit' } }],
    bad: [commitWith('fix: '.padEnd(limit + 1, 'x'))],
    good: [commitWith('fix: '.padEnd(limit, 'x'), 'A longer explanation goes in the body.')],
    advice: 'Shorten it, and move the detail to the body.',
  };
}

function sizeLimit(sentence: string, setting: PlacedInstruction): CheckOrReason | undefined {
  const [width, lines] = [limitIn(LINE_LIMIT, sentence), limitIn(FILE_LIMIT, sentence)];
  if (!width && !lines) return undefined;
  const scope = scopeOf(everywhere(), setting);
  const languages = scope.likelyLanguages.slice(0, 1);
  const form: CodeForm = width
    ? {
        languages,
        match: { text: `^(?!.*https?://).{${width + 1}}` },
        bad: 'x'.repeat(width + 1),
        good: 'x'.repeat(width),
      }
    : {
        languages,
        match: { file: ['create', 'edit'], min_lines: lines },
        bad: 'run()\n'.repeat(lines + 1),
        good: 'run()',
      };
  const check = contentCheck(
    width ? `Keep lines within ${width} characters` : `Keep files within ${lines} lines`,
    [form],
    scope,
  );
  return check instanceof Unchecked ? check : { ...check, advice: 'Split it.' };
}
