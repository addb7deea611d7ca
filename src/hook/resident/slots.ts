// The resident's side of the files that setup/resident/client.ts uses.
import fs from 'node:fs';
import { codeOf } from '../../errors.js';
import { HOOK_TIMEOUT_SECONDS } from '../../hosts/install.js';
import { statOf } from '../../project/files.js';
import { WAIT_SECONDS } from '../../setup/resident/client.js';
import { filesOf, isRunning, openPipe, SLOTS } from '../../setup/resident/folder.js';
import { type ClientRequest, readRequest } from './request.js';

/** No host lets a client live so long: its id has passed to another process. */
const ABANDONED_MS = 2 * HOOK_TIMEOUT_SECONDS * 1000;
/** A client writes its id in the moment that it takes a slot. */
const NAMELESS_MS = 2000;
const ID_BYTES = 16;

/** Undefined when the client has given up, or what it wrote cannot be read. */
export function takeCall(folder: string, slot: string, pid: string): ClientRequest | undefined {
  const files = filesOf(folder);
  try {
    const request = readRequest(fs.readFileSync(files.call(slot)));
    if (request?.pid !== pid) return undefined;
    fs.closeSync(fs.openSync(files.taken(slot), 'wx'));
    return request;
  } catch {
    return undefined;
  }
}

/** `text` is one line. Nothing is sent to a client that is gone, or that has stopped reading. */
export function send(folder: string, slot: number | string, pid: number | string, text: string): void {
  const bytes = Buffer.from(`${pid} ${text}\n`);
  let pipe: number | undefined;
  let movedAt = Date.now();
  for (let at = 0; at < bytes.length && Date.now() - movedAt < WAIT_SECONDS * 10_000; ) {
    try {
      pipe ??= openPipe(filesOf(folder).answer(slot));
      at += fs.writeSync(pipe, bytes, at);
      movedAt = Date.now();
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') break;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  if (pipe !== undefined) fs.closeSync(pipe);
}

/** The slots that are held, each with its client's id. */
export function heldSlots(folder: string): { slot: number; pid: number; age: number }[] {
  return SLOTS.flatMap((slot) => {
    const file = filesOf(folder).call(slot);
    const stats = statOf(file);
    if (!stats) return [];
    const start = Buffer.alloc(ID_BYTES);
    const descriptor = fs.openSync(file, 'r');
    fs.readSync(descriptor, start);
    fs.closeSync(descriptor);
    return { slot, pid: Number.parseInt(start.toString(), 10) || 0, age: Date.now() - stats.mtimeMs };
  });
}

/** A shell cannot remove a file without starting a program, so every slot is freed here, once its client has ended. */
export function freeSlots(folder: string): void {
  const files = filesOf(folder);
  for (const { slot, pid, age } of heldSlots(folder)) {
    if (pid === 0 ? age < NAMELESS_MS : isRunning(pid) && age < ABANDONED_MS) continue;
    for (const file of [files.taken(slot), files.call(slot)]) remove(file);
  }
  remove(files.late);
}

function remove(file: string): void {
  if (statOf(file)) fs.unlinkSync(file);
}
