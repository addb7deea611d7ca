import type { HostAdapter } from './adapter.js';
import { HOST_HOOKS } from './hooks.js';

/** The hosts that `scars hook` answers, by name. */
export const ADAPTERS: Readonly<Record<string, HostAdapter>> = Object.fromEntries(
  HOST_HOOKS.flatMap(({ adapter }) => (adapter ? [[adapter.name, adapter]] : [])),
);
