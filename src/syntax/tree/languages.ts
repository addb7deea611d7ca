import { extname } from '../paths.js';

interface Language {
  extensions: string[];
  aliases?: string[];
}

/** A language that `@ast-grep/napi` lacks comes from the pack `@ast-grep/lang-<name>`. */
const LANGUAGES: Record<string, Language> = {
  javascript: { extensions: ['js', 'jsx', 'mjs', 'cjs'], aliases: ['js', 'jsx', 'node'] },
  typescript: { extensions: ['ts', 'tsx', 'mts', 'cts'], aliases: ['ts'] },
  tsx: { extensions: ['tsx'] },
  python: { extensions: ['py', 'pyi', 'ipynb'], aliases: ['py'] },
  go: { extensions: ['go'], aliases: ['golang'] },
  java: { extensions: ['java'] },
  rust: { extensions: ['rs'], aliases: ['rs'] },
  html: { extensions: ['html', 'htm'] },
  css: { extensions: ['css'] },
  bash: { extensions: ['sh', 'bash', 'zsh'], aliases: ['sh', 'shell'] },
  c: { extensions: ['c', 'h'] },
  cpp: { extensions: ['cpp', 'cc', 'cxx', 'hpp', 'hh'], aliases: ['c++'] },
  csharp: { extensions: ['cs'], aliases: ['c#', 'cs'] },
  dart: { extensions: ['dart'] },
  elixir: { extensions: ['ex', 'exs'] },
  haskell: { extensions: ['hs'] },
  json: { extensions: ['json'] },
  kotlin: { extensions: ['kt', 'kts'], aliases: ['kt'] },
  lua: { extensions: ['lua'] },
  markdown: { extensions: ['md', 'markdown'], aliases: ['md'] },
  php: { extensions: ['php'] },
  ruby: { extensions: ['rb', 'rake'], aliases: ['rb'] },
  scala: { extensions: ['scala'] },
  sql: { extensions: ['sql'] },
  swift: { extensions: ['swift'] },
  toml: { extensions: ['toml'] },
  yaml: { extensions: ['yml', 'yaml'], aliases: ['yml'] },
};

export const LANGUAGE_NAMES: readonly string[] = Object.keys(LANGUAGES);

/** The canonical name for a name, an alias or a fence tag, in any letter case. */
export function languageNamed(written: string): string | undefined {
  const name = written.toLowerCase();
  return LANGUAGE_NAMES.find((known) => known === name || LANGUAGES[known]?.aliases?.includes(name));
}

export function extensionsOf(language: string): readonly string[] {
  return LANGUAGES[language]?.extensions ?? [];
}

/** An empty list takes every file. */
export function isInLanguages(languages: readonly string[], path: string): boolean {
  if (languages.length === 0) return true;
  const extension = extname(path).slice(1).toLowerCase();
  return languages.some((language) => extensionsOf(language).includes(extension));
}

export function languageOf(path: string): string | undefined {
  return LANGUAGE_NAMES.find((language) => isInLanguages([language], path));
}

/** The grammar that parses a file. It is the file's language, but for TSX. */
export function grammarOf(path: string): string | undefined {
  return isInLanguages(['tsx'], path) ? 'tsx' : languageOf(path);
}

export function grammarsOf(language: string): string[] {
  return language === 'typescript' ? ['typescript', 'tsx'] : [language];
}
