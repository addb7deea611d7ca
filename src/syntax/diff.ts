import { parsePatch } from 'diff';
import { messageOf, ScarsError } from '../errors.js';
import { repairDiff } from './diff-repair.js';

/** One file of a unified diff. Each side holds only the hunks' lines, and is null when the file is not there. */
export interface DiffFile {
  path: string;
  from?: string;
  before: string | null;
  after: string | null;
  /** For each line of `after`, its number in the real file. */
  afterLines: number[];
  beforeLines: number[];
}

/** It throws a `ScarsError` on a damaged hunk. Text that holds no diff gives an empty list. */
export function parseDiff(text: string): DiffFile[] {
  const repaired = repairDiff(text);
  let patches: ReturnType<typeof parsePatch>;
  try {
    patches = parsePatch(repaired);
  } catch (error) {
    throw new ScarsError(`The diff is damaged: ${messageOf(error)}.`, 'Make it again with `git diff`.');
  }
  return patches.flatMap(({ oldFileName, newFileName, hunks }) => {
    const [from, to] = [oldFileName, newFileName].map((name) =>
      !name || name === '/dev/null' ? undefined : name.replace(/^[abciwo]\//, ''),
    );
    const path = to ?? from;
    if (path === undefined) return [];
    const sides = diffSides(hunks.flatMap((hunk) => hunk.lines));
    const numbered = (lines: string[], start: number, skipped: RegExp): number[] =>
      lines.filter((line) => !skipped.test(line)).map((_, index) => start + index);
    return {
      path,
      ...(from && from !== path ? { from } : {}),
      before: from ? sides.before : null,
      after: to ? sides.after : null,
      beforeLines: hunks.flatMap(({ lines, oldStart }) => numbered(lines, oldStart, /^[+\\]/)),
      afterLines: hunks.flatMap(({ lines, newStart }) => numbered(lines, newStart, /^[-\\]/)),
    };
  });
}

/** Both sides in full, when `text` is the file as it is after the diff or before it. */
export function wholeSides(file: DiffFile, text: string): { before: string; after: string } | undefined {
  const before = { part: file.before ?? '', numbers: file.beforeLines };
  const after = { part: file.after ?? '', numbers: file.afterLines };
  const earlier = exchanged(text, after, before);
  if (earlier !== undefined) return { before: earlier, after: text };
  const later = exchanged(text, before, after);
  return later === undefined ? undefined : { before: text, after: later };
}

type Side = { part: string; numbers: number[] };

/** `text` with the lines of `own` taken out and those of `other` put in. Undefined when it does not hold `own`. */
function exchanged(text: string, own: Side, other: Side): string | undefined {
  const numbered = ({ part, numbers }: Side): Map<number, string> => {
    const lines = part.split('\n');
    return new Map(numbers.map((number, index) => [number, lines[index] ?? '']));
  };
  const [taken, given, lines] = [numbered(own), numbered(other), text.split('\n')];
  // A side without lines would fit any file.
  if (taken.size === 0 || [...taken].some(([number, line]) => lines[number - 1]?.trimEnd() !== line.trimEnd()))
    return undefined;
  const rest = lines.filter((_, index) => !taken.has(index + 1));
  const length = rest.length + given.size;
  if (other.numbers.some((number) => number < 1 || number > length)) return undefined;
  let next = 0;
  return Array.from({ length }, (_, index) => given.get(index + 1) ?? rest[next++]).join('\n');
}

/** The two texts that lines marked with `+`, `-` or a space describe. */
export function diffSides(lines: readonly string[]): { before: string; after: string } {
  const without = (mark: string): string =>
    lines
      .filter((line) => !line.startsWith(mark) && !line.startsWith('\\'))
      .map((line) => `${line.replace(/^[-+ ]/, '')}\n`)
      .join('');
  return { before: without('+'), after: without('-') };
}
