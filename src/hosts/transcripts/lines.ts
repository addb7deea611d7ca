// Lines are split by hand: `readline` is less than half as fast, and also breaks lines at U+2028.
import { LIMITS } from '../../limits.js';
import type { Fields } from '../payload.js';
import { readChunks } from './chunks.js';
import { parseObject } from './json.js';
import type { TranscriptDamage } from './types.js';

const LINE_FEED = 0x0a;
const RECORD_START = /\{"(?:parentUuid|type|timestamp|role|id)":/g;
/** Each try parses the rest of the line, so a line of nested objects must not be tried at every one. */
const SALVAGE_TRIES = 12;
/** Past this, a line's buffer stops doubling, and grows to the limit at once. */
const LONG_LINE_BYTES = 4 * 2 ** 20;

/** Each line's bytes, valid only until the next is asked for. A line past the limit is counted and never held. */
export function* readLines(file: string, damage: TranscriptDamage): Generator<Buffer> {
  const limit = LIMITS.transcriptLineBytes;
  let held = Buffer.alloc(0);
  let heldBytes = 0;
  const hold = (part: Buffer): void => {
    const needed = heldBytes + part.length;
    if (needed > held.length && needed <= limit) {
      // A long line gets all its room at once: pages that are never written cost nothing, and copies do.
      const larger = Buffer.allocUnsafe(needed > LONG_LINE_BYTES ? limit : needed * 2);
      held.copy(larger, 0, 0, heldBytes);
      held = larger;
    }
    if (needed <= limit) part.copy(held, heldBytes);
    heldBytes = needed;
  };
  const release = (): Buffer => {
    if (heldBytes > limit) damage.badLines++;
    const line = held.subarray(0, heldBytes > limit ? 0 : heldBytes);
    heldBytes = 0;
    return line;
  };
  for (const chunk of readChunks(file)) {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end !== -1; end = chunk.indexOf(LINE_FEED, start)) {
      const part = chunk.subarray(start, end);
      start = end + 1;
      if (heldBytes > 0) hold(part);
      yield heldBytes > 0 ? release() : part;
    }
    if (start < chunk.length) hold(chunk.subarray(start));
  }
  if (heldBytes > 0) yield release();
}

/** The lines of a text file, whatever its line endings. */
export function* readTextLines(file: string, damage: TranscriptDamage): Generator<string> {
  for (const line of readLines(file, damage))
    yield line.toString('utf8', 0, line.at(-1) === 0x0d ? line.length - 1 : undefined);
}

/** The objects of a JSON Lines file. */
export function* readRecords(file: string, damage: TranscriptDamage): Generator<Fields> {
  for (const line of readLines(file, damage)) {
    const record = recordOf(line, damage);
    if (record) yield record;
  }
}

export function recordOf(line: Buffer, damage: TranscriptDamage): Fields | undefined {
  const text = line.toString();
  const record = parseObject(text);
  if (record || text.trim() === '') return record;
  damage.badLines++;
  return salvage(text);
}

/** After a crash, the next record is written straight after the cut-off one, or after a run of NUL bytes. */
function salvage(text: string): Fields | undefined {
  let tries = 0;
  for (const { index } of text.matchAll(RECORD_START)) {
    const record = index > 0 ? parseObject(text.slice(index)) : undefined;
    if (record || ++tries === SALVAGE_TRIES) return record;
  }
  return undefined;
}

/** The first answer that `pick` gives for a record. An unreadable file has none; reading it later says why. */
export function peek<Value>(file: string, pick: (record: Fields) => Value | undefined): Value | undefined {
  try {
    for (const record of readRecords(file, { badLines: 0 })) {
      const value = pick(record);
      if (value !== undefined) return value;
    }
    return undefined;
  } catch {
    return undefined;
  }
}
