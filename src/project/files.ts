// Reading, and the writes to scars' own state. Users' files are written by user-files.ts.
import fs from 'node:fs';
import type { FileText } from '../engine/events.js';
import { codeOf, ScarsError } from '../errors.js';
import { describeSize, LIMITS } from '../limits.js';
import { decodeText } from '../syntax/encoding.js';
import { basename, dirname, join, toPosix } from '../syntax/paths.js';
import { normalizeText } from '../syntax/text.js';

const LINE_FEED = 0x0a;

/** Resolves links in as much of `path` as exists. */
export function realPath(path: string): string {
  try {
    return toPosix(fs.realpathSync.native(path));
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}

export function statOf(path: string): fs.Stats | undefined {
  try {
    return fs.statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Changes when the file is replaced or written. Empty when there is none. */
export function stampOf(file: string): string {
  const stats = statOf(file);
  return stats ? `${stats.dev} ${stats.ino} ${stats.ctimeMs}` : '';
}

export function isMissing(error: unknown): boolean {
  return codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR';
}

/**
 * A file's normalized text; `null` when it does not exist; `undefined` when it is binary or no regular file.
 * It throws a `ScarsError` when the file is too large or may not be read.
 */
export function readText(file: string, maxBytes: number = LIMITS.fileBytes): FileText {
  let bytes: Buffer;
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (!stats) return null;
    // Opening a pipe or a device could wait for ever.
    if (!stats.isFile()) return undefined;
    if (stats.size > maxBytes) throw new ScarsError(`${file} is larger than the limit of ${describeSize(maxBytes)}.`);
    bytes = fs.readFileSync(file);
  } catch (error) {
    if (error instanceof ScarsError) throw error;
    if (isMissing(error)) return null;
    throw new ScarsError(`${file} cannot be read (${codeOf(error)}).`, 'Check its permissions.');
  }
  const text = decodeText(bytes);
  return text === undefined ? undefined : normalizeText(text);
}

/** As `readText`, with every failure as unknown. */
export function tryReadText(file: string): FileText {
  try {
    return readText(file);
  } catch {
    return undefined;
  }
}

/** State that scars wrote itself. Missing or damaged state reads as undefined, and is rebuilt. */
export function readState<State>(file: string): State | undefined {
  try {
    return (JSON.parse(fs.readFileSync(file, 'utf8')) as State | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Replaces a state file in one step, so that a parallel reader sees the old or the new. `flush` waits for the disk. */
export function writeState(file: string, data: string | Uint8Array, { flush = false } = {}): void {
  const temporary = `${file}.${process.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  try {
    inFolder(file, () => fs.writeFileSync(temporary, data, { mode: 0o600, flush }));
    fs.renameSync(temporary, file);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw error;
  }
}

/**
 * Appends records as JSON lines in one write, which parallel writers cannot interleave. The write begins with
 * a line feed when the file does not end in one, so that a torn record never swallows the next.
 */
export function appendRecords(file: string, records: readonly object[]): void {
  if (records.length === 0) return;
  const descriptor = inFolder(file, () => fs.openSync(file, 'a+', 0o600));
  try {
    const { size } = fs.fstatSync(descriptor);
    const last = Uint8Array.of(LINE_FEED);
    if (size > 0) fs.readSync(descriptor, last, 0, 1, size - 1);
    const lines = records.map((record) => `${JSON.stringify(record)}\n`).join('');
    fs.writeFileSync(descriptor, last[0] === LINE_FEED ? lines : `\n${lines}`);
  } finally {
    fs.closeSync(descriptor);
  }
}

function inFolder<Result>(file: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
    fs.mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    return write();
  }
}
