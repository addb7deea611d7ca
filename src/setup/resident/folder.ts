// Where residents keep their pipes. It is in the user's home, because the hook's shell sources a file from it: in the
// temporary folder, another user or an agent's sandbox could put one there.
//
//   ~/.cache/scars/HOST          the client for the host's process of that id
//   ~/.cache/scars/HOST-XXXXXX/  its resident's folder
import fs from 'node:fs';
import { codeOf } from '../../errors.js';
import { readState, statOf } from '../../project/files.js';
import type { Environment } from '../../project/home.js';
import { findProgram } from '../../project/programs.js';
import type { Project } from '../../project/project.js';
import { resolve, within } from '../../syntax/paths.js';

/** Below the home folder. */
export const RESIDENTS_FOLDER = '.cache/scars';
/** So many calls can wait at once. One more is answered by a process of its own. */
export const SLOTS = [0, 1, 2, 3, 4, 5, 6, 7];

export const filesOf = (folder: string) => ({
  record: `${folder}/resident.json`,
  /** The number of calls answered. */
  count: `${folder}/count`,
  /** A pipe, and the resident's standard input. A client writes its slot and its own id there. */
  bell: `${folder}/bell`,
  /** A client has given up waiting, and the resident has not been back since. */
  late: `${folder}/late`,
  /** Whoever creates it has the slot. */
  call: (slot: number | string) => `${folder}/${slot}.call`,
  /** Created by the resident as it begins the call, or by the client as it gives up: only one of them judges it. */
  taken: (slot: number | string) => `${folder}/${slot}.taken`,
  /** A pipe. */
  answer: (slot: number | string) => `${folder}/${slot}.answer`,
});

export interface ResidentRecord {
  pid: number;
  /** The id of the host's process. */
  hostPid: number;
  /** Where its first call came from. */
  cwd: string;
  /** The file through which the hook's command started scars, and its stamp at that time. */
  launcher: string;
  launcherStamp: string;
}

export interface Resident extends ResidentRecord {
  folder: string;
}

export function residentsFolder({ HOME }: Environment): string | undefined {
  return process.platform !== 'win32' && HOME?.startsWith('/') ? resolve(HOME, RESIDENTS_FOLDER) : undefined;
}

export const clientFile = ({ folder }: Pick<Resident, 'folder'>): string => folder.replace(/-\w+$/, '');

export function isPrivate(folder: string): boolean {
  const stats = fs.lstatSync(folder, { throwIfNoEntry: false });
  return stats?.isDirectory() === true && stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0;
}

/** With those that are still being made. */
export function residentFolders(env: Environment): string[] {
  const base = residentsFolder(env);
  if (!base || !statOf(base) || !isPrivate(base)) return [];
  return fs.readdirSync(base).flatMap((name) => (/^\d+-\w+$/.test(name) ? `${base}/${name}` : []));
}

export function residentIn(folder: string): Resident | undefined {
  const record = readState<ResidentRecord>(filesOf(folder).record);
  return record && { ...record, folder };
}

/** Those that were started from this project, or with `all` from any. Some may have died. */
export function residentsOf({ env, root }: Project, all = false): Resident[] {
  return residentFolders(env)
    .flatMap((folder) => residentIn(folder) ?? [])
    .filter(({ cwd }) => all || within(root, cwd) !== undefined);
}

export function callsAnswered({ folder }: Resident): number {
  return readState<number>(filesOf(folder).count) ?? 0;
}

/** Only a living resident holds its bell open. A process id alone may have passed to another program. */
export function isListening({ folder }: Resident): boolean {
  try {
    fs.closeSync(openPipe(filesOf(folder).bell));
    return statOf(filesOf(folder).bell)?.isFIFO() === true;
  } catch {
    return false;
  }
}

/** For writing. It throws when nobody reads the pipe. */
export function openPipe(file: string): number {
  return fs.openSync(file, fs.constants.O_WRONLY | fs.constants.O_NONBLOCK);
}

export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** False for a resident in another container that shares the home folder, whose process ids mean nothing here. */
export function isLocal({ folder, pid }: Resident): boolean {
  return !statOf('/proc/self/fd') || statOf(`/proc/${pid}/fd/0`)?.ino === statOf(filesOf(folder).bell)?.ino;
}

/** The client goes first, so that no call begins with the rest half gone. A successor's client stays. */
export function removeFolder(folder: string): void {
  const client = clientFile({ folder });
  if (statOf(client) && fs.readFileSync(client, 'utf8').includes(folder.slice(client.length)))
    fs.rmSync(client, { force: true });
  fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}

/** A call that it was judging falls to the cold hook, as after a crash. */
export function endResident(resident: Resident): void {
  if (isListening(resident) && isLocal(resident)) process.kill(resident.pid, 'SIGKILL');
  removeFolder(resident.folder);
}

/** Reads SCARS_CALLER, which the installed command sets to `HOST_PID:SECOND_WORD`. */
export function callerOf(env: Environment, cwd: string): Pick<ResidentRecord, 'hostPid' | 'launcher'> | undefined {
  const [, pid, word] = /^([1-9]\d*):(?:--require=)?(.+)$/s.exec(env.SCARS_CALLER ?? '') ?? [];
  const launcher = word === 'hook' ? findProgram('scars', env) : word && resolve(cwd, word);
  return launcher ? { hostPid: Number(pid), launcher } : undefined;
}
