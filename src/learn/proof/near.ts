// Lines that hold a draft's words and do not match it. They show an author what a too literal draft passes over.
import { contentOf, triggerKind } from '../../engine/kinds.js';
import type { Content, Scar } from '../../scar/types.js';
import { COMMENT_LINE } from '../../syntax/document.js';
import { literalsOf } from '../../syntax/tree/compile.js';

/** A line with one of a trigger's several words is most often about something else. */
const ENOUGH_WORDS = 2;
const LONGEST_LINE = 400;
/** Any code is full of these, so they never tell a place apart. */
const COMMON = `as async await class const def else err false fn for func function if in is let new nil none not null
  of pub public return self this true try var`.split(/\s+/);
/** Such a line holds the name of whatever the file uses, which says nothing unless the draft is about imports. */
const IMPORT = /^\s*(?:(?:import|from|use|using|require)\s|"[\w./-]+"$)/;
const STRING_OR_COMMENT = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\s(?:\/\/|#) .*/g;
const PROSE = /(?:\b[a-z]+,? ){6}/i;

/** What one trigger looks for. */
export interface Sought {
  /** Each regex is one word, or a choice of words. */
  words: RegExp[];
  /** A file holds all of these, and a line enough of them. */
  telling: RegExp[];
  /** Finds each of those in turn. */
  anyTelling: RegExp;
  /** Lines that the trigger is not about. */
  passed: RegExp[];
  /** Its words are names in code, so they do not count in a string or a comment. */
  isAboutNames: boolean;
}

/** A line ranks higher with more of the words. */
export type NearLine = { line: number; code: string; rank: number };

export function soughtBy(scar: Scar): Sought[] {
  return scar.triggers.flatMap((trigger) => {
    const content = triggerKind(trigger.kind).side === 'after' ? contentOf(trigger) : undefined;
    if (!content) return [];
    const choices = ownLiterals(content).flatMap(toChoices);
    const distinctive = choices.filter((words) => !words.some((word) => COMMON.includes(word.toLowerCase())));
    const [words, telling] = [choices.map(toRegex), (distinctive.length > 0 ? distinctive : choices).map(toRegex)];
    if (distinctive.length === 0 && words.length < ENOUGH_WORDS) return [];
    const written = content.kind === 'code' ? JSON.stringify([content.query.rule, content.query.utils]) : '';
    // A name that the draft calls says more where it is called.
    for (const [, name] of written.matchAll(/(\w+)\(/g)) words.push(new RegExp(`\\b${name}\\w*\\(`));
    const isAboutNames = content.kind === 'code' && !/\\"|'|string|comment/.test(written);
    const skipsComments = content.kind === 'code' ? !written.includes('comment') : content.skip?.includes('comments');
    const isAboutImports = words.some((word) => word.test('import from use using require'));
    const passed = [...(skipsComments ? [COMMENT_LINE] : []), ...(isAboutImports ? [] : [IMPORT])];
    const anyTelling = new RegExp(telling.map(({ source }) => source).join('|'), 'g');
    return { words, telling, anyTelling, passed, isAboutNames };
  });
}

/** Best first, and each text once. `matched` are the numbers of the lines that the draft fires on. */
export function nearLines(sought: readonly Sought[], text: string, matched: ReadonlySet<number>): NearLine[] {
  const possible = sought.filter(({ telling }) => telling.every((word) => word.test(text)));
  if (possible.length === 0) return [];
  const found = new Map<string, NearLine>();
  for (const { line, code } of linesWith(possible, text)) {
    if (code.length > LONGEST_LINE || matched.has(line) || found.has(code)) continue;
    const rank = possible.reduce((best, each) => Math.max(best, rankOf(code, each)), 0);
    found.set(code, { line, code, rank });
  }
  return [...found.values()].filter(({ rank }) => rank > 0).sort((a, b) => b.rank - a.rank);
}

/** In order. One search of the whole text costs far less than one of each line. */
function linesWith(sought: readonly Sought[], text: string): Omit<NearLine, 'rank'>[] {
  const places: number[] = [];
  for (const { anyTelling } of sought) while (anyTelling.test(text)) places.push(anyTelling.lastIndex);
  const lines: Omit<NearLine, 'rank'>[] = [];
  let [line, start, end] = [0, 0, -1];
  for (const at of places.sort((a, b) => a - b)) {
    if (at <= end) continue;
    for (; end < at; line++) {
      start = end + 1;
      end = text.indexOf('\n', start);
      if (end === -1) end = text.length;
    }
    lines.push({ line, code: text.slice(start, end) });
  }
  return lines;
}

function rankOf(line: string, { words, telling, passed, isAboutNames }: Sought): number {
  if (!telling.some((word) => word.test(line)) || passed.some((kind) => kind.test(line))) return 0;
  const code = isAboutNames ? line.replace(STRING_OR_COMMENT, '""') : line;
  const held = (all: readonly RegExp[]): number => all.filter((word) => word.test(code)).length;
  const isNear = held(telling) >= Math.min(ENOUGH_WORDS, telling.length) && !(isAboutNames && PROSE.test(code));
  return isNear ? held(words) : 0;
}

/** Of each list, a match holds one. The words of its surroundings stand on other lines. */
function ownLiterals(content: Content): string[][] {
  if (content.kind === 'text') return [content.pattern.literals, ...content.pattern.alsoHolds.map((each) => [each])];
  return literalsOf(content.query.rule, ['has']);
}

/** The punctuation, the spacing and the letter case are what a too literal draft gets wrong, so only words count. */
function toChoices(literals: readonly string[]): string[][] {
  const words = literals.map((literal) => literal.match(/[\p{L}_][\p{L}\d_]+/gu) ?? []);
  if (words.length === 0 || words.some((list) => list.length === 0)) return [];
  if (words.length === 1) return words.flat().map((word) => [word]);
  return [words.map((list) => list.reduce((longest, word) => (word.length > longest.length ? word : longest)))];
}

/** `read` is in `reads`, `readSync` and `READ_ALL`, and not in `ready`. */
function toRegex(words: readonly string[]): RegExp {
  const inAnyCase = (word: string): string => word.replace(/[a-z]/gi, (c) => `[${c.toLowerCase()}${c.toUpperCase()}]`);
  const whole = (word: string): string => inAnyCase(word) + (word.endsWith('_') ? '' : 's?(?![a-z])');
  return new RegExp(`(?<!\\w)(?:${words.map(whole).join('|')})`);
}
