import type { ChangeEvent } from '../../engine/events.js';
import { cancel } from '../../engine/novelty.js';
import { factsOf, languageOf } from '../../syntax/languages/index.js';
import { isNotebook } from '../../syntax/notebook.js';
import { type CodeQuery, mayHold } from '../../syntax/tree/query.js';
import { boundaryAfter, isClosed } from './span.js';

interface Piece {
  text: string;
  /** It holds the head or the closing brace of a class. */
  isEdge: boolean;
}

/** How many containers deep a declaration is split into its members. */
const MOST_DEPTH = 3;
/** A shorter declaration is not worth splitting, and a longer one shows within this length what it is. */
const HEAD_CHARS = 1500;
const CLASS = String.raw`(?:\w+ |pub\(\w+\) ){0,4}(?:class|impl|trait|interface|namespace|mod)\b`;
const TEST_SUITE = String.raw`(?:\w+\.)?(?:describe|suite)\b`;
/** The line that opens a container. It captures that line's indentation, and that of the first member. */
const CONTAINER = new RegExp(String.raw`^([ \t]*)(?:${CLASS}|${TEST_SUITE}).*[{:]\n(?:[ \t]*\n)*([ \t]+)`, 'm');

/**
 * The declarations that a change touched and that a query could match, in a form that parses as they do in the file.
 * `span` is the change's own. Undefined when no such excerpt can be cut.
 */
export function excerptOf(
  change: ChangeEvent,
  span: ChangeEvent,
  queries: readonly CodeQuery[],
): ChangeEvent | undefined {
  if (!factsOf(languageOf(change.path)).splitsAtBlankLines || isNotebook(change.path)) return undefined;
  const nothing = { ...change, before: change.before && '', after: change.after && '' };
  const live = queries.filter((query) => mayHold(query, span.after ?? '') || mayHold(query, span.before ?? ''));
  if (live.length === 0) return nothing;
  // A span that begins or ends inside a string would parse as something else.
  const { before, after } = isClosed(span.after ?? '') && isClosed(span.before ?? '') ? span : change;
  const [old, current] = [piecesOf(before ?? ''), piecesOf(after ?? '')];
  const changed = cancel(old, current, ({ text }) => text).flat();
  const wanted = new Set(changed.filter(({ text }) => live.some((query) => mayHold(query, text))));
  if (wanted.size === 0) return nothing;
  const join = (pieces: Piece[]): string =>
    pieces.flatMap((piece) => (wanted.has(piece) || piece.isEdge || !isClosed(piece.text) ? piece.text : [])).join('');
  return { ...change, before: before && join(old), after: after && join(current), partial: true };
}

/** Both texts with blank lines in place of the declarations that they share, other than those that `kept` matches. */
export function withoutShared(path: string, texts: [string, string], kept: RegExp): string[] {
  if (!factsOf(languageOf(path)).splitsAtBlankLines) return texts;
  const sides = texts.map((text) => piecesOf(text));
  const sets = sides.map((pieces) => new Set(pieces.map(({ text }) => text)));
  const isShared = ({ text, isEdge }: Piece): boolean =>
    !isEdge && sets.every((set) => set.has(text)) && !kept.test(text) && isClosed(text);
  const write = (piece: Piece): string => (isShared(piece) ? piece.text.replace(/[^\n]+/g, '') : piece.text);
  return sides.map((pieces) => pieces.map(write).join(''));
}

/** Splits at each blank line that a statement at `indent` follows. A class is split into its members. */
function piecesOf(whole: string, indent = '', depth = 0): Piece[] {
  const pieces: Piece[] = [];
  for (let start = 0; start < whole.length; ) {
    const end = boundaryAfter(whole, start + 1, indent);
    const text = whole.slice(start, end);
    const isHead = depth > 0 && start === 0;
    const inner = isHead || depth === MOST_DEPTH ? undefined : memberIndent(text, indent);
    if (inner) pieces.push(...piecesOf(text, inner, depth + 1));
    else
      pieces.push({
        text,
        isEdge: isHead || (depth > 0 && end === whole.length && /[});]$/.test(text.trimEnd().slice(-1))),
      });
    start = end;
  }
  return pieces;
}

function memberIndent(text: string, indent: string): string | undefined {
  const [, outer, inner = ''] = (text.length > HEAD_CHARS && CONTAINER.exec(text.slice(0, HEAD_CHARS))) || [];
  return outer === indent && inner.length > indent.length ? inner : undefined;
}
