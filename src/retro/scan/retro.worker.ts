import { parentPort, workerData } from 'node:worker_threads';
import { createSignals } from '../signals/index.js';
import { runNextJob, type Workload } from './jobs.js';

const workload = workerData as Workload;
const reader = { signals: createSignals(workload), quoteChars: workload.quoteChars };
for (let done = runNextJob(workload, reader); done; done = runNextJob(workload, reader)) parentPort?.postMessage(done);
