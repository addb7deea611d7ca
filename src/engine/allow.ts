import type { Document, Match } from '../syntax/document.js';

const ALLOW = /scars-allow:[ \t]*([\w.-]+(?:[ \t]*,[ \t]*[\w.-]+)*)(.*)/i;
const COMMENT_OPENING = /\/\/|\/\*|#|--|^\s*[*;%]/;
const STRING = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g;
const COMMENT_LINE = /^\s*(?:\/\/|\{?\/?\*|#|--|<!--|;|%)/;

/** Few texts do, and the rest spare the hook compiling a regex. */
function mentionsAllow(text: string): boolean {
  return text.toLowerCase().includes('scars-allow');
}

/** Whether a line holds the comment `scars-allow: <id> <reason>`. Without a reason it silences nothing. */
function allowsScar(line: string, id: string): boolean {
  const match = mentionsAllow(line) && ALLOW.exec(line);
  if (!match) return false;
  const [, ids = '', reason = ''] = match;
  const opensComment = COMMENT_OPENING.test(
    line
      .slice(0, match.index)
      .replace(STRING, '')
      .replace(/["'`].*/, ''),
  );
  return (
    opensComment &&
    /[\p{L}\p{N}]/u.test(reason) &&
    ids.split(',').some((named) => named.trim().toLowerCase() === id.toLowerCase())
  );
}

export function countAllows(text: string | null | undefined, id: string): number {
  return text && mentionsAllow(text) ? text.split('\n').filter((line) => allowsScar(line, id)).length : 0;
}

/** A comment above counts only on a line of its own: after code, it belongs to that code. */
export function isAllowed(document: Document, match: Match, id: string): boolean {
  const above = document.lineText(match.line - 1);
  const lines = [
    document.lineText(match.line),
    document.lineText(match.endLine),
    COMMENT_LINE.test(above) ? above : '',
  ];
  return lines.some((line) => allowsScar(line, id));
}
