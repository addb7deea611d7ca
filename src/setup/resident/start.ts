// After a cold call, starts the resident that answers the host's next ones. Whatever fails here, they stay cold.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import { packageFile } from '../../package.js';
import { stampOf, statOf, writeState } from '../../project/files.js';
import type { Environment } from '../../project/home.js';
import { findProgram } from '../../project/programs.js';
import { clientScript, HUNG_SECONDS } from './client.js';
import {
  callerOf,
  clientFile,
  endResident,
  filesOf,
  isListening,
  isLocal,
  isPrivate,
  isRunning,
  type ResidentRecord,
  removeFolder,
  residentFolders,
  residentIn,
  residentsFolder,
  SLOTS,
} from './folder.js';

/** A folder without a record is being made, or could not be. For so long, its host's calls do not try again. */
const UNFINISHED_MS = 60_000;
/** Without these its memory doubles. */
const NODE_FLAGS = ['--max-semi-space-size=2', '--expose-gc'];

export function startResident(env: Environment): void {
  try {
    const [base, cwd] = [residentsFolder(env), process.cwd()];
    const caller = callerOf(env, cwd);
    const [cat, sleep, mkfifo] = ['cat', 'sleep', 'mkfifo'].map((name) => findProgram(name, env));
    if (!base || !caller || !cat || !sleep || !mkfifo) return;
    // Under sudo the home folder may be another user's.
    if (statOf(`${env.HOME}`)?.uid !== process.getuid?.()) return;
    fs.mkdirSync(base, { recursive: true, mode: 0o700 });
    const prefix = `${base}/${caller.hostPid}-`;
    const inUse = residentFolders(env).filter(survivesCleaning);
    if (!isPrivate(base) || inUse.some((folder) => folder.startsWith(prefix))) return;

    const folder = fs.mkdtempSync(prefix);
    const files = filesOf(folder);
    execFileSync(mkfifo, ['-m', '600', files.bell, ...SLOTS.map(files.answer)], { stdio: 'ignore' });
    // Not every `sleep` takes a fraction.
    execFileSync(sleep, ['0.001'], { stdio: 'ignore' });
    const pid = spawnResident(folder, env);
    if (pid === undefined) return;
    const hasProc = statOf(`/proc/${pid}/fd/0`) !== undefined;
    const record: ResidentRecord = { ...caller, pid, cwd, launcherStamp: stampOf(caller.launcher) };
    fs.writeFileSync(files.count, '0');
    writeState(clientFile({ folder }), clientScript({ folder, pid, cat, sleep, hasProc }));
    writeState(files.record, JSON.stringify(record));
  } catch {
    // `scars doctor` says that there is no resident.
  }
}

/** The bell is open before the resident is up, so a call that comes meanwhile waits there. */
function spawnResident(folder: string, env: Environment): number | undefined {
  const bell = fs.openSync(filesOf(folder).bell, 'r+');
  // Yarn's Plug'n'Play comes as a preload.
  const preloads = process.execArgv.filter((flag) => flag.startsWith('--require=')).map(absolutePreload);
  const words = [...NODE_FLAGS, ...preloads, packageFile('dist/resident.cjs'), folder];
  const child = spawn(process.execPath, words, { cwd: '/', env, detached: true, stdio: [bell, 'ignore', 'ignore'] });
  child.on('error', () => {}).unref();
  fs.closeSync(bell);
  return child.pid;
}

const absolutePreload = (flag: string): string => `--require=${fs.realpathSync(flag.slice('--require='.length))}`;

/** Clears away a resident that has died, hangs or has outlived its host, whichever host that is. */
function survivesCleaning(folder: string): boolean {
  const ageOf = (file: string): number => Date.now() - (statOf(file)?.mtimeMs ?? Date.now());
  const resident = residentIn(folder);
  if (!resident) {
    if (ageOf(folder) < UNFINISHED_MS) return true;
    removeFolder(folder);
    return false;
  }
  const isOfUse = (): boolean => isRunning(resident.hostPid) && ageOf(filesOf(folder).late) < HUNG_SECONDS * 1000;
  if (isListening(resident) && (!isLocal(resident) || isOfUse())) return true;
  endResident(resident);
  return false;
}
