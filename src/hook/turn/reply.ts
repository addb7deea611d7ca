import fs from 'node:fs';
import { needs } from '../../engine/kinds.js';
import type { HookCallAt } from '../../hosts/adapter.js';
import type { HookRun } from '../run.js';

/** The last reply lies within this much of the end of a transcript. */
const TAIL_BYTES = 256 * 1024;
/** The host gets a second in all to finish writing it. */
const PAUSE_MS = 20;
const MOST_PAUSES = 50;

/** For a host that names its transcript in place of the reply, and may still be writing it. */
export async function replyFromTranscript({
  call,
  adapter,
  guards,
}: HookRun<HookCallAt<'stop'>>): Promise<string | undefined> {
  const scars = guards.flatMap((guard) => guard.scars);
  if (!call.transcript || !adapter.lastReply || !scars.some((scar) => needs(scar, 'reply'))) return undefined;
  for (let pauses = 0; ; pauses++) {
    const reply = adapter.lastReply(tailOf(call.transcript), call);
    if (reply !== undefined || pauses === MOST_PAUSES) return reply;
    await new Promise((done) => setTimeout(done, PAUSE_MS));
  }
}

function tailOf(file: string): string {
  try {
    const { size } = fs.statSync(file);
    const tail = Buffer.alloc(Math.min(size, TAIL_BYTES));
    const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    try {
      fs.readSync(descriptor, tail, 0, tail.length, size - tail.length);
    } finally {
      fs.closeSync(descriptor);
    }
    return tail.toString('utf8');
  } catch {
    return '';
  }
}
