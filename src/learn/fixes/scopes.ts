// Where a mistake may apply: everywhere, outside the tests, or near the fix.
import { compileGlobs } from '../../syntax/compile-globs.js';
import { matchesGlobs } from '../../syntax/globs.js';
import { TEST_FILES } from '../../syntax/languages/test-files.js';

export interface PathScope {
  /** The scar's `paths`; none for the whole project. */
  paths?: string[];
  covers(path: string): boolean;
  /** What is left of a pattern's reach here. */
  share: number;
  /** It is a folder or a file, and not the project. */
  isLocal: boolean;
}

const TESTS = TEST_FILES.map((glob) => ({ glob, globs: compileGlobs([glob]) }));
const EVERYWHERE: PathScope = { covers: () => true, share: 1, isLocal: false };

/** Widest first. Each takes in all of `fixed`. Only exclusions that drop one of `matched` are written. */
export function scopesOf(fixed: readonly string[], matched: readonly string[], isPrivate = false): PathScope[] {
  const needed = new Set(matched.map((path) => TESTS.find(({ globs }) => matchesGlobs(globs, path))));
  const tests = TESTS.filter((kind) => needed.has(kind)).map(({ glob }) => `!${glob}`);
  const scope = (places: string[], share: number): PathScope => {
    const paths = [...places, ...tests];
    const globs = compileGlobs(paths);
    return { paths, covers: (path) => matchesGlobs(globs, path), share, isLocal: places.length > 0 };
  };
  const folders = sharedFolders(fixed).map((folder, depth) =>
    scope([`/${escapeGlob(folder)}/`], 0.7 - Math.min(depth, 4) * 0.05),
  );
  const files = [...new Set(fixed)].map((path) => `/${escapeGlob(path)}`);
  const wide = [tests.length > 0 ? scope([], 1) : EVERYWHERE, ...folders];
  return [
    ...(isPrivate ? wide.slice(-1) : wide),
    ...(files.length === 1 ? [{ ...scope(files, 0.3), paths: files }] : []),
  ];
}

/** The folders that hold all of `paths`, outermost first. */
function sharedFolders(paths: readonly string[]): string[] {
  const steps = (paths[0] ?? '').split('/').slice(0, -1);
  return steps
    .map((_, index) => steps.slice(0, index + 1).join('/'))
    .filter((folder) => paths.every((path) => path.startsWith(`${folder}/`)));
}

function escapeGlob(path: string): string {
  return path.replace(/[*?[\]{}()!\\]/g, '\\$&');
}
