// Where a pattern may apply: everywhere, outside the tests, or only near the fix.
import { compileGlobs, literalGlob } from '../../syntax/compile-globs.js';
import { matchesGlobs } from '../../syntax/globs.js';
import { TEST_FILES } from '../../syntax/languages/test-files.js';
import type { SameMistake } from './read.js';

export interface PathScope {
  /** The scar's `paths`; empty for the whole project. */
  paths: string[];
  covers(path: string): boolean;
  /** How much of a pattern's reach is left here: 1 for the whole project. */
  share: number;
}

/** So a pattern for one folder ranks below a narrower one for the whole project. */
const FOLDER_SHARE = 0.65;
const TESTS = TEST_FILES.map((glob) => ({ glob, globs: compileGlobs([glob]) }));

/** Widest first. Each takes in all the fixed places. Tests are left out only where the pattern matches some. */
export function scopesOf(fixed: SameMistake, matches: readonly { path: string }[]): PathScope[] {
  const matched = new Set(matches.map(({ path }) => TESTS.find(({ globs }) => matchesGlobs(globs, path))));
  const exclusions = TESTS.filter((tests) => matched.has(tests)).map(({ glob }) => `!${glob}`);
  const steps = fixed[0].path.split('/').slice(0, -1);
  const folders = steps
    .map((_, depth) => `${steps.slice(0, depth + 1).join('/')}/`)
    .filter((folder) => fixed.every(({ path }) => path.startsWith(folder)));
  const scopes = [[], ...folders.map((folder) => [`/${literalGlob(folder)}`])].map((places) => {
    const paths = [...places, ...exclusions];
    const globs = compileGlobs(paths);
    const covers = (path: string): boolean => paths.length === 0 || matchesGlobs(globs, path);
    return { paths, covers, share: places.length > 0 ? FOLDER_SHARE : 1 };
  });
  return fixed[0].isPrivate ? scopes.slice(-1) : scopes;
}
