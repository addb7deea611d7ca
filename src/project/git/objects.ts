import type { FileText } from '../../engine/events.js';
import { LIMITS } from '../../limits.js';
import { decodeText } from '../../syntax/encoding.js';
import { join, within } from '../../syntax/paths.js';
import { normalizeText } from '../../syntax/text.js';
import { type GitPlace, git, gitBytes, splitFields, tryGit } from './run.js';

/**
 * The texts of many blobs from one process, in order. A name is a blob's id, `REV:./path`, or `:./path` for the index.
 * One that does not exist is null; a binary or oversized one is undefined.
 */
export function readBlobs(place: GitPlace, names: readonly string[]): FileText[] {
  try {
    return readBatch(place, names);
  } catch (error) {
    if (!isPartialClone(place)) throw error;
    const held = heldObjects(place, names);
    const texts = readBatch(
      place,
      names.filter((name) => held.has(name)),
    );
    return names.map((name) => (held.has(name) ? texts.shift() : null));
  }
}

/** Those of `paths` that git stores in another form than they have on disk. */
export function convertedPaths(place: GitPlace, paths: readonly string[], timeoutMs?: number): Set<string> {
  const args = ['check-attr', '-z', '--stdin', 'filter', 'working-tree-encoding', 'ident'];
  const fields = splitFields(
    tryGit(place, args, { input: paths.map((path) => `${path}\0`).join(''), timeoutMs }) ?? '',
  );
  // Each answer is a path, an attribute and its value.
  return new Set(fields.filter((_, at) => at % 3 === 0 && !/^(?:unspecified|unset)$/.test(fields[at + 2] ?? '')));
}

/** A file of a commit as a checkout would write it. Null when the commit lacks it, and unknown when its filter fails. */
export function readCheckedOut(place: GitPlace, revision: string, path: string, timeoutMs?: number): FileText {
  const name = blobName(revision, path);
  const id = tryGit(place, ['rev-parse', '--verify', '--quiet', name], { timeoutMs })?.trim();
  if (!id) return null;
  const top = place.git?.top ?? place.root;
  const args = ['cat-file', '--filters', `--path=${within(top, join(place.root, path))}`, id];
  try {
    const text = decodeText(gitBytes({ ...place, root: top }, args, { timeoutMs }));
    return text === undefined ? undefined : normalizeText(text);
  } catch {
    return undefined;
  }
}

/** Those of these blobs that are past the limit for a file. */
export function oversizedBlobs(place: GitPlace, ids: readonly string[]): string[] {
  if (ids.length === 0) return [];
  const sizes = tryGit(place, ['cat-file', '--batch-check=%(objectsize)'], { input: `${ids.join('\n')}\n` })?.split(
    '\n',
  );
  return ids.filter((_, index) => Number(sizes?.[index]) > LIMITS.fileBytes);
}

export function isPartialClone(place: GitPlace): boolean {
  return Boolean(tryGit(place, ['config', '--get-regexp', '^(remote\\..*\\.promisor|extensions\\.partialclone)$']));
}

/** `names` without the ids that a partial clone lacks. Some versions of `git cat-file` die at such an id. */
export function heldObjects(place: GitPlace, names: readonly string[]): Set<string> {
  const isId = (name: string): boolean => /^[0-9a-f]+$/.test(name);
  const args = ['rev-list', '--objects', '--no-object-names', '--missing=allow-any', '--ignore-missing', '--stdin'];
  const input = names.flatMap((name) => (isId(name) ? `${name}\n` : [])).join('');
  return new Set([...git(place, args, { input }).split('\n'), ...names.filter((name) => !isId(name))]);
}

function readBatch(place: GitPlace, names: readonly string[]): FileText[] {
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
