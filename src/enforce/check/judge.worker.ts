import { parentPort, workerData } from 'node:worker_threads';
import { judgeShare, type Share } from './threads.js';

parentPort?.postMessage(await judgeShare(workerData as Share));
