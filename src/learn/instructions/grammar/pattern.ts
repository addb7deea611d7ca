import { phraseList } from '../lists.js';

/** A term, which the ASCII bundles hold as an escape; or else an escape or a character class. */
const TOKEN = /(§|\\u00a7)|\\.|\[(?:\\.|[^\]\\])*\]/g;

/**
 * A case-insensitive regex written over several lines. A line break and the indentation after it are dropped, and an
 * embedded regex is a group. `§` stands for any one term of the sentence.
 */
export function re(strings: { raw: readonly string[] }, ...parts: (RegExp | string)[]): RegExp {
  const literal = strings.raw.map((text) =>
    text.replace(/\n\s*/g, '').replace(TOKEN, (token, term) => (term ? '(?:§\\d+)' : token)),
  );
  const groups = parts.map((part) => `(?:${typeof part === 'string' ? part : part.source})`);
  return new RegExp(String.raw({ raw: literal }, ...groups), 'i');
}

/** Any entry of a list in `idioms/words/phrases.yml`. */
export function phrases(list: string): RegExp {
  return either(phraseList(list));
}

export function either(entries: readonly string[]): RegExp {
  return re({ raw: [entries.length > 0 ? entries.join('|') : '(?!)'] });
}

/** Reads a text from left to right. */
export class Cursor {
  constructor(public rest: string) {}

  /** Moves past `pattern`, which starts with `^`, and the spaces after it. */
  take(pattern: RegExp): RegExpExecArray | undefined {
    const match = pattern.exec(this.rest);
    if (match) this.rest = this.rest.slice(match[0].length).trimStart();
    return match ?? undefined;
  }
}
