// Shares the parsing that `learn` does between the cores. Each thread takes the next batch that nobody has taken.
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { packageFile } from '../package.js';
import { parsersFolder } from '../project/home.js';
import type { Project } from '../project/project.js';
import { lookForParsersIn } from '../syntax/tree/native.js';
import { loadParsers } from '../syntax/tree/parser.js';

export interface BatchTask<Input, Item, Result> {
  /** A helper finds the task by this, in the list of learn.worker.ts. */
  name: string;
  /** Done once in each thread. What it returns gives one result for each item of a batch. */
  prepare(project: Project, input: Input): (batch: Item[]) => Result[];
}

export interface SharedItems<Input, Item> {
  name: string;
  project: Project;
  input: Input;
  items: Item[];
  /** The index of the first item that nobody has taken. */
  next: Int32Array;
}

type Done<Result> = { at: number; results: Result[] }[];

/** Bounds the texts and syntax trees that are held at once. */
const BATCH_ITEMS = 10;
/** Less work is done before a helper has started. */
const ITEMS_PER_THREAD = 40;
const MOST_THREADS = 4;

/** One result for each item, in order. */
export async function inThreads<Input, Item, Result>(
  task: BatchTask<Input, Item, Result>,
  project: Project,
  input: Input,
  items: Item[],
): Promise<Result[]> {
  if (items.length === 0) return [];
  const next = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const share = { name: task.name, project, input, items, next };
  const helpers = Math.min(Math.floor(items.length / ITEMS_PER_THREAD), availableParallelism(), MOST_THREADS) - 1;
  // The parsers belong to the process: a thread must not parse while another registers them.
  if (helpers > 0) loadParsers();
  const helped = Array.from({ length: Math.max(0, helpers) }, () => inWorker<Result>(share));
  const done = (await Promise.all([...helped, workOn(task, share)])).flat();
  return done.sort((a, b) => a.at - b.at).flatMap(({ results }) => results);
}

export async function workOn<Input, Item, Result>(
  task: BatchTask<Input, Item, Result>,
  { project, input, items, next }: SharedItems<Input, Item>,
): Promise<Done<Result>> {
  lookForParsersIn(parsersFolder(project.home));
  const [run, take] = [task.prepare(project, input), () => Atomics.add(next, 0, BATCH_ITEMS)];
  const done: Done<Result> = [];
  for (let at = take(); at < items.length; at = take()) {
    done.push({ at, results: run(items.slice(at, at + BATCH_ITEMS)) });
    // Syntax trees are freed only between turns of the event loop.
    await setImmediate();
  }
  return done;
}

function inWorker<Result>(share: SharedItems<unknown, unknown>): Promise<Done<Result>> {
  return new Promise((resolve, reject) => {
    new Worker(packageFile('dist', 'learn.worker.js'), { workerData: share, execArgv: [] })
      .once('message', resolve)
      .once('error', reject)
      .once('exit', (code) => reject(new Error(`A thread ended with code ${code} before its work was done.`)));
  });
}
