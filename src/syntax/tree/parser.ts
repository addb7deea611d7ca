import type * as AstGrep from '@ast-grep/napi';
import { messageOf, ScarsError } from '../../errors.js';
import { describeSize, LIMITS } from '../../limits.js';
import { factsOf, LANGUAGE_NAMES } from '../languages/index.js';
import { processWide } from '../load.js';
import { findParser, loadAstGrep, type ParserLibrary } from './native.js';

export type Node = AstGrep.SgNode;

const native = processWide<{ library: typeof AstGrep; registered: Record<string, ParserLibrary> }>('ast-grep');
let wanted = (): readonly string[] => LANGUAGE_NAMES;

/**
 * ast-grep takes its parsers once a process and ignores a second call, so by default every installed one is loaded.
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

/** Whether this machine can parse the language. Nothing is loaded to tell. */
export function hasParser(language: string): boolean {
  return factsOf(language).parser.from === 'ast-grep' || findParser(language) !== undefined;
}

export function missingParser(language: string): ScarsError {
  const name = `The parser for ${language} (@ast-grep/lang-${language})`;
  return factsOf(language).parser.from === 'optional'
    ? new ScarsError(`${name} is not installed on this machine.`, `Run \`scars add ${language}\`.`)
    : new ScarsError(`${name} has no build for this machine.`, 'Compile that package, and install it beside scars.');
}

/** ast-grep's name for a grammar. It throws a `ScarsError` that says how to install a missing one. */
export function requireGrammar(grammar: string): string {
  const { parser } = factsOf(grammar);
  if (parser.from === 'ast-grep') return parser.name;
  if (registeredParsers()[grammar]) return grammar;
  if (!hasParser(grammar)) throw missingParser(grammar);
  throw new ScarsError(`The parser for ${grammar} came after this process had loaded the others.`, 'Start it again.');
}

/** Registers the parsers now, and not at the first parse. A failure is left for that parse to report. */
export function loadParsers(): void {
  try {
    registeredParsers();
  } catch {
    native.registered = undefined;
  }
}

function astGrep(): typeof AstGrep {
  try {
    native.library ??= loadAstGrep();
    return native.library;
  } catch (error) {
    throw new ScarsError(
      `@ast-grep/napi could not be loaded: ${messageOf(error).split('\n')[0]}`,
      'Install scars again.',
    );
  }
}

function registeredParsers(): Record<string, ParserLibrary> {
  if (native.registered) return native.registered;
  const registered: Record<string, ParserLibrary> = {};
  native.registered = registered;
  for (const name of new Set(wanted())) {
    const found = findParser(name);
    if (found) registered[name] = found.library;
  }
  astGrep().registerDynamicLanguage(registered);
  return registered;
}
