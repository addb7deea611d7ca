import { countLines } from './text.js';

const DOCSTRING = /^[ \t]*r?("""|''')[\s\S]*?\1/gm;
const LONG_STRING = /("""|'''|`)[\s\S]*?\1/g;
const BLANK_OR_COMMENT = /^(?:$|\/\/|\/\*|\*(?:[\s/]|$)|#(?:\s|$))/;
const BRACKETS_OR_MARKUP = /^(?:[()[\]{},;/>]+$|<[A-Za-z/>]|[\w-]+=[{"].*[^,;]$)/;

/**
 * Whether `code` has more than `limit` lines that a reader must follow. Blank lines, comments, docstrings, markup and
 * inner lines that only close brackets are not among them, and a string is one line.
 */
export function hasMoreCodeLines(code: string, limit: number): boolean {
  if (countLines(code) <= limit) return false;
  const lines = code
    .replace(DOCSTRING, '')
    .split('\n')
    .filter((line) => !BLANK_OR_COMMENT.test(line.trim()))
    .join('\n')
    .replace(LONG_STRING, '""')
    .split('\n');
  return (
    lines.filter((line, index) => index === lines.length - 1 || !BRACKETS_OR_MARKUP.test(line.trim())).length > limit
  );
}
