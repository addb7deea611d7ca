import picomatch from 'picomatch';
import { ScarsError } from '../errors.js';
import type { Globs } from './globs.js';

/** More than this many stars in one name can make a regex backtrack for seconds. */
const MOST_STARS = 6;

/** Reads globs as `.gitignore` does: no slash means any depth, a folder covers what is in it, `!` excludes. */
export function compileGlobs(patterns: readonly string[]): Globs {
  return compileRules(patterns, (pattern) => {
    const bare = pattern.replace(/\\{2,}|\\(?=[\w.]|\*\*|\*\.|$)/g, '/').replace(/^\.(?=\/|$)/, '/');
    const body = bare.replace(/^\/+|\/+$/g, '');
    if (body === '') return '^$';
    const anchored = bare.startsWith('/') || body.includes('/');
    const name = toSource(body.replace(/\/\*\*$/, ''));
    const isFolder = bare.endsWith('/') || body.endsWith('/**');
    const end = isFolder ? '/' : body.endsWith('/*') ? '$' : '(?:/|$)';
    return `${anchored ? '^' : '(?:^|/)'}(?:${name})${end}`;
  });
}

/** Globs over whole names, such as branches: `main` is not `feature/main`, and `*` crosses slashes. */
export function compileNameGlobs(patterns: readonly string[]): Globs {
  return compileRules(patterns, (pattern) => `^(?:${toSource(pattern, { bash: true })})$`);
}

/** The glob for one file, by its path from the root. */
export function literalGlob(path: string): string {
  const escaped = path.replace(/[*?[\]{}]|^!/g, '\\$&');
  return path.includes('/') ? escaped : `/${escaped}`;
}

function compileRules(patterns: readonly string[], sourceOf: (pattern: string) => string): Globs {
  const rules = patterns.map((written) => {
    const pattern = written.trim();
    const negated = pattern.startsWith('!');
    return { source: sourceOf(negated ? pattern.slice(1) : pattern), negated };
  });
  return { patterns: [...patterns], rules };
}

function toSource(glob: string, options: picomatch.PicomatchOptions = {}): string {
  const crowded = glob.split(/[/,]/).some((name) => (name.match(/\*+/g)?.length ?? 0) > MOST_STARS);
  if (crowded || (glob.match(/\*\*/g)?.length ?? 0) > MOST_STARS) {
    throw new ScarsError(
      `The glob "${glob}" has more than ${MOST_STARS} stars in one part.`,
      'Split it into simpler ones.',
    );
  }
  // Parentheses are ordinary in folder names, as in `app/(shop)/`, and mean nothing in .gitignore.
  const plain = glob.replace(/(?<!\\)[()|]/g, '\\$&').replaceAll('[!', '[^');
  // picomatch never returns from a run of backslashes at the end, and leaves a group open for a lone brace.
  const single = plain.replace(/\\{2,}/g, '\\').replace(/\\$/, '');
  const literal = hasPairedBraces(single) ? single : single.replace(/(?<!\\)[{}]/g, '\\$&');
  const settings = {
    dot: true,
    nonegate: true,
    noextglob: true,
    windows: false,
    fastpaths: false,
    strictSlashes: true,
    ...options,
  };
  const { output } = picomatch.parse(literal, settings);
  try {
    return new RegExp(output, 's').source;
  } catch {
    throw new ScarsError(`"${glob}" is not a valid glob.`, 'Check its brackets and braces.');
  }
}

function hasPairedBraces(glob: string): boolean {
  let depth = 0;
  for (const [brace] of glob.matchAll(/(?<!\\)[{}]/g)) {
    depth += brace === '{' ? 1 : -1;
    if (depth < 0) return false;
  }
  return depth === 0;
}
