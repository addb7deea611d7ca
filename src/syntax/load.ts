import { createRequire } from 'node:module';
import { BUILD } from '../package.js';

/** Loads a built-in at its first use. Each costs the hook milliseconds, and most calls need none. */
export function loadBuiltin<Module>(name: `node:${string}`): Module {
  // Node 20.12 lacks the first, which spares loading `node:module`.
  return (process.getBuiltinModule?.(name) as Module | undefined) ?? loadPackage<Module>(name);
}

/** Loads a package that is not bundled, as it resolves from `file` (by default, from scars itself). */
export function loadPackage<Module>(name: string, file: string = import.meta.filename): Module {
  return createRequire(file)(name) as Module;
}

/** Each bundle has its own copy of a module. This holds what a process can have only once, such as a native library. */
export function processWide<State extends object>(name: string): Partial<State> {
  const slots = globalThis as Record<symbol, Partial<State> | undefined>;
  const key = Symbol.for(`scars.${BUILD}.${name}`);
  slots[key] ??= {};
  return slots[key];
}
