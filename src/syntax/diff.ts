import { parsePatch } from 'diff';
import { messageOf, ScarsError } from '../errors.js';
import { normalizeText } from './text.js';

/** One file of a unified diff. Each side holds only the hunks' lines, and is null when the file is not there. */
export interface DiffFile {
  path: string;
  from?: string;
  before: string | null;
  after: string | null;
  /** For each line of `after`, its number in the real file. */
  afterLines: number[];
}

/** It throws a `ScarsError` on a damaged hunk. Text that holds no diff gives an empty list. */
export function parseDiff(text: string): DiffFile[] {
  let patches: ReturnType<typeof parsePatch>;
  try {
    patches = parsePatch(normalizeText(text));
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
    const afterLines = hunks.flatMap(({ newStart, lines }) =>
      lines.filter((line) => !/^[-\\]/.test(line)).map((_, index) => newStart + index),
    );
    return {
      path,
      ...(from && from !== path ? { from } : {}),
      before: from ? sides.before : null,
      after: to ? sides.after : null,
      afterLines,
    };
  });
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
