// The two lists that the Scar tool keeps, which become notes: https://github.com/kirilklein/scar
import type { FrontMatter } from '../scar/schema.js';
import type { Evidence } from '../scar/types.js';
import { parseDate } from '../syntax/dates.js';
import { type Item, readOutline } from '../syntax/outline.js';
import { maskSecrets } from '../syntax/secrets.js';
import { fingerprint, headline, oneLine } from '../syntax/text.js';
import type { Importable } from './item.js';
import { cutLessons } from './lessons-file.js';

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
  return cutLessons(text).map(({ title, topic, confidence, items, ...entry }) => {
    const heading = maskSecrets(title ?? topic ?? '').replace(/[\s.:]+$/, '');
    const note = toNote(entry, file, { confidence });
    const { message } = note.scar;
    const whole = heading === '' || message.startsWith(heading) ? message : `${heading}: ${message}`;
    return {
      ...note,
      ...(title && { mark: markOf(whole) }),
      scar: { ...note.scar, title: headline(title ? heading : whole), message: whole },
      partMarks: items.map((item) => toNote(item, file, {}).mark),
    };
  });
}

/** Only the words count, so that rewrapping or moving an entry does not make it new. */
function markOf(message: string): string {
  return fingerprint(message.toLowerCase().replace(/[^\p{L}\p{N}<>=!]+/gu, ''));
}

function toNote({ text, line }: Pick<Item, 'text' | 'line'>, file: string, fields: FrontMatter): Importable {
  const whole = maskSecrets(oneLine(text.normalize())).replace(/^\[[ x]\] /i, '');
  const origin = LEARNED_FROM.exec(whole);
  const message = whole.slice(0, origin?.index).trim() || whole;
  const number = origin?.[1] ?? /\bPR ?#(\d+)/i.exec(whole)?.[1];
  const date = parseDate(origin?.[2]?.replace(/^[\s,;(]+(?:on )?|[\s.)*_]+$/g, '') ?? '');
  const evidence: Evidence[] = number ? [{ ...(date && { date }), source: 'pr', ref: `#${number}` }] : [];
  return {
    file,
    line,
    mark: markOf(message),
    scar: { title: headline(message), message, frontMatter: { ...fields, ...(number && { evidence }) } },
    differences: [],
  };
}
