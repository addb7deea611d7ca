import type { FileText } from '../../engine/events.js';
import { LIMITS } from '../../limits.js';
import { decodeText, normalizeText } from '../../syntax/text.js';
import { type GitPlace, gitBytes } from './run.js';

/**
 * The texts of many blobs from one process, in order. A name is a blob's id, `REV:./path`, or `:./path` for the index.
 * One that does not exist is null; a binary or oversized one is undefined.
 */
export function readBlobs(place: GitPlace, names: readonly string[]): FileText[] {
  if (names.length === 0) return [];
  // The protocol has one name a line.
  const input = names.map((name) => `${/[\r\n]/.test(name) ? 'unreadable name' : name}\n`).join('');
  const output = gitBytes(place, ['cat-file', '--batch'], { input });
  let at = 0;
  return names.map((name) => {
    const end = output.indexOf(0x0a, at);
    const [, type, size] = /^[0-9a-f]+ (\w+) (\d+)$/.exec(output.toString('utf8', at, end)) ?? [];
    at = end + 1;
    if (size === undefined) return /[\r\n]/.test(name) ? undefined : null;
    const bytes = output.subarray(at, at + Number(size));
    at += bytes.length + 1;
    const text = type === 'blob' && bytes.length <= LIMITS.fileBytes ? decodeText(bytes) : undefined;
    return text === undefined ? undefined : normalizeText(text);
  });
}

export function blobName(revision: string, path: string): string {
  return `${revision}:./${path}`;
}
