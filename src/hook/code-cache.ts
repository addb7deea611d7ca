// V8's code cache spares compiling a bundle at every start. The cache is executable, so it is kept in
// the user's own folder and never in a repository.
import fs from 'node:fs';
import vm from 'node:vm';
import { BUILD } from '../package.js';
import { writeState } from '../project/files.js';
import { scarsHome } from '../project/home.js';
import { fingerprint } from '../syntax/text.js';

/** V8 caches only the functions that have run, so one call in this many adds those that it met. */
const REFRESH_ONE_IN = 16;
/** A cache this old belongs to a build that is no longer installed. */
const STALE_CACHE_MS = 30 * 86_400_000;
/** A day in 2001, which every file system can hold exactly. */
const SEALED_AT = 1e12;

/**
 * Runs a bundle beside this one: one function, in ASCII. Each `use` of it has a cache of its own, which holds only
 * the code that it runs; without one, nothing is cached. `save` is for after the work, and never throws.
 */
export function loadBundle<Exports>(name: string, use?: string): { exports: Exports; save(): void } {
  const filename = `${import.meta.dirname}/${name}`;
  const folder = `${scarsHome(process.env)}/cache`;
  const file = use && `${folder}/${use}-${BUILD}-${process.version}-${process.arch}-${fingerprint(filename)}.v8`;
  const cachedData = file ? readCache(file) : undefined;
  const script = new vm.Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
  const bundle = { exports: {} as Exports };
  const require = (id: string): unknown => module.require(id);
  script.runInThisContext()(bundle, bundle.exports, require, filename, import.meta.dirname);
  return {
    exports: bundle.exports,
    save() {
      const isUsable = cachedData !== undefined && !script.cachedDataRejected;
      if (!file || (isUsable && Math.random() * REFRESH_ONE_IN >= 1)) return;
      try {
        if (!isUsable) removeStale(folder);
        const fresh = script.createCachedData();
        if (!isUsable || fresh.length > cachedData.length) writeCache(file, fresh);
      } catch {
        // The next call compiles again.
      }
    },
  };
}

/**
 * V8 checks only a cache's header, and crashes on damage after it. So a cache is dated back once it is whole on the disk,
 * and any later write shows. A checksum would cost the hook a millisecond.
 */
function writeCache(file: string, bytes: Buffer): void {
  writeState(file, bytes, { flush: true });
  fs.utimesSync(file, SEALED_AT / 1000, SEALED_AT / 1000);
}

function readCache(file: string): Buffer | undefined {
  try {
    return fs.statSync(file).mtimeMs === SEALED_AT ? fs.readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}

function removeStale(folder: string): void {
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    if (name.endsWith('.v8') && Date.now() - fs.statSync(`${folder}/${name}`).ctimeMs > STALE_CACHE_MS)
      fs.rmSync(`${folder}/${name}`);
  }
}
