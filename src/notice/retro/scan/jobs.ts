import type { Transcript } from '../../../hosts/transcripts/types.js';
import { digestOf } from './digest.js';
import type { Reader } from './prompts.js';

/** What every thread of a scan is given. */
export interface Workload {
  transcripts: Transcript[];
  /** The index of the first transcript that no thread has taken. It is shared memory. */
  next: Int32Array;
  patternsFile: string | undefined;
  quoteChars: number;
}

/** A digest travels as JSON, so that it is the same whether it comes from a thread or from the cache. */
export function packedDigest(transcript: Transcript, reader: Reader): string {
  return JSON.stringify(digestOf(transcript, reader));
}

export function digestNext(
  { transcripts, next }: Workload,
  reader: Reader,
): [index: number, digest: string] | undefined {
  const index = Atomics.add(next, 0, 1);
  const transcript = transcripts[index];
  return transcript && [index, packedDigest(transcript, reader)];
}
