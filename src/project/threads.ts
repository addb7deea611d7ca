// Shares parsing between the cores. Each thread takes the next batch that nobody has taken.
import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { packageFile } from '../package.js';
import { lookForParsersIn } from '../syntax/tree/native.js';
import { loadParsers } from '../syntax/tree/parser.js';
import { parsersFolder } from './home.js';
import type { Project } from './project.js';

export interface BatchTask<Input, Item, Result> {
  name: string;
  /** The file `WORKER.worker.ts` lists this task. */
  worker: string;
  /** Done once in each thread. What it returns gives the results of a batch. */
  prepare(project: Project, input: Input): (batch: Item[]) => Result[] | Promise<Result[]>;
}

interface SharedItems<Input, Item> {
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
/** Each has a heap and trees of its own. */
const MOST_THREADS = 6;

/** The results, in the order of the items. */
export async function inThreads<Input, Item, Result>(
  task: BatchTask<Input, Item, Result>,
  project: Project,
  input: Input,
  items: Item[],
): Promise<Result[]> {
  if (items.length === 0) return [];
  const next = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const share = { name: task.name, project: { ...project, env: { ...project.env } }, input, items, next };
  const helpers = Math.min(Math.floor(items.length / ITEMS_PER_THREAD), availableParallelism(), MOST_THREADS) - 1;
  // The parsers belong to the process: a thread must not parse while another registers them.
  if (helpers > 0) loadParsers();
  const helped = Array.from({ length: Math.max(0, helpers) }, () => inWorker<Result>(task.worker, share));
  const done = (await Promise.all([...helped, workOn(task, share)])).flat();
  return done.sort((a, b) => a.at - b.at).flatMap(({ results }) => results);
}

/** For a worker: it does its part of whichever of `tasks` it was started for. */
export async function helpWith(...tasks: BatchTask<unknown, never, unknown>[]): Promise<void> {
  const share = workerData as SharedItems<unknown, never>;
  const task = tasks.find(({ name }) => name === share.name);
  if (task) parentPort?.postMessage(await workOn(task, share));
}

async function workOn<Input, Item, Result>(
  task: BatchTask<Input, Item, Result>,
  { project, input, items, next }: SharedItems<Input, Item>,
): Promise<Done<Result>> {
  lookForParsersIn(parsersFolder(project.home));
  const [run, take] = [task.prepare(project, input), () => Atomics.add(next, 0, BATCH_ITEMS)];
  const done: Done<Result> = [];
  for (let at = take(); at < items.length; at = take()) {
    done.push({ at, results: await run(items.slice(at, at + BATCH_ITEMS)) });
    // Syntax trees are freed only between turns of the event loop.
    await setImmediate();
  }
  return done;
}

function inWorker<Result>(worker: string, share: SharedItems<unknown, unknown>): Promise<Done<Result>> {
  return new Promise((resolve, reject) => {
    new Worker(packageFile('dist', `${worker}.worker.js`), { workerData: share, execArgv: [] })
      .once('message', resolve)
      .once('error', reject)
      .once('exit', (code) => reject(new Error(`A thread ended with code ${code} before its work was done.`)));
  });
}
