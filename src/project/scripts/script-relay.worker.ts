import { type ChildProcess, fork } from 'node:child_process';
import { workerData } from 'node:worker_threads';
import { LIMITS } from '../../limits.js';
import { packageFile } from '../../package.js';
import type { ScriptReply } from './protocol.js';
import type { RelayData, RelayRequest } from './runner.js';

const { port, signal } = workerData as RelayData;
let current: { key: string; child: ChildProcess } | undefined;

port.on('message', async (request: RelayRequest) => {
  port.postMessage(await run(request));
  Atomics.store(signal, 0, 1);
  Atomics.notify(signal, 0);
});

function run({ env, key, ...request }: RelayRequest): Promise<ScriptReply> {
  if (current?.key !== key || !current.child.connected) {
    current?.child.kill('SIGKILL');
    // Whatever a script prints must not reach the host as the hook's answer.
    const stdio = ['ignore', 'ignore', 'ignore', 'ipc'] as const;
    current = {
      key,
      child: fork(packageFile('dist', 'script-host.worker.js'), {
        cwd: request.context.root,
        env,
        execArgv: [],
        stdio: [...stdio],
      }),
    };
  }
  const { child } = current;
  return new Promise((resolve) => {
    const finish = (reply: ScriptReply): void => {
      clearTimeout(timer);
      child.removeAllListeners('message').removeAllListeners('exit').removeAllListeners('error');
      resolve(reply);
    };
    const timer = setTimeout(() => {
      child.kill('SIGKILL');
      current = undefined;
      finish({ error: `ran past the limit of ${LIMITS.scriptMs} ms and was stopped` });
    }, LIMITS.scriptMs);
    child.on('message', (reply) => finish(reply as ScriptReply));
    child.on('exit', (code) => finish({ error: `ended its process with code ${code}` }));
    child.on('error', (error) => finish({ error: `could not be started: ${error.message}` }));
    child.send(request);
  });
}
