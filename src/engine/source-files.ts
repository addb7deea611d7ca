import { factsOf, languageOf } from '../syntax/languages/index.js';
import { templateOf } from '../syntax/languages/templates.js';
import { extname } from '../syntax/paths.js';
import type { World } from './world.js';

/** The extensions of code in languages that scars has no parser for. */
const OTHER_CODE = [
  'pyx',
  'groovy',
  'm',
  'mm',
  'fs',
  'vb',
  'erl',
  'ml',
  'clj',
  'cljs',
  'cljc',
  'zig',
  'nim',
  'jl',
  'r',
  'pl',
  'ps1',
  'scss',
  'less',
  'sol',
  'tf',
  'proto',
  'graphql',
];
/** The folders of scars and git, plans, and scratch space. */
const ASIDE = /^(?:\.(?:scars|planning|git)|\.?te?mp|scratch)\/|(?:^|\/)node_modules\//;

/** Whether a path, relative to the project's root, is code: docs, plans and data do not make a check stale. */
export function isSourceFile(path: string, world: Pick<World, 'isInAgentFolder'>): boolean {
  const extension = extname(path).slice(1).toLowerCase();
  const isCode = factsOf(languageOf(path)).isCode || templateOf(path) !== undefined || OTHER_CODE.includes(extension);
  return isCode && !ASIDE.test(path) && !world.isInAgentFolder?.(path) && !/^(?:\/|[A-Za-z]:\/)/.test(path);
}
