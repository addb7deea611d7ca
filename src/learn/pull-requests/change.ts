// The code before and after a comment on the diff.
import { diffArrays } from 'diff';
import type { Comment } from '../../project/github/pull-requests.js';
import { diffSides } from '../../syntax/diff.js';
import { normalizeText } from '../../syntax/text.js';

export interface Sides {
  before: string;
  after: string;
}

export interface Versions {
  /** The file as the reviewer saw it, and as the pull request has it now. Either may be gone. */
  seen: string | undefined;
  head: string | undefined;
}

/** Lines, counted from 0, with `end` left out. */
interface Span {
  start: number;
  end: number;
}

/** Past this many changed lines the file was rewritten, and the diff is given up. */
const MOST_EDITS = 2000;

/** Undefined for a comment on a whole file or on deleted text. */
export function spanOf({ side, subject_type, original_line, original_start_line }: Comment): Span | undefined {
  if (!original_line || side === 'LEFT' || subject_type === 'file') return undefined;
  return { start: Math.min(original_start_line ?? original_line, original_line) - 1, end: original_line };
}

/** The lines that the comment is on. Without the file, they are the last lines of the comment's piece of diff. */
export function commentedLines({ diff_hunk }: Comment, { start, end }: Span, { seen }: Versions): string[] {
  if (seen !== undefined) return seen.split('\n').slice(start, end);
  const { after } = diffSides(normalizeText(diff_hunk).replace(/\n$/, '').split('\n').slice(1));
  return after
    .split('\n')
    .slice(0, -1)
    .slice(start - end);
}

/** The code without and with a suggestion: in the file as the reviewer saw it, else as it is now, else alone. */
export function suggested(suggestion: string, old: readonly string[], span: Span, { seen, head }: Versions): Sides {
  const lines = suggestion === '' ? [] : suggestion.split('\n');
  const inFile = (text: string, start: number, length: number): Sides => ({
    before: text
      .split('\n')
      .toSpliced(start, length, ...old)
      .join('\n'),
    after: text
      .split('\n')
      .toSpliced(start, length, ...lines)
      .join('\n'),
  });
  if (seen !== undefined) return inFile(seen, span.start, old.length);
  for (const part of [lines, old]) {
    const start = head === undefined ? -1 : indexOfLines(head, part);
    if (head !== undefined && start !== -1) return inFile(head, start, part.length);
  }
  const indent = /^\s*/.exec(old[0] ?? '')?.[0] ?? '';
  const piece = (part: readonly string[]): string => part.map((line) => `${line.replace(indent, '')}\n`).join('');
  return { before: piece(old), after: piece(lines) };
}

/** The file before and after the author's answer. Only the edits that touch the commented lines count. */
export function followed(span: Span, { seen, head }: Versions): Sides | undefined {
  if (seen === undefined || head === undefined) return undefined;
  const lines = seen.split('\n');
  const edits: (Span & { added: string[] })[] = [];
  let at = 0;
  for (const { added, removed, value } of diffArrays(lines, head.split('\n'), { maxEditLength: MOST_EDITS }) ?? []) {
    const last = edits.at(-1);
    if (removed) edits.push({ start: at, end: at + value.length, added: [] });
    else if (added && last?.end === at) last.added = value;
    else if (added) edits.push({ start: at, end: at, added: value });
    if (!added) at += value.length;
  }
  const touching = edits.filter(({ start, end }) =>
    start === end ? start >= span.start && start <= span.end : start < span.end && end > span.start,
  );
  if (touching.length === 0) return undefined;
  const after = touching.reduceRight(
    (rest, { start, end, added }) => rest.toSpliced(start, end - start, ...added),
    lines,
  );
  return { before: seen, after: after.join('\n') };
}

export function indexOfLines(text: string, part: readonly string[]): number {
  const lines = text.split('\n');
  return part.length === 0 ? -1 : lines.findIndex((_, at) => part.every((line, next) => lines[at + next] === line));
}
