// The resident keeps the hook's compiled code, and nothing else of it. Each call gets a new instance of every module,
// with that call's folder and environment as the process's own, so no call can see what an earlier one left.
import fs from 'node:fs';
import vm from 'node:vm';
import { type BundleFunction, compileBundle, instantiate } from '../code-cache.js';
import type { ClientRequest } from './request.js';

type Hook = typeof import('../main.js');

const LAZY_BUNDLE = /^\.\/[\w-]+\.cjs$/;
const PARAMETERS = ['module', 'exports', 'require', '__filename', '__dirname'];

export class FreshHook {
  readonly #bundle = compileBundle('hook.cjs').run;
  readonly #lazyBundles = new Map<string, BundleFunction>();
  #next: Hook | undefined;

  /** Takes the making of an instance out of the next call's time. */
  prepare(): Hook {
    if (this.#next) return this.#next;
    const loaded = new Map<string, unknown>();
    const require = (name: string): unknown => {
      if (!LAZY_BUNDLE.test(name)) return module.require(name);
      if (!loaded.has(name)) loaded.set(name, instantiate(this.#lazyBundle(name), name.slice(2), require));
      return loaded.get(name);
    };
    this.#next = instantiate<Hook>(this.#bundle, 'hook.cjs', require);
    this.#next.warmUp();
    return this.#next;
  }

  /** It throws when the call's folder is gone. */
  async answer({ host, event, cwd, env, payload }: ClientRequest, startedAt: number): Promise<string> {
    const hook = this.prepare();
    this.#next = undefined;
    process.chdir(cwd);
    process.env = env;
    try {
      return await hook.respond(host, event, () => payload, { startedAt });
    } finally {
      // A folder that a process stands in cannot be unmounted.
      process.chdir('/');
    }
  }

  #lazyBundle(name: string): BundleFunction {
    const filename = `${import.meta.dirname}/${name.slice(2)}`;
    const bundle =
      this.#lazyBundles.get(name) ??
      (vm.compileFunction(fs.readFileSync(filename, 'latin1'), PARAMETERS, { filename }) as BundleFunction);
    this.#lazyBundles.set(name, bundle);
    return bundle;
  }
}
