import type { ChangeEvent } from '../../engine/events.js';

/** What stays of the unchanged text on each side, at least. */
const MARGIN = 200;
const STRIDES = [4096, 256];
const DECLARATION_START = /^(?!(?:else|elif|except|finally|catch)\b)[\w@#/]/;
const QUOTE_MARKS = ['`', '"""', "'''"];

/** The change without the top-level declarations before its first difference and after its last. */
export function spanOf(change: ChangeEvent): ChangeEvent {
  const { before, after } = change;
  if (!before || !after) return change;
  const most = Math.min(before.length, after.length);
  const head = sharedLength(most, (from, to) => before.slice(from, to) === after.slice(from, to));
  const fromEnd = (text: string, from: number, to: number): string => text.slice(text.length - to, text.length - from);
  const tail = sharedLength(most - head, (from, to) => fromEnd(before, from, to) === fromEnd(after, from, to));
  const start = boundaryBefore(after, head - MARGIN);
  const rest = after.length - boundaryAfter(after, after.length - tail + MARGIN);
  const cut = (text: string): string => text.slice(start, text.length - rest);
  return { ...change, before: cut(before), after: cut(after), partial: true };
}

/** The next blank line from `from` on that a statement at `indent` follows, or else the text's end. */
export function boundaryAfter(text: string, from: number, indent = ''): number {
  for (let at = text.indexOf('\n\n', from); at !== -1; at = text.indexOf('\n\n', at + 1))
    if (isBoundary(text, at, indent)) return at;
  return text.length;
}

/** False when the text may end inside a string or a comment. */
export function isClosed(text: string): boolean {
  return QUOTE_MARKS.every((mark) => count(text, mark) % 2 === 0) && count(text, '/*') <= count(text, '*/');
}

function boundaryBefore(text: string, from: number): number {
  for (let at = text.lastIndexOf('\n\n', from); at > 0; at = text.lastIndexOf('\n\n', at - 1))
    if (isBoundary(text, at, '')) return at;
  return 0;
}

function isBoundary(text: string, at: number, indent: string): boolean {
  const start = at + 2 + indent.length;
  return (
    text.charCodeAt(start) > 32 &&
    text.startsWith(indent, at + 2) &&
    DECLARATION_START.test(text.slice(start, start + 8))
  );
}

/** Rounded down, since comparing whole stretches is many times faster than comparing letters. */
function sharedLength(most: number, isSame: (from: number, to: number) => boolean): number {
  let length = 0;
  for (const stride of STRIDES) while (length + stride <= most && isSame(length, length + stride)) length += stride;
  return length;
}

function count(text: string, mark: string): number {
  let found = 0;
  for (let at = text.indexOf(mark); at !== -1; at = text.indexOf(mark, at + mark.length)) found++;
  return found;
}
