// The table of languages, and the questions that the rest of scars asks of it.

import { keepingLatest } from '../latest.js';
import { extname } from '../paths.js';
import { basic, HASH, optional, SLASHES } from './common.js';
import { go } from './go.js';
import { java } from './java.js';
import { javascript, tsx, typescript } from './javascript.js';
import type { CommentMarks, Dialect, Language } from './language.js';
import * as constructs from './optional-constructs.js';
import * as patterns from './optional-patterns.js';
import { python } from './python.js';
import { rust } from './rust.js';
import { templateOf } from './templates.js';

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
    basic({
      extensions: ['sh', 'bash', 'zsh'],
      parser: optional('0.0.8', '$'),
      aliases: ['sh', 'shell'],
      comments: HASH,
      constructs: constructs.bash,
    }),
  c: () =>
    basic({
      extensions: ['c', 'h'],
      parser: optional('0.0.6', 'µ'),
      patterns: patterns.cpp,
      comments: SLASHES,
      constructs: constructs.c,
    }),
  cpp: () =>
    basic({
      extensions: ['cpp', 'cc', 'cxx', 'hpp', 'hh', 'hxx', 'h'],
      parser: optional('0.0.6', 'µ'),
      patterns: patterns.cpp,
      aliases: ['c++'],
      comments: SLASHES,
      constructs: constructs.cpp,
    }),
  csharp: () =>
    basic({
      extensions: ['cs'],
      parser: optional('0.0.6', 'µ', 'c_sharp'),
      patterns: patterns.csharp,
      aliases: ['c#', 'cs'],
      comments: SLASHES,
      testNames: ['*Test', '*Tests'],
      constructs: constructs.csharp,
    }),
  dart: () => basic({ extensions: ['dart'], parser: optional('0.0.7', '$'), comments: SLASHES, testNames: ['*_test'] }),
  elixir: () =>
    basic({ extensions: ['ex', 'exs'], parser: optional('0.0.7', 'µ'), comments: HASH, testNames: ['*_test'] }),
  haskell: () =>
    basic({ extensions: ['hs'], parser: optional('0.0.3', 'µ'), comments: { line: ['--'], block: ['{-', '-}'] } }),
  json: () => basic({ extensions: ['json'], parser: optional('0.0.6', '$'), comments: { line: [] }, isCode: false }),
  kotlin: () =>
    basic({
      extensions: ['kt', 'kts'],
      parser: optional('0.0.7', 'µ'),
      patterns: patterns.kotlin,
      aliases: ['kt'],
      comments: SLASHES,
      testNames: ['*Test', '*Tests'],
      constructs: constructs.kotlin,
    }),
  lua: () =>
    basic({
      extensions: ['lua'],
      parser: optional('0.0.7', 'µ'),
      comments: { line: ['--'] },
      testNames: ['*_spec'],
      constructs: constructs.lua,
    }),
  markdown: () =>
    basic({
      extensions: ['md', 'markdown'],
      parser: optional('0.0.3', '$'),
      aliases: ['md'],
      comments: MARKUP,
      isCode: false,
    }),
  php: () =>
    basic({
      extensions: ['php', 'phtml'],
      parser: optional('0.0.7', '$'),
      patterns: patterns.php,
      comments: { ...SLASHES, line: ['//', '# '] },
      testNames: ['*Test'],
      constructs: constructs.php,
    }),
  ruby: () =>
    basic({
      extensions: ['rb', 'rake', 'gemspec', 'ru', 'jbuilder'],
      parser: optional('0.0.7', 'µ'),
      patterns: patterns.ruby,
      aliases: ['rb'],
      comments: HASH,
      testNames: ['*_test', '*_spec'],
      constructs: constructs.ruby,
    }),
  scala: () =>
    basic({
      extensions: ['scala'],
      parser: optional('0.0.7', '$'),
      comments: SLASHES,
      testNames: ['*Test'],
      constructs: constructs.scala,
    }),
  sql: () => basic({ extensions: ['sql'], parser: optional('0.0.8', '_'), comments: { ...SLASHES, line: ['--'] } }),
  swift: () =>
    basic({
      extensions: ['swift'],
      parser: optional('0.0.8', 'µ'),
      patterns: patterns.swift,
      comments: SLASHES,
      testNames: ['*Tests'],
      constructs: constructs.swift,
    }),
  toml: () => basic({ extensions: ['toml'], parser: optional('0.0.5', '_'), comments: HASH, isCode: false }),
  yaml: () =>
    basic({
      extensions: ['yml', 'yaml'],
      parser: optional('0.0.6', '$'),
      aliases: ['yml'],
      comments: HASH,
      isCode: false,
    }),
};

export const LANGUAGE_NAMES: readonly string[] = Object.keys(LANGUAGES);

/** Ruby's files that have no extension. */
const NAMED_FILES = /(?:^|\/)(?:Gem|Rake|Pod|Fast|Vagrant)file$/;

const built = new Map<string, Language>();
const dialects = new Map<string, Dialect | undefined>();

/** By its canonical name. Any other name, or none, gives a language of which nothing is known. */
export function factsOf(name: string | undefined = ''): Language {
  const known = built.get(name);
  if (known) return known;
  const facts =
    LANGUAGES[name]?.() ?? basic({ extensions: [], comments: { line: [] }, parser: optional('', '$'), isCode: false });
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

/** Whether the file is in one of them, or is a template that may hold their code. An empty list takes every file. */
export function isInLanguages(languages: readonly string[], path: string): boolean {
  return (
    languages.length === 0 ||
    languageOf(path, languages) !== undefined ||
    templateOf(path)?.languages.some((language) => languages.includes(language)) === true
  );
}

const extensionOf = keepingLatest((path) =>
  path.endsWith('file') && NAMED_FILES.test(path) ? 'rb' : extname(path).slice(1).toLowerCase(),
);

/** For each list of languages, by extension. Each trigger asks with its own list, about each file. */
const answers = new WeakMap<readonly string[], Map<string, string | undefined>>();
const TSX = ['tsx'];

export function languageOf(path: string, among = LANGUAGE_NAMES): string | undefined {
  const extension = extensionOf(path);
  const known = answers.get(among) ?? new Map<string, string | undefined>();
  if (known.has(extension)) return known.get(extension);
  const language = among.find((each) => extensionsOf(each).includes(extension));
  answers.set(among, known.set(extension, language));
  return language;
}

/** The grammar that parses a file. It is the file's language, but for TSX. */
export function grammarOf(path: string): string | undefined {
  return languageOf(path, TSX) ?? languageOf(path);
}

export function grammarsOf(language: string): string[] {
  return language === 'typescript' ? ['typescript', 'tsx'] : [language];
}

export function dialectOf(language: string | undefined = ''): Dialect | undefined {
  if (!dialects.has(language)) dialects.set(language, factsOf(language).dialect());
  return dialects.get(language);
}
