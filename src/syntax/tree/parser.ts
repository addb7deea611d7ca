import type * as AstGrep from '@ast-grep/napi';
import { messageOf, ScarsError } from '../../errors.js';
import { describeSize, LIMITS } from '../../limits.js';
import { factsOf, LANGUAGE_NAMES } from '../languages/index.js';
import { type LanguagePack, loadAstGrep, loadPack } from './native.js';

export type Node = AstGrep.SgNode;

let library: typeof AstGrep | undefined;
let wanted = (): readonly string[] => LANGUAGE_NAMES;
let packs: Record<string, LanguagePack> | undefined;

/**
 * ast-grep takes its packs once a process and ignores a second call, so by default every installed one is loaded.
 * A short-lived process that knows its languages can name them here, before the first parse.
 */
export function loadOnlyLanguages(languages: () => readonly string[]): void {
  wanted = languages;
}

/** It throws a `ScarsError` when the grammar is missing or the text is too long. */
export function parseTree(grammar: string, text: string): Node {
  if (text.length > LIMITS.parsedChars) {
    throw new ScarsError(`A file was not parsed: it is larger than the limit of ${describeSize(LIMITS.parsedChars)}.`);
  }
  return astGrep().parse(requireGrammar(grammar), text).root();
}

/** ast-grep's name for a grammar. It throws a `ScarsError` that says how to install a missing one. */
export function requireGrammar(grammar: string): string {
  const { parser } = factsOf(grammar);
  if (parser.from === 'ast-grep') return parser.name;
  if (registeredPacks()[grammar]) return grammar;
  throw new ScarsError(
    `The language pack for ${grammar} is missing, or has no build for this machine.`,
    `Install @ast-grep/lang-${grammar} beside scars (with -g if scars is global).`,
  );
}

/** Registers the packs now, and not at the first parse. A failure is left for that parse to report. */
export function loadLanguagePacks(): void {
  try {
    registeredPacks();
  } catch {
    packs = undefined;
  }
}

/** What stands for `$` when the grammar reads a pattern. */
export function metavariableMark(grammar: string): string {
  const { parser } = factsOf(grammar);
  return parser.from === 'optional pack' ? (registeredPacks()[grammar]?.expandoChar ?? '$') : parser.mark;
}

function astGrep(): typeof AstGrep {
  try {
    library ??= loadAstGrep();
    return library;
  } catch (error) {
    throw new ScarsError(
      `@ast-grep/napi could not be loaded: ${messageOf(error).split('\n')[0]}`,
      'Install scars again.',
    );
  }
}

function registeredPacks(): Record<string, LanguagePack> {
  if (packs) return packs;
  packs = {};
  for (const name of new Set(wanted())) {
    const pack = factsOf(name).parser.from === 'ast-grep' ? undefined : loadPack(name);
    if (pack) packs[name] = pack;
  }
  astGrep().registerDynamicLanguage(packs);
  return packs;
}
