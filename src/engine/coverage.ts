import type { Scar } from '../scar/types.js';
import { isMarkedGenerated } from '../syntax/generated.js';
import { matchesGlobs } from '../syntax/globs.js';
import { isInLanguages, languageOf } from '../syntax/languages/index.js';
import { keepingLatest } from '../syntax/latest.js';
import { isAbsolute } from '../syntax/paths.js';
import { describeGlobs } from './describe.js';
import type { ChangeEvent } from './events.js';
import type { Scope } from './scope.js';
import type { World } from './world.js';

/** Whether a file of the project lies within `paths` and `languages`. */
export function coversPath({ paths, languages }: Pick<Scar, 'paths' | 'languages'>, path: string): boolean {
  return !isAbsolute(path) && isInLanguages(languages, path) && (!paths || matchesGlobs(paths, path));
}

/** Scars quote the very mistakes that they forbid. */
export const isScarData = keepingLatest(
  (path) => `/${path}`.includes('/.scars/') || `/${path}`.endsWith('/review_scars.jsonl'),
);

/** A mark that the change itself adds to an existing file does not count: that would be a way round every scar. */
export function isGenerated({ path, before, after }: ChangeEvent, world: World): boolean {
  const text = before || after;
  return world.isExempt?.(path) === true || (typeof text === 'string' && isMarkedGenerated(text));
}

/** As `coversPath`, for the scar being judged. A template holds a language's code, but is not a file of that language. */
export function isInScope({ scar, note }: Scope, path: string, { withTemplates = false } = {}): boolean {
  const covers =
    coversPath(scar, path) &&
    (withTemplates || scar.languages.length === 0 || languageOf(path, scar.languages) !== undefined);
  if (!covers) note?.(whyOutside(scar, path));
  return covers;
}

function whyOutside({ paths, languages }: Scar, path: string): string {
  if (isAbsolute(path)) return `${path} lies outside the project.`;
  return paths && !matchesGlobs(paths, path)
    ? `${path} lies outside its \`paths\` (${describeGlobs(paths)}).`
    : `${path} is not in its \`language\` (${languages.join(', ')}).`;
}
