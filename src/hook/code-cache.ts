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

/** Running it makes a new instance of each of the bundle's modules. */
export type BundleFunction = (
  module: { exports: unknown },
  exports: unknown,
  require: (name: string) => unknown,
  filename: string,
  dirname: string,
) => void;

export function instantiate<Exports>(
  run: BundleFunction,
  name: string,
  require = (id: string): unknown => module.require(id),
): Exports {
  const bundle = { exports: {} as Exports };
  run(bundle, bundle.exports, require, `${import.meta.dirname}/${name}`, import.meta.dirname);
  return bundle.exports;
}

export function loadBundle<Exports>(name: string, use?: string): { exports: Exports; save(): void } {
  const { run, save } = compileBundle(name, use);
  return { exports: instantiate<Exports>(run, name), save };
}

/**
 * Compiles a bundle beside this one: one function, in ASCII. Each `use` of it has a cache of its own, which holds only
 * the code that it runs; without one, nothing is cached. `save` is for after the work, and never throws.
 */
export function compileBundle(name: string, use?: string): { run: BundleFunction; save(): void } {
  const filename = `${import.meta.dirname}/${name}`;
  const folder = `${scarsHome(process.env)}/cache`;
  const file = use && `${folder}/${use}-${BUILD}-${process.version}-${process.arch}-${fingerprint(filename)}.v8`;
  const cachedData = file ? readCache(file) : undefined;
  const script = new vm.Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
  return {
    run: script.runInThisContext(),
    save() {
      const isUsable = cachedData !== undefined && !script.cachedDataRejected;
      if (!file || (isUsable && Math.random() * REFRESH_ONE_IN >= 1)) return;
      try {
        if (!isUsable) removeStale(folder);
        const fresh = script.createCachedData();
        if (!isUsable || fresh.length > cachedData.length) writeState(file, Buffer.concat([fresh, fresh]));
      } catch {
        // The next call compiles again.
      }
    },
  };
}

/**
 * V8 checks only a cache's header, and crashes on damage after it. So the file holds the cache twice: comparing the
 * halves is quicker than loading a module for checksums.
 */
function readCache(file: string): Buffer | undefined {
  try {
    const bytes = fs.readFileSync(file);
    const first = bytes.subarray(0, bytes.length >> 1);
    return first.equals(bytes.subarray(first.length)) ? first : undefined;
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
