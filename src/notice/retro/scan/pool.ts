import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Transcript } from '../../../hosts/transcripts/types.js';
import { packageFile } from '../../../package.js';
import { digestNext, packedDigest, type Workload } from './jobs.js';
import type { Reader } from './prompts.js';

/** This thread reads about as much in the time that a worker takes to start and warm up. */
const BYTES_PER_WORKER = 24 * 2 ** 20;
/** Each has a heap of its own, and more would break the memory bound. */
const MOST_WORKERS = 2;
/** Almost all that a worker allocates is garbage at once, so a small heap for new objects saves memory at no cost. */
const WORKER_HEAP = { maxYoungGenerationSizeMb: 12 };

/** Shares transcripts between this thread and a few workers, and hands out their digests in order. */
export class Pool {
  private readonly workload: Workload;
  private readonly workers = new Set<Worker>();
  private readonly done = new Map<number, string>();
  private given = 0;
  private wake = (): void => {};

  constructor(
    transcripts: Transcript[],
    private readonly reader: Reader,
    patternsFile: string | undefined,
  ) {
    this.workload = {
      transcripts,
      next: new Int32Array(new SharedArrayBuffer(4)),
      patternsFile,
      quoteChars: reader.quoteChars,
    };
    const bytes = transcripts.reduce((sum, transcript) => sum + transcript.bytes, 0);
    const wanted = Math.min(
      MOST_WORKERS,
      availableParallelism() - 1,
      transcripts.length - 1,
      Math.floor(bytes / BYTES_PER_WORKER),
    );
    for (let count = 0; count < wanted; count++) this.startWorker();
  }

  /** `transcript` must be the next of those that the pool was made with. */
  async takeDigest(transcript: Transcript): Promise<string> {
    const index = this.given++;
    while (!this.done.has(index)) {
      const own = digestNext(this.workload, this.reader);
      if (own) this.done.set(...own);
      // Nothing is left to take and no worker is alive, so one has died while it read this transcript.
      else if (this.workers.size === 0) return packedDigest(transcript, this.reader);
      if (this.workers.size > 0) await (own ? setImmediate() : new Promise<void>((wake) => (this.wake = wake)));
    }
    const digest = this.done.get(index) ?? '';
    this.done.delete(index);
    return digest;
  }

  close(): void {
    for (const worker of this.workers) void worker.terminate();
  }

  private startWorker(): void {
    const worker = new Worker(packageFile('dist', 'retro.worker.js'), {
      workerData: this.workload,
      execArgv: [],
      resourceLimits: WORKER_HEAP,
    });
    const leave = (): void => {
      this.workers.delete(worker);
      this.wake();
    };
    this.workers.add(worker);
    worker.on('error', leave).on('exit', leave);
    worker.on('message', ([index, digest]: [number, string]) => {
      this.done.set(index, digest);
      this.wake();
    });
  }
}
