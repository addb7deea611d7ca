// Commit formats, branch names and size limits.
import { escapeRegex } from '../../../syntax/text.js';
import { type Passage, termsIn } from '../grammar/passage.js';
import { Cursor, phrases, re } from '../grammar/pattern.js';
import { everywhere, languagesIn } from '../grammar/places.js';
import { noQualifiers, takeQualifiers } from '../grammar/qualifiers.js';
import { type Check, type CheckOrReason, Unchecked } from '../rule.js';
import { contentCheck } from './code.js';
import { file, listOf, samplePath, shell } from './examples.js';
import { commitWith } from './git.js';
import { type PlacedInstruction, scopeOf } from './scope.js';

const TYPES = ['feat', 'fix', 'docs', 'style', 'refactor', 'perf', 'test', 'build', 'ci', 'chore', 'revert'];
/** git writes these subjects itself. */
const GIT_SUBJECTS = '(?:Merge|Revert|fixup!|squash!|amend!) ';
const CONVENTIONAL = re`\b(?:conventional|semantic)[- ]commits?\b|\bcommit\b[^;]{0,40}\bconventional\b`;
const LOOSE = re`\b(?:not|never|don't|no|avoid|optional|if|when possible|loosely|roughly|consider)\b`;
const AT_MOST = phrases('at-most');
const CHARACTERS = re`
  ${AT_MOST}\D{0,25}?(\d{2,3})[- ]?(?:char(?:acter)?s?|col(?:umn)?s?)\b
  |(\d{2,3})[- ]?(?:char(?:acter)?s?|col(?:umn)?s?)\b (?:\w+ ){0,2}(?:max|limit|or (?:less|fewer))`;
const LINE_LENGTH = re`\bline[- ](?:length|width)\D{0,25}?(\d{2,3})\b(?: char(?:acter)?s?)?`;
const FILE_LENGTH = re`
  \b(?:files?|modules?)\b[\w ,:-]{0,30}?${AT_MOST}\D{0,12}?(\d{3,4}) (?:lines|loc)\b
  |${AT_MOST}\D{0,12}?(\d{3,4}) lines (?:per|a) file`;
const BRANCH_NAMES = re`
  \bbranch(?:es| names?| naming)?\b[^;]{0,40}(?:\b(?:start|begin|prefix|follow|named?|format|pattern|use)|:)
  |\b(?:name|prefix) (?:\w+ )?branch`;
/** A lower limit is for a title or a label, and not for code. */
const LEAST_LINE_LIMIT = 60;

export function findConventions(sentence: string, setting: PlacedInstruction): CheckOrReason[] {
  const topic = `${setting.context.headings?.at(-1) ?? ''} ${setting.context.leadIn ?? ''} ${sentence}`;
  const isAboutCommits = /\bcommit|\bsubject\b/i.test(topic);
  const check =
    commitFormat(sentence, setting.passage) ??
    (isAboutCommits ? subjectLength(sentence) : lineLength(sentence, setting)) ??
    fileLength(sentence, setting) ??
    branchNames(sentence, setting.passage);
  if (!check) return [];
  return [
    check instanceof Unchecked ? check : { ...check, firm: /\b(?:must|always|every|all|required)\b/i.test(sentence) },
  ];
}

