import type { CommentMarks } from './languages/language.js';
import { countLines } from './text.js';

const DOCSTRING = /^[ \t]*r?("""|''')[\s\S]*?\1/gm;
const LONG_STRING = /("""|'''|`)[\s\S]*?\1/g;
/** The middle or the end of a comment in the style of C. */
const STARRED = /^\*(?:[\s/]|$)/;
const BRACKETS_OR_MARKUP = /^(?:[()[\]{},;/>]+$|<[A-Za-z/>]|[\w-]+=[{"].*[^,;]$)/;

/**
 * Whether `code` has more than `limit` lines that a reader must follow. Blank lines, comments, docstrings, markup and
 * inner lines that only close brackets are not among them, and a string is one line.
 */
export function hasMoreCodeLines(code: string, limit: number, comments: CommentMarks): boolean {
  if (countLines(code) <= limit) return false;
  const lines = code
    .replace(DOCSTRING, '')
    .split('\n')
    .filter((line) => !isBlankOrComment(line.trim(), comments))
    .join('\n')
    .replace(LONG_STRING, '""')
    .split('\n');
  return (
    lines.filter((line, index) => index === lines.length - 1 || !BRACKETS_OR_MARKUP.test(line.trim())).length > limit
  );
}

function isBlankOrComment(text: string, { line, block }: CommentMarks): boolean {
  if (text === '' || line.some((mark) => text.startsWith(mark))) return true;
  return block !== undefined && (text.startsWith(block[0]) || STARRED.test(text));
}
