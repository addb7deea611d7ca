// `scars hook HOST [EVENT]`. It always exits 0 and leaves stderr empty: some hosts take anything else for a denial.

import fs from 'node:fs';
import { parsedLanguages } from '../engine/kinds.js';
import { codeOf, ScarsError } from '../errors.js';
import { ADAPTERS } from '../hosts/adapters.js';
import { describeSize, LIMITS } from '../limits.js';
import { normalizeText } from '../syntax/text.js';
import { loadOnlyLanguages } from '../syntax/tree/parser.js';
import { answerFailure, answerRequest } from './answer.js';
import type { HookRun } from './run.js';

const STDIN = 0;
const STDOUT = 1;
const CHUNK_BYTES = 65_536;

export async function main(host: string, event?: string): Promise<void> {
  const adapter = Object.hasOwn(ADAPTERS, host) ? ADAPTERS[host] : undefined;
  if (!adapter) {
    // Exit 2 would block every tool call.
    write(
      JSON.stringify({
        systemMessage: `[scars] "${host}" is not a host, so nothing is checked. Choose from: ${Object.keys(ADAPTERS).join(', ')}.`,
      }),
    );
    return;
  }
  const request = { event, env: process.env, cwd: process.env.PWD };
  let answer: object | undefined;
  try {
    request.cwd = process.cwd();
  } catch {
    // The agent has removed its own folder; the payload still names one.
  }
  try {
    const onRun = (run: HookRun): void =>
      loadOnlyLanguages(() => run.guards.flatMap(({ scars }) => scars.flatMap(parsedLanguages)));
    answer = await answerRequest(adapter, { ...request, payload: readPayload() }, { startedAt: 0, onRun });
  } catch (error) {
    answer = answerFailure(adapter, request, error);
  }
  if (answer) write(JSON.stringify(answer));
}

// File descriptors are used directly, because setting up Node's streams costs 8 ms.
function readPayload(): unknown {
  const chunks: Buffer[] = [];
  let size = 0;
  for (;;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    const length = whenReady(() => fs.readSync(STDIN, chunk));
    if (length === 0) break;
    size += length;
    // The rest is still read, so that the host's write does not fail.
    if (size <= LIMITS.payloadBytes) chunks.push(chunk.subarray(0, length));
  }
  if (size > LIMITS.payloadBytes)
    throw new ScarsError(`The payload is larger than the limit of ${describeSize(LIMITS.payloadBytes)}.`);
  try {
    return JSON.parse(normalizeText(Buffer.concat(chunks).toString('utf8')));
  } catch {
    throw new ScarsError('The payload on standard input is not JSON.');
  }
}

function write(text: string): void {
  const bytes = Buffer.from(`${text}\n`);
  for (let at = 0; at < bytes.length; ) at += whenReady(() => fs.writeSync(STDOUT, bytes, at)) || bytes.length;
}

/** Waits out a non-blocking descriptor. One that is closed moves nothing. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') return 0;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
