// Whole files do not depend on each other, so threads take them one at a time from a shared list.
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { packageFile } from '../../package.js';
import type { Config } from '../../project/config.js';
import { parsersFolder } from '../../project/home.js';
import type { Project } from '../../project/project.js';
import type { Scar } from '../../scar/types.js';
import { lookForParsersIn } from '../../syntax/tree/native.js';
import { loadParsers } from '../../syntax/tree/parser.js';
import { type Judged, judgeChanges, mergeJudged } from './judge-changes.js';
import { standingFiles } from './select.js';

/** Each has a heap and trees of its own. */
const MOST_THREADS = 6;

interface Work {
  project: Project;
  config: Config;
  scars: Scar[];
  paths: string[];
}

export interface Share extends Work {
  /** The index of the next path that nobody has taken. */
  next: Int32Array;
}

export async function judgeInThreads(work: Work, wanted: number): Promise<Judged> {
  const share = { ...work, next: new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)) };
  // The parsers belong to the process: a thread must not parse while another registers them.
  if (work.scars.some(({ languages }) => languages.length > 0)) loadParsers();
  const helpers = Math.min(wanted, availableParallelism(), MOST_THREADS) - 1;
  return mergeJudged(await Promise.all([...Array.from({ length: helpers }, () => inWorker(share)), judgeShare(share)]));
}

export function judgeShare({ project, config, scars, paths, next }: Share): Promise<Judged> {
  lookForParsersIn(parsersFolder(project.home));
  function* taken(): Iterable<string> {
    for (let path = paths[Atomics.add(next, 0, 1)]; path !== undefined; path = paths[Atomics.add(next, 0, 1)])
      yield path;
  }
  return judgeChanges(scars, standingFiles(project, config, taken()));
}

function inWorker(share: Share): Promise<Judged> {
  return new Promise((resolve, reject) => {
    new Worker(packageFile('dist', 'judge.worker.js'), { workerData: share, execArgv: [] })
      .once('message', resolve)
      .once('error', reject)
      .once('exit', (code) => reject(new Error(`A thread ended with code ${code} before it had judged its files.`)));
  });
}
