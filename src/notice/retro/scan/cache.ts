import fs from 'node:fs';
import { parseObject } from '../../../hosts/transcripts/json.js';
import { readLines } from '../../../hosts/transcripts/lines.js';
import type { Transcript } from '../../../hosts/transcripts/types.js';
import { BUILD } from '../../../package.js';
import { writeState } from '../../../project/files.js';
import { DAY_MS } from '../../../syntax/dates.js';
import { dirname } from '../../../syntax/paths.js';
import { fingerprint } from '../../../syntax/text.js';
import type { Digest } from './moments.js';

/** Digests hold quotes, so they should not long outlive the transcripts that hosts delete. */
const UNUSED_MS = 30 * DAY_MS;
/** The file is rewritten when replaced lines take more than this share of it. */
const MOST_WASTE = 0.25;
/** A line's head: which transcript, what the digest was made from, and when. */
const HEAD = /^(\w{14}) (\w{14}) (\d{13}) /;
const HEAD_BYTES = 44;

interface Slot {
  head: string;
  stamp: string;
  written: number;
  offset: number;
  length: number;
}

/**
 * Each transcript's digest, as a line of one file that only grows: creating a file for each is slow.
 * A cache that is damaged, or cannot be read or written, costs time and nothing else.
 */
export class DigestCache {
  private readonly descriptor: number | undefined;
  private readonly slots: Map<string, Slot>;

  /** `settings` is whatever else a digest depends on. */
  constructor(
    file: string,
    private readonly settings: string,
  ) {
    this.slots = quietly(() => compactAndIndex(file)) ?? new Map();
    this.descriptor = quietly(() => {
      fs.mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      return fs.openSync(file, 'a+', 0o600);
    });
  }

  has(transcript: Transcript): boolean {
    return this.slots.get(sourceOf(transcript))?.stamp === this.stampOf(transcript);
  }

  /** For a transcript that the cache `has`. Undefined when its line is damaged, or another run has moved it. */
  load(transcript: Transcript): Digest | undefined {
    const slot = this.slots.get(sourceOf(transcript));
    if (!slot) return undefined;
    const line = Buffer.allocUnsafe(slot.length);
    const size = quietly(() => fs.readSync(this.descriptor ?? -1, line, 0, slot.length, slot.offset));
    if (size !== slot.length || line.toString('latin1', 0, HEAD_BYTES) !== slot.head) return undefined;
    const digest = parseObject(line.toString('utf8', HEAD_BYTES));
    return Array.isArray(digest?.sessions) ? (digest as unknown as Digest) : undefined;
  }

  store(transcript: Transcript, digest: string): void {
    const line = `\n${sourceOf(transcript)} ${this.stampOf(transcript)} ${Date.now()} ${digest}`;
    quietly(() => fs.writeSync(this.descriptor ?? -1, line));
  }

  close(): void {
    if (this.descriptor !== undefined) fs.closeSync(this.descriptor);
  }

  private stampOf({ cwd, version }: Transcript): string {
    return fingerprint(`${BUILD}\0${this.settings}\0${cwd}\0${version}`);
  }
}

function sourceOf({ host, file, session }: Transcript): string {
  return fingerprint(`${host}\0${file}\0${session}`);
}

/** The last line for each transcript. */
function indexOf(file: string): Map<string, Slot> {
  const slots = new Map<string, Slot>();
  let offset = 0;
  for (const line of readLines(file, { badLines: 0 })) {
    const [head, source, stamp = '', written] = HEAD.exec(line.toString('latin1', 0, HEAD_BYTES)) ?? [];
    if (head && source) slots.set(source, { head, stamp, written: Number(written), offset, length: line.length });
    offset += line.length + 1;
  }
  return slots;
}

/** Rewrites the file without its old and replaced lines, if it has many, and returns its index. */
function compactAndIndex(file: string): Map<string, Slot> {
  const slots = indexOf(file);
  const kept = [...slots.values()].filter(({ written }) => written > Date.now() - UNUSED_MS);
  const bytes = kept.reduce((sum, { length }) => sum + length + 1, 0);
  if (kept.length === slots.size && bytes >= fs.statSync(file).size * (1 - MOST_WASTE)) return slots;
  const old = fs.readFileSync(file);
  writeState(
    file,
    Buffer.concat(kept.flatMap(({ offset, length }) => [Buffer.from('\n'), old.subarray(offset, offset + length)])),
  );
  return indexOf(file);
}

function quietly<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
