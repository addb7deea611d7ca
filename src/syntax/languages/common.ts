// What many languages have in common.
import type { Rule } from '../tree/query.js';
import type { CommentMarks, Language, Parser, PatternReading } from './language.js';

export const SLASHES: CommentMarks = { line: ['//'], block: ['/*', '*/'] };
export const HASH: CommentMarks = { line: ['#'] };

export const KEY_AND_VALUE = /^[\w$'"]+\??\s*:/;
export const CATCH_CLAUSE = /^(?:catch|finally)\b/;

/** A language of which scars knows only the basics. */
export function basic(facts: Pick<Language, 'extensions' | 'comments' | 'parser'> & Partial<Language>): Language {
  return {
    aliases: [],
    isCode: true,
    testNames: [],
    splitsAtBlankLines: false,
    patterns: plainPatterns,
    dialect: () => undefined,
    constructs: () => undefined,
    ...facts,
  };
}

export function optional(version: string, mark: string, symbol?: string): Parser {
  return { from: 'optional', version, mark, symbol };
}

export function plainPatterns(): PatternReading {
  return {
    places: [{ around: '…' }, { around: '…;' }, { around: 'a { … }' }],
    hasTwoQuotes: false,
    hasOptionalSemicolons: false,
  };
}

export function anyKind(...kinds: string[]): Rule {
  return { any: kinds.map((kind) => ({ kind })) };
}

/** A test for the words of `list`, which are parted by white space. */
export function isOneOf(list: string): (name: string) => boolean {
  const words = new Set(list.trim().split(/\s+/));
  return (name) => words.has(name);
}

/** The words of an import, without the module that they come from. */
export function importedWords(statement: string): string[] {
  return statement.replace(/^from\s+\S+|["'].*["']/g, '').match(/[\w$]+/g) ?? [];
}
