// The two lists that the Scar tool keeps, which become notes: https://github.com/kirilklein/scar
import type { FrontMatter } from '../scar/schema.js';
import type { Confidence, Evidence } from '../scar/types.js';
import { parseDate } from '../syntax/dates.js';
import { type Item, readOutline } from '../syntax/outline.js';
import { maskSecrets } from '../syntax/secrets.js';
import { fingerprint, headline, oneLine } from '../syntax/text.js';
import type { Importable } from './item.js';

const CONFIDENCE_HEADINGS: [RegExp, Confidence][] = [
  [/\bhard[\s_-]*rules?\b/i, 'hard-rule'],
  [/\bproven\b/i, 'proven'],
  [/\bobservations?\b/i, 'observation'],
];

/** The end of an entry such as "… — learned from PR #42, 2026-03-12". `â€”` is the dash, read as Windows-1252. */
const LEARNED_FROM = /(?:[—–(]|--?|â€”) ?[*_]?learned from (?:PR|pull request) ?#?(\d+)([^#]{0,40})$/i;

export function readCalibration(text: string, file: string): Importable[] {
  return readOutline(text).items.map((item) => {
    const heading = item.under.findLast(({ text: name, depth }) => depth > 1 || !/calibration/i.test(name));
    const category = heading?.text
      .replace(/[^\p{L}\p{N} -]/gu, '')
      .trim()
      .toLowerCase();
    return toNote(item, file, category ? { category } : {});
  });
}

export function readLessons(text: string, file: string): Importable[] {
  return readOutline(text).items.map((item) => {
    const named = item.under.flatMap((heading) => CONFIDENCE_HEADINGS.filter(([words]) => words.test(heading.text)));
    return toNote(item, file, { confidence: named.at(-1)?.[1] ?? 'observation' });
  });
}

function toNote({ text, line }: Item, file: string, fields: FrontMatter): Importable {
  const whole = maskSecrets(oneLine(text.normalize())).replace(/^\[[ x]\] /i, '');
  const origin = LEARNED_FROM.exec(whole);
  const message = whole.slice(0, origin?.index).trim() || whole;
  const number = origin?.[1] ?? /\bPR ?#(\d+)/i.exec(whole)?.[1];
  const date = parseDate(origin?.[2]?.replace(/^[\s,;(]+(?:on )?|[\s.)*_]+$/g, '') ?? '');
  const evidence: Evidence[] = number ? [{ ...(date && { date }), source: 'pr', ref: `#${number}` }] : [];
  return {
    file,
    line,
    // Only the words count, so that rewrapping or moving an entry does not make it new.
    mark: fingerprint(message.toLowerCase().replace(/[^\p{L}\p{N}<>=!]+/gu, '')),
    scar: { title: headline(message), message, frontMatter: { ...fields, ...(number && { evidence }) } },
    differences: [],
  };
}
