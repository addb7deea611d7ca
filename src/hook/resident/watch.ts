// Looking at every scar's file is half of a call in a project with hundreds. Where the kernel reports each change as it
// is made, a folder's list is kept until it reports one. Anywhere else, each call looks.
import fs from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { stampOf } from '../../project/files.js';
import type { ListKeeper, SourceList } from '../../project/sources.js';

/** Linux's local file systems. On a network or a virtual machine's share, the other side changes files unreported. */
const LOCAL_TYPES = Object.values({
  ext4: 0xef53,
  xfs: 0x58465342,
  btrfs: 0x9123683e,
  zfs: 0x2fc12fc1,
  f2fs: 0xf2f52010,
  tmpfs: 0x01021994,
  overlay: 0x794c7630,
});
/** It bounds what no report shows: a file system mounted inside, or a hard link that is made later. */
const LONGEST_KEPT_MS = 30_000;

interface Kept {
  list: SourceList;
  /** A folder above may be renamed, which is not reported. */
  stamp: string;
  drop(): void;
}

const kept = new Map<string, Kept>();

export const keepWhileUnchanged: ListKeeper = (folder, origin, makeList) => {
  const key = `${origin} ${folder}`;
  const stamp = stampOf(folder);
  const known = kept.get(key);
  if (known?.stamp === stamp) return known.list;
  known?.drop();
  if (process.platform !== 'linux' || stamp === '') return makeList();

  const watchers: fs.FSWatcher[] = [];
  const devices = new Set<number>();
  const expiry = setTimeout(drop, LONGEST_KEPT_MS);
  function drop(): void {
    kept.delete(key);
    clearTimeout(expiry);
    for (const watcher of watchers) watcher.close();
  }
  let isWatched = true;
  const list = makeList((each) => {
    try {
      isWatched &&= LOCAL_TYPES.includes(fs.statfsSync(each).type);
      if (isWatched) watchers.push(fs.watch(each, drop).on('error', drop));
      devices.add(fs.statSync(each).dev);
    } catch {
      // The system allows only so many watches.
      isWatched = false;
    }
  });
  const isPlain = !list.hasLinks && list.problems.length === 0 && [...list.devices].every((each) => devices.has(each));
  if (isWatched && isPlain) kept.set(key, { list, stamp, drop });
  else drop();
  return list;
};

/** A change is queued before the call that follows it is sent, so one whole turn of the event loop delivers it. */
export async function hearOfChanges(): Promise<void> {
  await nextTurn();
  await nextTurn();
}
