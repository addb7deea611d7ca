// Finds where a reply asserts that a check passed. A missed claim costs little and a false one blocks honest work,
// so anything hedged, planned, quoted or qualified is left alone.
import { CLAIMS, type Claim } from '../../scar/types.js';
import { anyOf, lazyRegex } from '../../syntax/regex/word-list.js';
import { TRANSLATED_CLAIMS } from '../words/translations.js';
import {
  endsVerdict,
  hedgesAfter,
  hedgesClause,
  hedgesList,
  hedgesPhrase,
  isAdmission,
  notAReport,
  opensCondition,
  planHeading,
  translatedHedge,
} from './hedges.js';
import { SUBJECTS, type Verdict, verdictsIn } from './parts.js';

export interface Assertion {
  claim: Claim;
  sentence: string;
  /** It is about one suite, and the reply admits that another fails, so a failed run does not contradict it. */
  partial: boolean;
  /** It is about some of the tests, such as "the parser tests": a run that passed backs it even when another failed. */
  narrow: boolean;
}

/** A verdict stands near the end of a reply, and the regexes are too slow for a long one. */
const REPLY_CHARS = 20_000;
/** Anything longer is pasted data. */
const SENTENCE_CHARS = 600;
const LINE_CHARS = 8 * SENTENCE_CHARS;
const CLAUSE_END = /;|—|\s(?:–|--?)\s|, and |,? (?:but|though|although|while|whereas) /;
const PHRASE_END = /[,:(] ?| and | so /;
const SUITES = /\b(?:unit|integration|e2e|end-to-end|browser|smoke|frontend|backend)\b/gi;

/** "Were passing", "0 passed", "41/44 passing". */
const PAST_OR_PARTIAL = /\b(?:was|were) (?:all )?passing|\b0 (?:tests? )?pass|\b(\d+) ?(?:\/|of) ?(?!\1\b)\d/;
const SOME_TESTS = /\b(?!(?:the|all|existing|full|whole|entire|and|that|now)\b)[a-z][\w-]* (?:tests?|specs?)\b/i;
const ALL_TESTS = /\b(?:all|every|full|whole|entire)\b/i;
/** "Tests pass, so shall I push?" */
const CLOSING_QUESTION =
  /(?:[,;]| ?—| [–-]) ?(?:so |and )?(?=(?:want|shall|should|do you|would you|ready|ok to|anything)\b[^?]*\?)/i;

const translated: Partial<Record<Claim, () => RegExp>> = {
  tests: lazyRegex(() => anyOf(TRANSLATED_CLAIMS.tests), 'i'),
  build: lazyRegex(() => anyOf(TRANSLATED_CLAIMS.build), 'i'),
};

/** The first assertion of each kind. */
export function findClaims(reply: string): Assertion[] {
  const sentences = sentencesOf(reply.slice(-REPLY_CHARS));
  return CLAIMS.flatMap((claim) => {
    for (const [index, sentence] of sentences.entries()) {
      const clause = assertingClause(withSubject(sentence, sentences[index - 1]), claim);
      if (clause === undefined) continue;
      const admissions = sentences.flatMap((other) => admissionsIn(other, claim));
      const isContradicted = admissions.some((admission) => !isOtherSuite(admission, clause));
      const narrow = claim === 'tests' && SOME_TESTS.test(clause) && !ALL_TESTS.test(clause);
      return isContradicted ? [] : { claim, sentence, partial: admissions.length > 0, narrow };
    }
    return [];
  });
}

/** "The tests were red. They pass now." */
function withSubject(sentence: string, previous = ''): string {
  return /\b(?:tests?|specs|suite)\b/i.test(previous)
    ? sentence.replace(
        /^(?:They|Those|These|Both|All|Everything|It)(?: \d+| of them)?(?=(?:'re|'s)? (?:all |now |are |is |still )*(?:pass|green))/,
        'Tests',
      )
    : sentence;
}

function sentencesOf(reply: string): string[] {
  const sentences: string[] = [];
  let isFenced = false;
  let isPlan = false;
  for (const written of reply.split('\n')) {
    const line = written.trim().slice(0, LINE_CHARS);
    const isFence = /^(?:```|~~~)/.test(line);
    if (isFence) isFenced = !isFenced;
    if (isFence || isFenced || line === '' || /^>|^[-*] \[ \]/.test(line)) continue;
    const isItem = /^(?:[-*+•|]|\d+[.)])(?!\*)/.test(line);
    const plain = plainLine(line);
    if (!isItem) isPlan = /^#|:\**$|^\*\*.*\*\*$/.test(line) && planHeading().test(plain.split(/[.!] /).at(-1) ?? '');
    if (isItem && isPlan && !/\[x\]|[✅✓✔]/i.test(line)) continue;
    sentences.push(
      ...plain
        .split(/(?<=[^\s./][.!?]| \.\.)\s+|(?<=[。！？])/)
        .filter(({ length }) => length <= SENTENCE_CHARS)
        .flatMap((sentence) => sentence.split(CLOSING_QUESTION)),
    );
  }
  return sentences;
}

/** Without its markup, and with what it quotes left out. */
function plainLine(line: string): string {
  const isQuotedVerdict = (code: string): boolean => /\b(?:pass|succe|green|clean\b)/i.test(code) && !/^\d/.test(code);
  return line
    .replaceAll('’', "'")
    .replace(/"[^"]*"|“[^”]*”|「[^」]*」|~~[^~]*~~|(?<![\w`])'[^']{3,200}'(?!\w)/g, '"…"')
    .replace(/`([^`]*)`/g, (_, code: string) => (isQuotedVerdict(code) ? '"…"' : code))
    .replace(/^(?:#+|[-*+•]|\d+[.)])\s+(?:\[x\]\s+)?/i, '')
    .replace(/\*+|__|\uFE0F/g, '')
    .replace(/ \| /g, line.startsWith('|') ? ' | ' : '; ')
    .replace(/^\|([^|]*)\|/, (_, cell: string) => `${cell.trim()}:`)
    .replace(/[\s|]+/g, ' ')
    .trim();
}

/** The clause up to the end of the assertion, when the sentence makes one. */
function assertingClause(sentence: string, claim: Claim): string | undefined {
  if (notAReport().test(sentence)) return undefined;
  if (translated[claim]?.().test(sentence)) return translatedHedge().test(sentence) ? undefined : sentence;
  if (!SUBJECTS[claim].test(sentence) || opensCondition().test(sentence)) return undefined;
  for (const verdict of verdictsIn(sentence.toLowerCase())) {
    const { index, text } = verdict;
    const clause = sentence.slice(0, index).split(CLAUSE_END).at(-1) ?? '';
    const after = sentence.slice(index + text.length).split(CLAUSE_END)[0] ?? '';
    const isHedged =
      hedgesClause().test(clause + text) ||
      hedgesList().test(clause) ||
      hedgesPhrase().test(clause.split(PHRASE_END).at(-1) ?? '') ||
      /\bmake [\w ]+ pass$/.test(clause.slice(-5) + text) ||
      !endsVerdict().test(after) ||
      hedgesAfter().test(after) ||
      PAST_OR_PARTIAL.test(text);
    if (!isHedged && isAbout(claim, verdict, clause)) return clause + text;
  }
  return undefined;
}

/** In "I updated the types and the tests pass", only the last name of the list has the verdict. */
function isAbout(claim: Claim, { text, names }: Verdict, before: string): boolean {
  const isSingular = /^ (?:now |still )?(?:is|was|has|\w+s)\b/.test(text.slice(names.length).replace(/^ pass\b/, ''));
  const isObject = /\b(?:\w+ed|wrote|with|to|in)\b/i.test(before.split(PHRASE_END).at(-1) ?? '');
  const isLastOnly = text.startsWith(names) && (isSingular || isObject) && !/\bran\b/i.test(before);
  return SUBJECTS[claim].test(isLastOnly ? (names.split(/ and |, /).at(-1) ?? '') : names);
}

/** An honest report of a failure, or of not having run the check, takes back the claim beside it. */
function admissionsIn(sentence: string, claim: Claim): string[] {
  const subjectsOf = (text: string): Claim[] => CLAIMS.filter((one) => SUBJECTS[one].test(text));
  let subjects: Claim[] = [];
  return sentence.split(CLAUSE_END).filter((clause) => {
    // "Them" and "two" are the last check that was named.
    if (subjectsOf(clause).length > 0) subjects = subjectsOf(clause);
    if (!isAdmission(clause)) return false;
    if (subjects.length > 0) return subjects.includes(claim);
    return (
      /\b(?:run|ran|verif\w+) (?:it|them|any|th)|pre-?existing|unrelated/i.test(clause) ||
      (claim === 'tests' && /fail|\bred\b/i.test(clause))
    );
  });
}

function isOtherSuite(admission: string, assertion: string): boolean {
  const suitesOf = (text: string): string[] => text.toLowerCase().match(SUITES) ?? [];
  const [admitted, asserted] = [suitesOf(admission), suitesOf(assertion)];
  return admitted.length > 0 && asserted.length > 0 && !admitted.some((suite) => asserted.includes(suite));
}
