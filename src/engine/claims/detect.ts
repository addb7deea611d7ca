// Finds where a reply asserts that a check passed. A missed claim costs little and a false one blocks honest work,
// so anything hedged, planned, quoted or qualified is left alone.
import { CLAIMS, type Claim } from '../../scar/types.js';
import { ADMISSION, ASSERTIONS, HEDGE_AFTER, HEDGE_BEFORE, NOT_A_REPORT, PLAN_HEADING, SUBJECTS } from './phrases.js';

export interface Assertion {
  claim: Claim;
  sentence: string;
}

const REPLY_CHARS = 20_000;
const SENTENCE_CHARS = 600;
const CLAUSE_END = /;|\s[—–]\s|—|\s-{1,2}\s|,? (?:but|though|although|while|whereas) /;

/** The first assertion of each kind. */
export function findClaims(reply: string): Assertion[] {
  const sentences = sentencesOf(reply.slice(-REPLY_CHARS));
  return CLAIMS.flatMap((claim) => {
    const sentence = sentences.find((one) => asserts(one, claim));
    return sentence === undefined || sentences.some((one) => admits(one, claim)) ? [] : { claim, sentence };
  });
}

function sentencesOf(reply: string): string[] {
  const sentences: string[] = [];
  let isFenced = false;
  let isPlan = false;
  for (const written of reply.split('\n')) {
    const line = written.trim().slice(0, 8 * SENTENCE_CHARS);
    const isFence = /^(?:```|~~~)/.test(line);
    if (isFence) isFenced = !isFenced;
    if (isFence || isFenced || line === '' || /^>|^[-*] \[ \]/.test(line)) continue;
    const isItem = /^(?:[-*+•|]|\d+[.)])(?!\*)/.test(line);
    const plain = plainLine(line);
    if (!isItem) isPlan = /^#|:\**$|^\*\*.*\*\*$/.test(line) && PLAN_HEADING.test(plain.split(/[.!] /).at(-1) ?? '');
    if (isItem && isPlan) continue;
    sentences.push(...plain.split(/(?<=[.!?])\s+/).filter((sentence) => sentence.length <= SENTENCE_CHARS));
  }
  return sentences;
}

function plainLine(line: string): string {
  return line
    .replaceAll('’', "'")
    .replace(/"[^"]*"|“[^”]*”|(?<![\w`])'[^']{3,200}'(?!\w)/g, '"…"')
    .replace(/`([^`]*)`/g, (_, code: string) =>
      /\b(?:pass|succe|green|clean\b)/i.test(code) && !/^\d/.test(code) ? '"…"' : code,
    )
    .replace(/^(?:#+|[-*+•]|\d+[.)])\s+(?:\[x\]\s+)?/i, '')
    .replace(/\*+|__|\uFE0F/g, '')
    .replace(/^\|\s*([^|]*?)\s*\|/, '$1:')
    .replace(/[\s|]+/g, ' ')
    .trim();
}

function asserts(sentence: string, claim: Claim): boolean {
  if (!SUBJECTS[claim].test(sentence) || NOT_A_REPORT.test(sentence)) return false;
  return ASSERTIONS[claim].some((pattern) => {
    const match = pattern.exec(sentence);
    if (!match) return false;
    const before = sentence.slice(0, match.index).split(CLAUSE_END).at(-1) ?? '';
    const after = sentence.slice(match.index + match[0].length);
    return !HEDGE_BEFORE.test(before) && !HEDGE_AFTER.test(after);
  });
}

/** An honest report of a failure, or of not having run it, takes back the claim beside it. */
function admits(sentence: string, claim: Claim): boolean {
  if (!ADMISSION.test(sentence)) return false;
  return sentence.split(CLAUSE_END).some((clause) => {
    const isAboutIt = SUBJECTS[claim].test(clause) || !CLAIMS.some((other) => SUBJECTS[other].test(clause));
    const isAnchored =
      SUBJECTS[claim].test(sentence) || /\b(?:run|ran|verif|pre-?existing|unrelated)|\d+ (?:\w+ )?fail/i.test(clause);
    return isAboutIt && isAnchored && ADMISSION.test(clause);
  });
}
