import { type GitPlace, git, splitFields } from './run.js';

/** One entry of git's raw diff. A blob is undefined where the file is absent. */
export interface RawChange {
  path: string;
  from?: string;
  beforeBlob: string | undefined;
  afterBlob: string | undefined;
}

/** For `git diff` and `git log`: raw entries under the root, with renames followed. */
export const RAW_OPTIONS = [
  '--raw',
  '-z',
  '--no-abbrev',
  '--find-renames',
  '--relative',
  '--no-ext-diff',
  '--ignore-submodules',
];

/** Reads the entry that begins at `fields[at]`. `change` is missing for a link, a submodule or a conflict. */
export function readRawEntry(fields: readonly string[], at: number): { change?: RawChange; next: number } {
  const [beforeMode, afterMode, beforeId, afterId, status = ''] = (fields[at] ?? '').trimStart().slice(1).split(' ');
  const isPair = /^[RC]/.test(status);
  const next = at + (isPair ? 3 : 2);
  const blob = (mode: string | undefined, id: string | undefined): string | undefined =>
    mode?.startsWith('100') ? id : undefined;
  const change = {
    path: fields[next - 1] ?? '',
    ...(isPair ? { from: fields[at + 1] } : {}),
    beforeBlob: blob(beforeMode, beforeId),
    afterBlob: blob(afterMode, afterId),
  };
  return { change: status !== 'U' && (change.beforeBlob || change.afterBlob) ? change : undefined, next };
}

/** `git diff` between `revisions`, which are full ids or `--cached`. */
export function readDiff(place: GitPlace, revisions: readonly string[]): RawChange[] {
  return readRawEntries(git(place, ['diff', ...RAW_OPTIONS, ...revisions, '--']));
}

export function readRawEntries(output: string): RawChange[] {
  const fields = splitFields(output);
  const changes: RawChange[] = [];
  for (let at = 0; at < fields.length; ) {
    const { change, next } = readRawEntry(fields, at);
    if (change) changes.push(change);
    at = next;
  }
  return changes;
}
