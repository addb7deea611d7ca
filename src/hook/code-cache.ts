// V8's code cache spares the hook compiling its bundle on every call. The cache is executable, so it is kept in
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

/** Loads a bundle beside this one: one function, in ASCII. `save` is for after the work, and never throws. */
export function loadCached<Exports>(name: string): { exports: Exports; save(): void } {
  const filename = `${import.meta.dirname}/${name}`;
  const folder = `${scarsHome(process.env)}/cache`;
  const file = `${folder}/${BUILD}-${process.version}-${process.arch}-${fingerprint(filename)}.v8`;
  const cachedData = readCache(file);
  const script = new vm.Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
  const bundle = { exports: {} as Exports };
  script.runInThisContext()(bundle, bundle.exports, module.require.bind(module), filename, import.meta.dirname);
  return {
    exports: bundle.exports,
    save() {
      const isUsable = cachedData !== undefined && !script.cachedDataRejected;
      if (isUsable && Math.random() * REFRESH_ONE_IN >= 1) return;
      try {
        if (!isUsable) removeStale(folder);
        const fresh = script.createCachedData();
        if (!isUsable || fresh.length > cachedData.length) writeState(file, fresh);
      } catch {
        // The next call compiles again.
      }
    },
  };
}

function readCache(file: string): Buffer | undefined {
  try {
    return fs.readFileSync(file);
  } catch {
    return undefined;
  }
}

function removeStale(folder: string): void {
  for (const name of fs.existsSync(folder) ? fs.readdirSync(folder) : []) {
    if (name.endsWith('.v8') && Date.now() - fs.statSync(`${folder}/${name}`).mtimeMs > STALE_CACHE_MS)
      fs.rmSync(`${folder}/${name}`);
  }
}
