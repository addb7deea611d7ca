import fs from 'node:fs';
import type { Transcript } from '../../hosts/transcripts/types.js';
import { BUILD } from '../../package.js';
import { readState, writeState } from '../../project/files.js';
import { join } from '../../syntax/paths.js';
import { fingerprint } from '../../syntax/text.js';
import type { Digest } from './moments.js';

/** Digests hold quotes, so they should not long outlive the transcripts that hosts delete. */
const UNUSED_MS = 30 * 86_400_000;

/** One file for each transcript. Its name says what it was made from, so a stale digest is never opened. */
export class DigestCache {
  private readonly names: Set<string>;

  /** `settings` is whatever else a digest depends on. */
  constructor(
    private readonly folder: string,
    private readonly settings: string,
  ) {
    this.names = new Set(quietly(() => fs.readdirSync(folder)));
  }

  fileFor({ host, file, session, cwd, version }: Transcript): string {
    const source = fingerprint(`${host}\0${file}\0${session}`);
    return join(this.folder, `${source}-${fingerprint(`${BUILD}\0${this.settings}\0${cwd}\0${version}`)}.json`);
  }

  has(file: string): boolean {
    return this.names.has(this.nameOf(file));
  }

  /** Removes the older digests of the transcripts just read, and those that have not been of use for long. */
  prune(used: readonly string[]): void {
    const current = new Set(used.map((file) => this.nameOf(file)));
    const sources = new Set([...current].map(sourceOf));
    for (const name of this.names) {
      if (current.has(name)) continue;
      const file = join(this.folder, name);
      quietly(
        () => (sources.has(sourceOf(name)) || fs.statSync(file).mtimeMs < Date.now() - UNUSED_MS) && fs.rmSync(file),
      );
    }
  }

  private nameOf(file: string): string {
    return file.slice(this.folder.length + 1);
  }
}

export function loadDigest(file: string): Digest | undefined {
  const digest = readState<Digest>(file);
  return Array.isArray(digest?.sessions) ? digest : undefined;
}

/** Returns the digest as stored. A file that could not be read may be readable next time, so it is not kept. */
export function storeDigest(file: string, digest: Digest): string {
  const text = JSON.stringify(digest);
  if (!digest.unreadable) quietly(() => writeState(file, text));
  return text;
}

function sourceOf(name: string): string | undefined {
  return name.split('-')[0];
}

/** A cache that cannot be read or written costs time, and nothing else. */
function quietly<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
