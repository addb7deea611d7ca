import { compileGlobs } from '../../syntax/compile-globs.js';
import { matchesGlobs } from '../../syntax/globs.js';
import { languageOf } from '../../syntax/languages/index.js';
import { SOURCE_LANGUAGES } from './vocabulary.js';

/** What the project's file names say: they settle a rule's language, and where a path that it names really is. */
export interface Survey {
  /** In a project that has no code yet, nothing can be ruled out. */
  hasCode: boolean;
  /** The programming languages within `globs`, most used first, each with its share of the source files there. */
  languagesIn(globs: readonly string[]): [language: string, share: number][];
  has(glob: string): boolean;
}

export function surveyOf(files: readonly string[]): Survey {
  const sources = files.flatMap((path) => {
    const language = languageOf(path, SOURCE_LANGUAGES);
    return language ? { path, language } : [];
  });
  return {
    hasCode: sources.length > 0,
    languagesIn(patterns) {
      const globs = compileGlobs(patterns);
      const covered = sources.filter(({ path }) => patterns.length === 0 || matchesGlobs(globs, path));
      const shares = new Map<string, number>();
      for (const { language } of covered) shares.set(language, (shares.get(language) ?? 0) + 1 / covered.length);
      return [...shares].sort((a, b) => b[1] - a[1]);
    },
    has(glob) {
      const globs = compileGlobs([glob]);
      return files.some((path) => matchesGlobs(globs, path));
    },
  };
}
