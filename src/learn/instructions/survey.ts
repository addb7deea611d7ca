import { compileGlobs } from '../../syntax/compile-globs.js';
import { matchesGlobs } from '../../syntax/globs.js';
import { languageOf } from '../../syntax/languages/index.js';
import { SOURCE_LANGUAGES } from './vocabulary.js';

/** What the project's file names say: they settle a rule's language, and where a path that it names really is. */
export interface Survey {
  /** The programming languages used within `globs`, most used first. */
  languagesIn(globs: readonly string[]): string[];
  /** Undefined in a project that has no code yet, where nothing can be ruled out. */
  has(glob: string): boolean | undefined;
}

/** A language below this share of the files is a stray script, not what the instructions are about. */
const LEAST_SHARE = 0.03;

export function surveyOf(files: readonly string[]): Survey {
  const sources = files.flatMap((path) => {
    const language = languageOf(path);
    return language && SOURCE_LANGUAGES.includes(language) ? [{ path, language }] : [];
  });
  const known = new Map<string, string[]>();
  const countLanguages = (patterns: readonly string[]): string[] => {
    const globs = compileGlobs(patterns);
    const covered = sources.filter(({ path }) => patterns.length === 0 || matchesGlobs(globs, path));
    const counts = new Map<string, number>();
    for (const { language } of covered) counts.set(language, (counts.get(language) ?? 0) + 1);
    const used = [...counts].filter(([, count]) => count >= covered.length * LEAST_SHARE);
    return used.sort((a, b) => b[1] - a[1]).map(([language]) => language);
  };
  return {
    languagesIn(globs) {
      const key = globs.join('\n');
      const languages = known.get(key) ?? countLanguages(globs);
      known.set(key, languages);
      return languages;
    },
    has(glob) {
      const globs = compileGlobs([glob]);
      return sources.length === 0 ? undefined : files.some((path) => matchesGlobs(globs, path));
    },
  };
}
