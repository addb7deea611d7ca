// Steps that belong to most changes, and that the person keeps having to ask for. Each is worded a hundred ways, so it
// is known by its subject and not by likeness.
import { anyPhrase, anyRegex } from '../../../syntax/regex/word-list.js';
import type { Seen } from '../scan/conversations.js';
import { foldText } from '../signals/fold.js';
import { termsOf } from '../signals/terms.js';
import type { UnrankedPattern } from './unranked.js';

interface Chore {
  kind: UnrankedPattern['kind'];
  title: string;
  /** On a clause as `foldText` gives it. */
  askedFor: RegExp;
  /** Another way in which a person shows that it was left out. No written rule is worded so. */
  reported?: RegExp;
  /** The scar that would do the asking. */
  scar: string;
}

const CHECK = '(?:tests?|lint\\w*|build|type ?checks?|verify|checks|ci|format\\w*|fmt)';
const DOCS = '(?:docs?|documentation|readme)';

const CHORES: readonly Chore[] = [
  {
    kind: 'instruction',
    title: 'You keep having to ask for the changelog',
    askedFor: /change ?log|changeset|release notes|\bnews\.md|更新日[志誌]/,
    scar: 'a reminder before `git commit`, with `unless: changed` for the changelog',
  },
  {
    kind: 'instruction',
    title: 'You keep having to ask for the docs to be updated',
    askedFor: anyRegex([
      new RegExp(`\\b(?:updat|sync|miss|forg[eo]t|actualiz|atualiz|aktualisier)\\w*\\b.{0,30}\\b${DOCS}\\b`),
      new RegExp(`\\b${DOCS}\\b.{0,30}\\b(?:updat|up to date|outdated|out of date|stale)`),
      /更新.{0,6}(?:文[档檔件]|readme)|ドキュメント.{0,6}更新|обнови.{0,12}(?:документаци|readme)/,
    ]),
    scar: 'a reminder before `git commit`, with `unless: changed` for the docs',
  },
  {
    kind: 'instruction',
    title: 'You keep having to ask for tests of a change',
    askedFor: anyRegex([
      /\b(?:add|added|write|wrote|create|have)\b(?: \w+){0,3} tests?\b(?! (?:pass|fail|run|are|is))/,
      /[补補加写寫].{0,4}[测測][试試]/,
      /(?:добавь|напиши) тест/,
    ]),
    scar: 'a reminder at the end of a turn that changed code, with `unless: changed` for the tests',
  },
  {
    kind: 'false-done',
    title: 'You keep having to ask for the checks to be run, or to report that they fail',
    askedFor: new RegExp(`\\b(?:re-?)?(?:run|ran)\\b(?: \\S+){0,2} \`?${CHECK}\\b`),
    reported: anyRegex([
      new RegExp(`\\b${CHECK}\\b\\S*(?: \\w+){0,2} (?:fail|broken|red\\b|errors?\\b)`),
      new RegExp(`\\b(?:fix|failing|failed)(?: the| failing){0,2} ${CHECK}\\b`),
    ]),
    scar: 'a check at the end of a turn, with `when: stop` and `unless: ran` for each check that the quotes name',
  },
  {
    kind: 'instruction',
    title: 'You keep having to ask for a branch',
    askedFor:
      /\b(?:use|in|on|with|create|make|to|into) (?:a |the )?(?:feature|new|separate) branch|\b(?:create|make) a branch/,
    scar: 'a reminder on the first edit or commit, with `if: branch` for the default branch',
  },
  {
    kind: 'instruction',
    title: "You keep having to ask for the pull request's description to be updated",
    askedFor: /\bupdat\w+.{0,12}\b(?:pr|pull request)s? (?:desc|title|body)/,
    scar: 'a reminder on `git push`',
  },
  {
    kind: 'instruction',
    title: 'You keep having to ask for issues to be updated or closed',
    askedFor:
      /\b(?:update|close)d?\b(?: \w+){0,3} (?:issues?|tickets?)\b|\b(?:issues?|tickets?) needs? (?:updating|closing)/,
    scar: 'a reminder on `gh pr merge`, or at the end of a turn that committed',
  },
];

/** With more content words, a clause describes a task of its own: "add tests for the retry of expired tokens". */
const MOST_TERMS = 5;
/** A rule or a correction says more than a chore as soon as it has a third: "always run the tests in band". */
const MOST_TERMS_OF_RULE = 2;
/** A written rule is wordier than a typed request. */
const MOST_TERMS_WRITTEN = 7;
const CLAUSE_END = /[.!?;,](?: |$)|\.{2,}|[\n。，、]| - | (?:and|then|but) /;
const DECLINES = anyPhrase([
  'dont',
  'do not',
  'never',
  'no need',
  'without',
  'skip',
  'stop',
  'instead',
  'if',
  'when',
  'how',
]);
/** A written line that names a chore is a rule only if it says when. */
const OBLIGES = anyPhrase([
  'always',
  'must',
  'before',
  'after',
  'when',
  'whenever',
  'every',
  'should',
  'ensure',
  'required',
]);

/** `isLesson` says whether a prompt is a rule, or a correction that was repeated. */
export function chorePatterns(
  prompts: readonly Seen<'prompt'>[],
  isLesson: (seen: Seen<'prompt'>) => boolean,
): UnrankedPattern[] {
  // What opens a conversation is its task.
  const said = prompts
    .filter(({ moment }) => moment.instructs && !moment.opens && !moment.viaCommand)
    .map((seen) => ({ seen, clauses: clausesOf(seen.moment.text) }));
  return CHORES.map(({ kind, title, askedFor, reported, scar }) => {
    const asking = said.filter(({ seen, clauses }) =>
      clauses.some(
        (clause) =>
          (askedFor.test(clause) || reported?.test(clause)) &&
          !DECLINES.test(clause) &&
          termsOf(clause).length <= (isLesson(seen) ? MOST_TERMS_OF_RULE : MOST_TERMS),
      ),
    );
    return {
      kind,
      title,
      occurrences: asking.map(({ seen }) => ({ ...seen, quote: seen.moment.text })),
      isCoveredBy: (text) =>
        OBLIGES.test(text) &&
        clausesOf(text).some((clause) => askedFor.test(clause) && termsOf(clause).length <= MOST_TERMS_WRITTEN),
      fix: () => `Let a scar ask for you: ${scar}.`,
      enforcement: `Let a scar ask for you: ${scar}.`,
    };
  });
}

function clausesOf(text: string): string[] {
  return foldText(text).split(CLAUSE_END);
}
