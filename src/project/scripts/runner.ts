// The engine is synchronous and a script may hang, so scripts run in a child process that can be killed. A worker
// thread talks to that process while this thread waits.
import type * as Threads from 'node:worker_threads';
import type { World } from '../../engine/world.js';
import { ScarsError } from '../../errors.js';
import { LIMITS } from '../../limits.js';
import { packageFile } from '../../package.js';
import { loadBuiltin, processWide } from '../../syntax/load.js';
import type { Project } from '../project.js';
import type { ScriptReply, ScriptRequest } from './protocol.js';
import { isTrusted } from './trust.js';

export interface RelayData {
  port: Threads.MessagePort;
  /** Set to 1 when a reply is waiting. */
  signal: Int32Array;
}

export interface RelayRequest extends ScriptRequest {
  env: Project['env'];
  /** Requests with one key share a process, and with it the modules that it has loaded. */
  key: string;
}

/** For the thread and the process to start. */
const START_MS = 5000;

const shared = processWide<{ relay: RelayData; runners: number }>('scripts');

/** A script that fails is not run again by the same runner, so a scan does not wait for it on every file. */
export function scriptRunner(project: Project): NonNullable<World['runScript']> {
  shared.runners = (shared.runners ?? 0) + 1;
  const key = String(shared.runners);
  const states = new Map<string, ScarsError | 'trusted'>();
  return (file, event) => {
    if (!states.has(file)) {
      const untrusted = new ScarsError(
        'Its script is new or has changed, and was not run.',
        'Read it, then run `scars trust`.',
      );
      states.set(file, isTrusted(project, file) ? 'trusted' : untrusted);
    }
    const state = states.get(file);
    if (state !== 'trusted') throw state;
    const reply = ask({ file, event, context: { root: project.root }, env: { ...project.env }, key });
    if ('findings' in reply) return reply.findings;
    const failure = new ScarsError(`Its script ${reply.error}.`);
    states.set(file, failure);
    throw failure;
  };
}

function ask(request: RelayRequest): ScriptReply {
  const { MessageChannel, Worker, receiveMessageOnPort } = loadBuiltin<typeof Threads>('node:worker_threads');
  if (!shared.relay) {
    const { port1, port2 } = new MessageChannel();
    shared.relay = { port: port1, signal: new Int32Array(new SharedArrayBuffer(4)) };
    const workerData: RelayData = { ...shared.relay, port: port2 };
    new Worker(packageFile('dist', 'script-relay.worker.js'), {
      workerData,
      transferList: [port2],
      execArgv: [],
    }).unref();
  }
  const { port, signal } = shared.relay;
  Atomics.store(signal, 0, 0);
  port.postMessage(request);
  if (Atomics.wait(signal, 0, 0, LIMITS.scriptMs + START_MS) === 'timed-out') shared.relay = undefined;
  return (receiveMessageOnPort(port)?.message as ScriptReply | undefined) ?? { error: 'could not be started' };
}
