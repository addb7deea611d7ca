// The table of languages, and the questions that the rest of scars asks of it.

import { extname } from '../paths.js';
import { basic, HASH, SLASHES } from './common.js';
import { go } from './go.js';
import { java } from './java.js';
import { javascript, tsx, typescript } from './javascript.js';
import type { CommentMarks, Dialect, Language } from './language.js';
import * as packs from './pack-constructs.js';
import { python } from './python.js';
import { rust } from './rust.js';

const MARKUP: CommentMarks = { line: [], block: ['<!--', '-->'] };

/**
 * Of two languages with one extension, the first is the file's. A row that outgrows `basic` moves to its own file.
 * Rows are functions, so that a hook call builds only those that it asks about.
 */
const LANGUAGES: Record<string, () => Language> = {
  javascript: () => javascript,
  typescript: () => typescript,
  tsx: () => tsx,
  python: () => python,
  go: () => go,
  java: () => java,
  rust: () => rust,
  html: () =>
    basic({
      extensions: ['html', 'htm'],
      comments: MARKUP,
      isCode: false,
      parser: { from: 'ast-grep', name: 'Html', mark: 'z' },
    }),
  css: () =>
    basic({
      extensions: ['css'],
      comments: { line: [], block: ['/*', '*/'] },
      parser: { from: 'ast-grep', name: 'Css', mark: '_' },
    }),
  bash: () =>
    basic({ extensions: ['sh', 'bash', 'zsh'], aliases: ['sh', 'shell'], comments: HASH, constructs: packs.bash }),
  c: () => basic({ extensions: ['c', 'h'], comments: SLASHES, constructs: packs.c }),
  cpp: () =>
    basic({
      extensions: ['cpp', 'cc', 'cxx', 'hpp', 'hh'],
      aliases: ['c++'],
      comments: SLASHES,
      constructs: packs.cpp,
    }),
  csharp: () =>
    basic({
      extensions: ['cs'],
      aliases: ['c#', 'cs'],
      comments: SLASHES,
      testNames: ['*Test', '*Tests'],
      constructs: packs.csharp,
    }),
  dart: () => basic({ extensions: ['dart'], comments: SLASHES, testNames: ['*_test'] }),
  elixir: () => basic({ extensions: ['ex', 'exs'], comments: HASH, testNames: ['*_test'] }),
  haskell: () => basic({ extensions: ['hs'], comments: { line: ['--'], block: ['{-', '-}'] } }),
  json: () => basic({ extensions: ['json'], comments: { line: [] }, isCode: false }),
  kotlin: () =>
    basic({
      extensions: ['kt', 'kts'],
      aliases: ['kt'],
      comments: SLASHES,
      testNames: ['*Test', '*Tests'],
      constructs: packs.kotlin,
    }),
  lua: () => basic({ extensions: ['lua'], comments: { line: ['--'] }, testNames: ['*_spec'], constructs: packs.lua }),
  markdown: () => basic({ extensions: ['md', 'markdown'], aliases: ['md'], comments: MARKUP, isCode: false }),
  php: () =>
    basic({
      extensions: ['php'],
      comments: { ...SLASHES, line: ['//', '# '] },
      testNames: ['*Test'],
      constructs: packs.php,
    }),
  ruby: () =>
    basic({
      extensions: ['rb', 'rake'],
      aliases: ['rb'],
      comments: HASH,
      testNames: ['*_test', '*_spec'],
      constructs: packs.ruby,
    }),
  scala: () => basic({ extensions: ['scala'], comments: SLASHES, testNames: ['*Test'], constructs: packs.scala }),
  sql: () => basic({ extensions: ['sql'], comments: { ...SLASHES, line: ['--'] } }),
  swift: () => basic({ extensions: ['swift'], comments: SLASHES, testNames: ['*Tests'], constructs: packs.swift }),
  toml: () => basic({ extensions: ['toml'], comments: HASH, isCode: false }),
  yaml: () => basic({ extensions: ['yml', 'yaml'], aliases: ['yml'], comments: HASH, isCode: false }),
};

export const LANGUAGE_NAMES: readonly string[] = Object.keys(LANGUAGES);

const built = new Map<string, Language>();
const dialects = new Map<string, Dialect | undefined>();

/** By its canonical name. Any other name, or none, gives a language of which nothing is known. */
export function factsOf(name: string | undefined = ''): Language {
  const facts =
    built.get(name) ?? LANGUAGES[name]?.() ?? basic({ extensions: [], comments: { line: [] }, isCode: false });
  built.set(name, facts);
  return facts;
}

/** The canonical name for a name, an alias or a fence tag, in any letter case. */
export function languageNamed(written: string): string | undefined {
  const name = written.toLowerCase();
  return LANGUAGE_NAMES.find((known) => known === name || factsOf(known).aliases.includes(name));
}

export function extensionsOf(language: string): readonly string[] {
  return factsOf(language).extensions;
}

/** An empty list takes every file. */
export function isInLanguages(languages: readonly string[], path: string): boolean {
  return languages.length === 0 || languageOf(path, languages) !== undefined;
}

export function languageOf(path: string, among = LANGUAGE_NAMES): string | undefined {
  const extension = extname(path).slice(1).toLowerCase();
  return among.find((language) => extensionsOf(language).includes(extension));
}

/** The grammar that parses a file. It is the file's language, but for TSX. */
export function grammarOf(path: string): string | undefined {
  return languageOf(path, ['tsx']) ?? languageOf(path);
}

export function grammarsOf(language: string): string[] {
  return language === 'typescript' ? ['typescript', 'tsx'] : [language];
}

export function dialectOf(language: string | undefined = ''): Dialect | undefined {
  if (!dialects.has(language)) dialects.set(language, factsOf(language).dialect());
  return dialects.get(language);
}
