// Git's output as it comes, for answers too large to hold.
import { spawn } from 'node:child_process';
import { ScarsError } from '../../errors.js';
import { LIMITS } from '../../limits.js';
import { decodeText } from '../../syntax/encoding.js';
import { normalizeText } from '../../syntax/text.js';
import { type GitPlace, gitInvocation } from './run.js';

/** It throws a `ScarsError` with git's own words when git fails. Leaving the loop early ends git. */
async function* streamGit(place: GitPlace, args: readonly string[], input = ''): AsyncGenerator<Buffer> {
  const [program, words, options] = gitInvocation(place, args);
  const child = spawn(program, words, options);
  let complaint = '';
  child.stderr.on('data', (chunk: Buffer) => {
    complaint = `${complaint}${chunk}`.slice(-2000);
  });
  const ended = new Promise<Error | number | null>((resolve) => child.on('error', resolve).on('close', resolve));
  // A git that stops reading says why in its exit code.
  child.stdin.on('error', () => {}).end(input);
  try {
    yield* child.stdout;
    const end = await ended;
    if (end !== 0) throw new ScarsError(`git ${args[0]} failed: ${complaint.trim() || end}`);
  } finally {
    child.kill();
  }
}

/** The fields of `-z` output, a batch at a time. */
export async function* streamFields(place: GitPlace, args: readonly string[]): AsyncGenerator<string[]> {
  let rest: Buffer = Buffer.alloc(0);
  for await (const chunk of streamGit(place, args)) {
    const bytes = Buffer.concat([rest, chunk]);
    const end = bytes.lastIndexOf(0);
    if (end !== -1) yield bytes.toString('utf8', 0, end).split('\0');
    rest = bytes.subarray(end + 1);
  }
}

/** The texts of blobs, in order. One that the clone lacks is null; a binary or oversized one is undefined. */
export async function* streamBlobs(place: GitPlace, ids: readonly string[]): AsyncGenerator<string | null | undefined> {
  if (ids.length === 0) return;
  let header = '';
  let blob: { parts?: Buffer[]; left: number } | undefined;
  for await (const chunk of streamGit(place, ['cat-file', '--batch', '--buffer'], `${ids.join('\n')}\n`)) {
    for (let at = 0; at < chunk.length; ) {
      if (blob) {
        const part = chunk.subarray(at, at + blob.left);
        at += part.length;
        blob.left -= part.length;
        blob.parts?.push(part);
        if (blob.left > 0) continue;
        const text = blob.parts && decodeText(Buffer.concat(blob.parts).subarray(0, -1));
        blob = undefined;
        yield text === undefined ? undefined : normalizeText(text);
        continue;
      }
      const end = chunk.indexOf(0x0a, at);
      header += chunk.toString('latin1', at, end === -1 ? undefined : end);
      if (end === -1) break;
      at = end + 1;
      const size = / blob (\d+)$/.exec(header)?.[1];
      header = '';
      // A line feed follows each blob.
      if (size) blob = { parts: Number(size) <= LIMITS.fileBytes ? [] : undefined, left: Number(size) + 1 };
      else yield null;
    }
  }
}
