// File descriptors are used directly, because setting up Node's streams costs 8 ms.
import fs from 'node:fs';
import { codeOf } from '../errors.js';
import { LIMITS } from '../limits.js';

const STDIN = 0;
const STDOUT = 1;
const CHUNK_BYTES = 65_536;

export function readInput(): Buffer {
  const chunks: Buffer[] = [];
  for (let size = 0; ; ) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = whenReady(() => fs.readSync(STDIN, chunk));
    if (length === 0) return chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
    // Past the limit the rest is still read, so that the host's write does not fail.
    if (size <= LIMITS.payloadBytes) chunks.push(chunk.subarray(0, length));
    size += length;
  }
}

export function writeLine(text: string): void {
  const bytes = Buffer.from(`${text}\n`);
  for (let at = 0; at < bytes.length; ) at += whenReady(() => fs.writeSync(STDOUT, bytes, at)) || bytes.length;
}

/** Waits out a non-blocking descriptor. One that is closed moves nothing. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') return 0;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
