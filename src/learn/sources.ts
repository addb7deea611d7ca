import type { Source } from './source.js';

/** In the order in which their proposals are shown. */
export const SOURCES: readonly Source[] = [];
