// A log is its active file and the sealed segments before it. Sealing is a rename, so parallel writers lose nothing.
import fs from 'node:fs';
import { codeOf, ScarsError } from '../../errors.js';
import { isMissing } from '../../project/files.js';
import { uniqueId } from '../../project/journal.js';
import { basename, dirname, join } from '../../syntax/paths.js';

const CHUNK_BYTES = 1 << 20;
/** No record of ours is near this long. */
const LONGEST_LINE = 4 * CHUNK_BYTES;
const LINE_FEED = 0x0a;
/** A log is UTF-8, since the hook appends to it. This drops the mark that an editor may have put at its start. */
const decoder = new TextDecoder();

/** The active file becomes a sealed segment at this size. */
export const SEAL_BYTES = 2 << 20;

export function sizeOf(file: string): number {
  return fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}

export function sealIfLarge(active: string): void {
  if (sizeOf(active) >= SEAL_BYTES)
    fs.renameSync(active, active.replace(/\.jsonl$/, `.${Date.now()}-${uniqueId()}.jsonl`));
}

/** Newest first. */
export function sealedSegments(active: string): string[] {
  const stem = basename(active).replace(/jsonl$/, '');
  try {
    const names = fs.readdirSync(dirname(active)).filter((name) => name.startsWith(stem) && sealedAt(name) > 0);
    return names
      .sort()
      .reverse()
      .map((name) => join(dirname(active), name));
  } catch (error) {
    if (isMissing(error)) return [];
    throw unreadable(dirname(active), codeOf(error));
  }
}

export function sealedAt(segment: string): number {
  return Number(/\.(\d+)-\w+\.jsonl$/.exec(segment)?.[1] ?? 0);
}

/** Each line that is not empty, the last first. A file that does not exist has none. */
export function* linesBackwards(file: string): Generator<string> {
  let descriptor: number;
  try {
    descriptor = fs.openSync(file, 'r');
  } catch (error) {
    if (isMissing(error)) return;
    throw unreadable(file, codeOf(error));
  }
  try {
    if (!fs.fstatSync(descriptor).isFile()) throw unreadable(file, 'it is no file');
    let carried = Buffer.alloc(0);
    for (let end = fs.fstatSync(descriptor).size; end > 0; end -= CHUNK_BYTES) {
      const start = Math.max(0, end - CHUNK_BYTES);
      const bytes = Buffer.allocUnsafe(end - start + carried.length);
      fs.readSync(descriptor, bytes, 0, end - start, start);
      carried.copy(bytes, end - start);
      // The chunk's first line may have begun in the one before.
      const cut = start === 0 ? 0 : bytes.indexOf(LINE_FEED) + 1 || bytes.length;
      carried = bytes.subarray(0, Math.min(cut, LONGEST_LINE));
      const lines = decoder.decode(bytes.subarray(cut)).split('\n');
      for (let index = lines.length - 1; index >= 0; index--) {
        const line = lines[index] as string;
        // What CRLF leaves of an empty line is one character.
        if (line.length > 1) yield line;
      }
    }
  } finally {
    fs.closeSync(descriptor);
  }
}

function unreadable(path: string, cause: string | undefined): ScarsError {
  return new ScarsError(`The log ${path} cannot be read (${cause}).`, 'Check its permissions, or move it away.');
}

export function parseLine(line: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(line);
    return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}
