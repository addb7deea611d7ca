import { parentPort, workerData } from 'node:worker_threads';
import { readingFixes } from './fixes/commits.js';
import { searchingFiles } from './fixes/survey.js';
import { tryingFiles } from './proof/files.js';
import { type BatchTask, type SharedItems, workOn } from './threads.js';

const TASKS = [readingFixes, searchingFiles, tryingFiles] as BatchTask<unknown, unknown, unknown>[];

const share = workerData as SharedItems<unknown, unknown>;
const task = TASKS.find(({ name }) => name === share.name);
if (task) parentPort?.postMessage(await workOn(task, share));
