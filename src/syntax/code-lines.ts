import { countLines } from './text.js';

const DOCSTRING = /^[ \t]*r?("""|''')[\s\S]*?\1/gm;
const BLANK_OR_COMMENT = /^\s*(?:$|\/\/|\/\*|\*(?:[\s/]|$)|#(?:\s|$))/;

/** Whether `code` has more than `limit` lines that are not blank, a comment or a docstring. */
export function hasMoreCodeLines(code: string, limit: number): boolean {
  if (countLines(code) <= limit) return false;
  const lines = code.replace(DOCSTRING, '').split('\n');
  return lines.filter((line) => !BLANK_OR_COMMENT.test(line)).length > limit;
}
