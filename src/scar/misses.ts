// review_scars.jsonl, the file of scar-code-review: one recorded miss a line.
import { messageOf, type Problem, ScarsError } from '../errors.js';
import { parseDate } from '../syntax/dates.js';
import { basename } from '../syntax/paths.js';
import { compilePattern } from '../syntax/regex/compile.js';
import type { Pattern } from '../syntax/regex/pattern.js';
import { fingerprint, oneLine, truncate } from '../syntax/text.js';
import { type Scar, SEVERITIES, type Severity, type Trigger } from './types.js';

export interface Miss {
  id: string;
  what_missed: string;
  /** A Python or JavaScript regex, matched in any letter case. */
  pattern: string;
  severity: Severity;
  created_at: string;
}

const KEYWORD = /[a-z_]{3,}|[\p{sc=Han}\p{sc=Katakana}ー]{2,}/gu;
const FILLER = /^(?:the|and|for|with|without|that|this|from|not|was|were|are|when|into|miss|missed|missing|review)$/;
/** A guess by keywords needs this many of a description's words, and this share of them. */
const FEWEST_KEYWORDS = 2;
const KEYWORD_SHARE = 0.4;
const LONGEST_TITLE = 100;

/** A line that cannot be read becomes a problem, and the others load. */
export function parseMisses(text: string, file: string): { misses: (Miss & { line: number })[]; problems: Problem[] } {
  const misses = new Map<string, Miss & { line: number }>();
  const problems: Problem[] = [];
  for (const [index, written] of text.split('\n').entries()) {
    const line = index + 1;
    const miss = written.trim() === '' ? null : readMiss(written.trim());
    // Two misses of one millisecond have one id.
    const id = miss && misses.has(miss.id) ? `${miss.id}-${line}` : miss?.id;
    if (miss && id) misses.set(id, { ...miss, id, line });
    else if (miss === undefined)
      problems.push({
        file,
        line,
        message:
          'This line is not a JSON object with "what_missed" or "pattern", so it is not enforced. Mend or remove it.',
      });
  }
  return { misses: [...misses.values()], problems };
}

export function compileMisses(text: string, file: string): { scars: Scar[]; problems: Problem[] } {
  const { misses, problems } = parseMisses(text, file);
  const scars = misses.map((miss) =>
    missScar(miss, file, (message) => problems.push({ file, line: miss.line, message })),
  );
  return { scars, problems };
}

/** It throws a `ScarsError` on a regex that is not valid, or that every line would match. */
export function compileMissPattern(written: string): Pattern {
  const pattern = compilePattern(written, { ignoreCase: true });
  if (new RegExp(pattern.source, pattern.flags).test(''))
    throw new ScarsError(
      `"${written}" matches empty text, so it would block every change.`,
      'Make it name the mistake.',
    );
  return pattern;
}

/** A miss blocks by its pattern. Without a usable one, it only warns, by the words of its description. */
function missScar(miss: Miss, file: string, report: (fault: string) => void): Scar {
  const { id, what_missed: description, pattern, severity, created_at: created } = miss;
  const byPattern = patternTrigger(pattern, report);
  const triggers = byPattern ? [byPattern] : keywordTriggers(description);
  const message = oneLine(description) || `This matches /${pattern}/, a mistake that a review once missed.`;
  return {
    id,
    file,
    origin: 'project',
    version: fingerprint(JSON.stringify(triggers)).slice(-8),
    title: truncate(message, LONGEST_TITLE),
    message,
    level: byPattern ? 'block' : 'warn',
    // A critical finding fails a review, which a guess by keywords must not.
    severity: byPattern || severity === 'info' ? severity : 'warning',
    confidence: 'hard-rule',
    category: 'scar',
    when: 'now',
    languages: [],
    triggers,
    if: [],
    unless: [],
    evidence: [{ source: 'manual', date: parseDate(created.slice(0, 'YYYY-MM-DD'.length)) }],
    imported: basename(file),
  };
}

function readMiss(line: string): Miss | undefined {
  let record: Record<string, unknown> | null;
  try {
    record = JSON.parse(line) as typeof record;
  } catch {
    return undefined;
  }
  const field = (name: string): string => (typeof record?.[name] === 'string' ? record[name] : '');
  if (field('what_missed').trim() === '' && field('pattern') === '') return undefined;
  return {
    id: /^[\w.-]{1,100}$/.test(field('id')) ? field('id') : `rscar_${fingerprint(line)}`,
    what_missed: field('what_missed'),
    pattern: field('pattern'),
    severity: SEVERITIES.find((known) => known === field('severity').trim().toLowerCase()) ?? 'warning',
    created_at: field('created_at'),
  };
}

function patternTrigger(written: string, report: (fault: string) => void): Trigger | undefined {
  if (written.trim() === '') return undefined;
  try {
    return { kind: 'text', pattern: compileMissPattern(written) };
  } catch (error) {
    report(`${messageOf(error)} Until then this miss only warns, by the words of its description.`);
    return undefined;
  }
}

function keywordTriggers(description: string): Trigger[] {
  const words = [...new Set(description.toLowerCase().match(KEYWORD))].filter((word) => !FILLER.test(word));
  const fewest = Math.max(FEWEST_KEYWORDS, Math.ceil(words.length * KEYWORD_SHARE));
  return words.length < fewest ? [] : [{ kind: 'keywords', words, fewest }];
}
