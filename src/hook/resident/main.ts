// The resident: `node resident.cjs FOLDER`, with the bell as its standard input. It answers one host's calls in turn,
// as the cold hook would. It may end at any moment, on any error too: its clients then start the cold hook.
import fs from 'node:fs';
import v8 from 'node:v8';
import { packageFile } from '../../package.js';
import { stampOf } from '../../project/files.js';
import { parsersFolder, scarsHome } from '../../project/home.js';
import { DECLINED } from '../../setup/resident/client.js';
import {
  callerOf,
  clientFile,
  filesOf,
  isPrivate,
  isRunning,
  type Resident,
  removeFolder,
  residentIn,
} from '../../setup/resident/folder.js';
import { wantsResident } from '../../setup/resident/switches.js';
import { ancestors, dirname } from '../../syntax/paths.js';
import { loadBundle } from '../code-cache.js';
import type { ClientRequest } from './request.js';
import { freeSlots, heldSlots, send, takeCall } from './slots.js';
import { hearOfChanges, keepWhileUnchanged } from './watch.js';

const CHECK_EVERY_MS = 1000;
/** By then a client that has its answer is gone, and its slot can be freed. */
const CLIENT_EXIT_MS = 50;
const IDLE_MS = 10 * 60_000;
/** The call that starts it writes the record just afterwards. */
const RECORD_WAIT_MS = 5000;
/** Syntax trees lie outside V8's heap, which therefore sees no need to collect them. */
const COLLECT_EVERY_CALLS = 20;
/** Memory that one huge call took is seldom given back, and a new resident costs little. */
const MOST_BYTES = 150 * 2 ** 20;

class Server {
  readonly #parsers = parsersFolder(scarsHome(process.env));
  readonly #stamps: string;
  readonly #hook: typeof import('../main.js');
  readonly #count: number;
  #calls = 0;
  #lastCallAt = Date.now();

  constructor(readonly resident: Resident) {
    this.#stamps = this.#currentStamps();
    this.#hook = loadBundle<typeof import('../main.js')>('hook.cjs').exports;
    this.#hook.stayResident(keepWhileUnchanged);
    this.#count = fs.openSync(filesOf(resident.folder).count, 'r+');
  }

  async serve(slot: string, pid: string): Promise<void> {
    const startedAt = process.uptime() * 1000;
    const { folder } = this.resident;
    if (!this.#isCurrent()) retire(folder);
    const request = takeCall(folder, slot, pid);
    if (request && this.#isMine(request)) {
      const answer = await this.#answer(request, startedAt);
      fs.writeSync(this.#count, String(++this.#calls), 0);
      this.#lastCallAt = Date.now();
      send(folder, slot, pid, answer);
      if (this.#calls % COLLECT_EVERY_CALLS === 0) globalThis.gc?.();
    } else send(folder, slot, pid, DECLINED);
    freeSlots(folder);
  }

  check(): void {
    const { folder, hostPid } = this.resident;
    const isNeeded = isRunning(hostPid) && Date.now() - this.#lastCallAt < IDLE_MS;
    if (!isNeeded || !this.#isCurrent() || process.memoryUsage.rss() > MOST_BYTES) retire(folder);
    freeSlots(folder);
  }

  /** The call's folder and environment become the process's own. */
  async #answer({ host, event, cwd, env, payload }: ClientRequest, startedAt: number): Promise<string> {
    await hearOfChanges();
    process.chdir(cwd);
    process.env = env;
    try {
      return await this.#hook.respondAgain(host, event, payload, startedAt);
    } finally {
      // A folder that a process stands in cannot be unmounted.
      process.chdir('/');
    }
  }

  /** One host may work in several projects, each with its own copy of scars. */
  #isMine({ env, cwd }: ClientRequest): boolean {
    const launcher = callerOf(env, cwd)?.launcher ?? '';
    const isSameInstall =
      stampOf(launcher) === this.resident.launcherStamp && parsersFolder(scarsHome(env)) === this.#parsers;
    return wantsResident(env) && isSameInstall && fs.existsSync(cwd);
  }

  /** False after an upgrade, and once anybody has been at its files. */
  #isCurrent(): boolean {
    const { folder, launcher, launcherStamp } = this.resident;
    const isSame = stampOf(launcher) === launcherStamp && this.#currentStamps() === this.#stamps;
    return isSame && isPrivate(folder) && isPrivate(dirname(folder));
  }

  /** A process registers its parsers once, so it cannot take one that is installed later. */
  #currentStamps(): string {
    const packages = [...ancestors(packageFile())].map((above) => `${above}/node_modules/@ast-grep`);
    return [packageFile('dist/hook.cjs'), clientFile(this.resident), this.#parsers, ...packages].map(stampOf).join();
  }
}

function retire(folder: string): never {
  try {
    for (const { slot, pid } of heldSlots(folder)) send(folder, slot, pid, DECLINED);
    removeFolder(folder);
  } finally {
    process.exit();
  }
}

async function awaitRecord(folder: string): Promise<Resident | undefined> {
  for (const deadline = Date.now() + RECORD_WAIT_MS; Date.now() < deadline; ) {
    const resident = residentIn(folder);
    if (resident) return resident;
    await new Promise((done) => setTimeout(done, 10));
  }
  return undefined;
}

async function main(folder: string): Promise<void> {
  const resident = await awaitRecord(folder);
  if (!resident) return;
  process.on('uncaughtException', () => retire(folder));
  process.on('SIGTERM', () => retire(folder));
  v8.setFlagsFromString('--always-sparkplug');
  const server = new Server(resident);
  let queue = Promise.resolve();
  const inTurn = (work: () => Promise<void> | void): void => {
    queue = queue.then(work);
  };
  setInterval(() => inTurn(() => server.check()), CHECK_EVERY_MS);
  const afterCall = setTimeout(() => inTurn(() => freeSlots(folder)), CLIENT_EXIT_MS);
  process.stdin.setEncoding('latin1').on('data', (rings: string) => {
    for (const [, slot = '', pid = ''] of rings.matchAll(/^(\d) (\d+)$/gm)) inTurn(() => server.serve(slot, pid));
    inTurn(() => void afterCall.refresh());
  });
}

void main(process.argv[2] ?? '');