function commitFormat(sentence: string, { terms }: Passage): Check | undefined {
  const hasTemplate =
    /\bcommit/i.test(sentence) && terms.some((term) => /^<?type>?[[(]+<?(?:optional.)?scope/.test(term));
  const match = CONVENTIONAL.exec(sentence) ?? (hasTemplate ? /§/.exec(sentence) : null);
  const isDescription =
    /\b(?:generat|derive|pars|read|release-please|changelog|suggest)|^(?:pr|pull request) titles?/i.test(sentence);
  if (
    !match ||
    isDescription ||
    LOOSE.test(sentence.slice(0, match.index)) ||
    /\bnot (?:required|used|enforced)/i.test(sentence)
  )
    return undefined;
  // A list in an instruction is seldom complete, so it adds to the standard types.
  const own = terms
    .flatMap((term) => /^([a-z]+)(?:\(.*\))?(?::.*)?$/.exec(term)?.[1] ?? [])
    .filter((type) => type !== 'type');
  const types = [...new Set([...TYPES, ...own])].join('|');
  return {
    title: 'Write Conventional Commits',
    kind: 'action',
    match: [{ message: { must_match: `\\A(?:(?:${types})(?:\\([^)]+\\))?!?: \\S|${GIT_SUBJECTS})` } }],
    bad: [commitWith('Round the total')],
    good: [commitWith('fix(cart): round the total')],
    advice: 'Start the subject with a type, as in `fix: round the total`.',
  };
}

function limitIn(pattern: RegExp, sentence: string): number | undefined {
  const digits = pattern.exec(sentence)?.slice(1).find(Boolean);
  return digits ? Number(digits) : undefined;
}

function subjectLength(sentence: string): Check | undefined {
  const [clause = ''] = sentence.split(/\bbod(?:y|ies)\b/i);
  const limit = /\b(?:subject|first line|summary|title|commit messages?)/i.test(clause)
    ? limitIn(CHARACTERS, clause)
    : undefined;
  if (!limit) return undefined;
  return {
    title: `Keep a commit's subject within ${limit} characters`,
    kind: 'action',
    match: [{ message: `\\A(?!${GIT_SUBJECTS}).{${limit + 1}}` }],
    bad: [commitWith('fix: '.padEnd(limit + 1, 'x'))],
    good: [commitWith('fix: '.padEnd(limit, 'x'), 'A longer explanation goes in the body.')],
    advice: 'Shorten it, and move the detail to the body.',
  };
}

function lineLength(sentence: string, setting: PlacedInstruction): Check | Unchecked | undefined {
  const isAboutLines =
    /\b(?:lines?|columns)\b/i.test(sentence) &&
    !/\b(?:comment|docstring|markdown|doc|log|output|prose|description|title|table|terminal)s?\b/i.test(sentence);
  const limit = isAboutLines ? (limitIn(LINE_LENGTH, sentence) ?? limitIn(CHARACTERS, sentence)) : undefined;
  if (!limit || limit < LEAST_LINE_LIMIT) return undefined;
  const scope = scopeOf(
    { ...placeIn(sentence, setting), languages: languagesIn(sentence.replace(/\bgo\b/g, '')) },
    setting,
  );
  const languages = scope.languages.length > 0 ? scope.languages : scope.likelyLanguages.slice(0, 1);
  const form = {
    languages,
    match: { text: `^(?!.*https?://).{${limit + 1}}` },
    bad: 'x'.repeat(limit + 1),
    good: 'x'.repeat(limit),
  };
  const check = contentCheck(`Keep lines within ${limit} characters`, [form], scope, setting);
  return check instanceof Unchecked ? check : { ...check, advice: 'Break the line.' };
}

function placeIn(sentence: string, { passage }: PlacedInstruction): ReturnType<typeof everywhere> {
  const found = noQualifiers();
  takeQualifiers(new Cursor(/\b(?:in|under|for) (?!\d).*/i.exec(sentence)?.[0] ?? ''), found, { passage });
  return found.place;
}

function fileLength(sentence: string, setting: PlacedInstruction): Check | undefined {
  const limit = limitIn(FILE_LENGTH, sentence);
  if (!limit || /\b(?:read|this file|function|~|about|roughly)|§/i.test(sentence)) return undefined;
  const paths = [...scopeOf(everywhere(), setting).globs, '!*.{md,mdx,txt,rst,json,lock,yaml,yml,svg,snap,csv}'];
  const path = samplePath(paths, []);
  if (!path) return undefined;
  return {
    title: `Keep files within ${limit} lines`,
    kind: 'content',
    match: [{ file: ['create', 'edit'], min_lines: limit }],
    fields: { paths },
    bad: [file(path, 'run();\n'.repeat(limit + 1).trimEnd())],
    good: [file(path, 'run();')],
    advice: 'Split it.',
  };
}

function branchNames(sentence: string, passage: Passage): Check | undefined {
  if (!BRANCH_NAMES.test(sentence) || LOOSE.test(sentence) || /such as|\blike\b|\betc\b/i.test(sentence))
    return undefined;
  const terms = termsIn(sentence, passage);
  const prefixes = [...new Set(terms.flatMap((term) => /^[a-z]+\//.exec(term)?.[0] ?? []))];
  const isOpen = terms.some((term) => /^(?:[<{[]|(?:type|user|username|name|origin|refs)\/)/.test(term));
  // One prefix is usually for one kind of branch.
  if (isOpen || prefixes.length < (/\b(?:must|always|all)\b/i.test(sentence) ? 1 : 2)) return undefined;
  return {
    title: `Start branch names with ${listOf(prefixes)}`,
    kind: 'action',
    match: [
      {
        command: {
          run: ['git checkout -b', 'git switch -c'],
          without_args: `^(?:${prefixes.map(escapeRegex).join('|')})`,
        },
      },
    ],
    bad: [shell('git checkout -b refunds')],
    good: [shell(`git checkout -b ${prefixes[0]}refunds`)],
  };
}
