import { parentPort, workerData } from 'node:worker_threads';
import { createSignals } from '../signals/index.js';
import { digestNext, type Workload } from './jobs.js';

const workload = workerData as Workload;
const reader = { signals: createSignals(workload), quoteChars: workload.quoteChars };
for (let done = digestNext(workload, reader); done; done = digestNext(workload, reader)) parentPort?.postMessage(done);
