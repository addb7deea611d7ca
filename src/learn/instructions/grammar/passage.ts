import { names } from '../lists.js';
import { LIBRARIES } from '../vocabulary.js';

/** An instruction in which each piece of code is a term, `§0`, so that only its prose is read as prose. */
export interface Passage {
  sentences: string[];
  terms: string[];
}

const CODE_SPAN = /(`{1,3})(?!`)(.+?)(?<!`)\1(?!`)/g;
const QUOTED_CODE = /(?<![\w§])["“']([^\s"“”'§][^"“”'§]{0,60})["”'](?!\w)/g;
const FLAG = String.raw`--?[a-zA-Z][\w-]*(?:=[\w.-]*\w)?`;
const PROGRAM = `(?:${[...names('plain-programs')].reverse().join('|')})`;
const SUBCOMMAND = String.raw`(?:${names('subcommands').join('|')})\b(?!-)`;
const EXTENSION = `(?:${names('extensions').join('|')})`;

/** Code that people type without backticks. */
const BARE_CODE = new RegExp(
  `(?<![\\w§./@*-])(?:${[
    String.raw`(?:npm|pnpm|yarn|bun) run (?!and|or|to|for|before|instead)[\w:-]*\w`,
    String.raw`(?:${PROGRAM}|(?:make|go)(?= (?:test|build|fmt|check)\b))(?![\w-])(?: ${SUBCOMMAND}){0,2}(?: ${FLAG}){0,3}(?: \.(?= ))?`,
    String.raw`--[a-z][\w-]*`,
    String.raw`@(?:ts-[a-z-]+|[A-Z]\w+)`,
    String.raw`\.?[A-Za-z_][\w.]{0,60}\(\)`,
    String.raw`(?:console|process|os|fmt|time|System)(?:\.[A-Za-z]+){1,2}`,
    String.raw`[\w.*/-]{0,80}[\w*]\.${EXTENSION}`,
    String.raw`\.env(?:\.\w+)?`,
    String.raw`(?:[\w.*-]{1,40}/){1,6}\**(?=[\s,;)]|\.?$|\. )`,
    // In running text, "mock" is the English word.
    ...[...LIBRARIES.keys()].filter((name) => name !== 'mock'),
  ].join('|')})(?![\\w-]|\\.\\w)`,
  'g',
);

/** Product names that look like files. */
const PRODUCT = /^(?:node|next|nuxt|vue|react|three|express|nest|d3)\.js$/i;
const CAPITALISED_TOOL = new RegExp(String.raw`(?<![\w./-])(?:${names('capitalised').join('|')})(?![\w/.-]\w|\w)`, 'g');

export function toPassage(text: string): Passage {
  const terms: string[] = [];
  const hold = (term: string): string => `§${terms.push(term.trim()) - 1}`;
  const masked = text
    .replaceAll('§', '')
    .replace(CODE_SPAN, (_, _fence: string, code: string) => hold(code))
    .replace(/[❌🚫⛔✗✘]/gu, ' ✗ ')
    .replace(/[✅✓✔]/gu, ' ✓ ')
    .replace(/\p{Extended_Pictographic}|\ufe0f|\[[ x]\] /gu, ' ')
    .replaceAll('’', "'")
    .replace(QUOTED_CODE, (whole, inner: string) => (looksLikeCode(inner) ? hold(inner) : whole))
    .replace(CAPITALISED_TOOL, (name) => name.toLowerCase())
    .replace(BARE_CODE, (code) => (PRODUCT.test(code) ? code : hold(code)));
  const prose = masked
    .replace(/\b(?:e\.g\.|eg\.|for example),?/gi, 'such as')
    .replace(/\b(i\.e|etc|vs)\./gi, '$1')
    .replace(/\s*(?:[—–]|\s--?\s)\s*/g, ' — ')
    .replace(/\s*(?:→|->|=>|⇒)\s*/g, ' → ')
    .replace(/\s+/g, ' ');
  const sentences = prose.split(/[.!]+(?:\s+|$)|(?<=\?)\s+/).map((sentence) => sentence.trim());
  return { sentences: sentences.filter(Boolean), terms };
}

function looksLikeCode(text: string): boolean {
  return new RegExp(
    `^[\\w-]*(?:[@./-][\\w@.*/-]+|\\(\\))$|^${PROGRAM}\\b|^co-authored-by|^generated (?:with|by) `,
    'i',
  ).test(text);
}

export function termsIn(text: string, { terms }: Pick<Passage, 'terms'>): string[] {
  return [...text.matchAll(/§(\d+)/g)].flatMap(([, index]) => terms[Number(index)] ?? []);
}

/** `text` with its terms put back, in backticks. */
export function unmask(text: string, { terms }: Pick<Passage, 'terms'>): string {
  return text.replace(/§(\d+)/g, (_, index: string) => `\`${terms[Number(index)]}\``);
}
