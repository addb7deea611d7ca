import type { Transcript } from '../../hosts/transcripts/types.js';
import { storeDigest } from './cache.js';
import { digestOf } from './digest.js';
import type { Reader } from './prompts.js';

export interface Job {
  transcript: Transcript;
  cacheFile: string;
}

/** What every thread of a scan is given. */
export interface Workload {
  jobs: Job[];
  /** The index of the first job that no thread has taken. It is shared memory. */
  next: Int32Array;
  patternsFile: string | undefined;
  quoteChars: number;
}

/** A digest travels as JSON, so that it is the same whether it comes from a thread or from the cache. */
export function runJob({ transcript, cacheFile }: Job, reader: Reader): string {
  return storeDigest(cacheFile, digestOf(transcript, reader));
}

/** Does the next job that no thread has taken. */
export function runNextJob({ jobs, next }: Workload, reader: Reader): [cacheFile: string, digest: string] | undefined {
  const job = jobs[Atomics.add(next, 0, 1)];
  return job && [job.cacheFile, runJob(job, reader)];
}
