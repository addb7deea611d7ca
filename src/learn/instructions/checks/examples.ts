import type { Block } from '../../../scar/page.js';
import { compileGlobs } from '../../../syntax/compile-globs.js';
import { matchesGlobs } from '../../../syntax/globs.js';
import { extensionsOf, isInLanguages, languageOf } from '../../../syntax/languages/index.js';

/** How many names of a long list a title has room for. */
const NAMES_SHOWN = 3;

export function shell(text: string): Block {
  return { tag: 'sh', text };
}

export function session(...lines: string[]): Block {
  return { tag: 'session', text: lines.join('\n') };
}

export function file(path: string, text: string): Block {
  return { tag: languageOf(path) ?? 'text', path, text };
}

/** A path that `globs` and `languages` cover. Undefined when they leave none. */
export function samplePath(globs: readonly string[], languages: readonly string[] = []): string | undefined {
  const extensions = [...languages.flatMap(extensionsOf), 'ts'];
  const included = globs.filter((glob) => !glob.startsWith('!'));
  const stems = (included.length > 0 ? included : ['src/']).map(fillIn);
  const candidates = extensions.flatMap((extension) =>
    stems.flatMap((stem) => {
      const inside = `${stem.replace(/\/$/, '')}/example.${extension}`;
      return stem.endsWith('/')
        ? [inside]
        : [stem.replace(/\.example$/, `.${extension}`), `${stem}.${extension}`, inside];
    }),
  );
  const compiled = compileGlobs(globs);
  return candidates.find(
    (path) => isInLanguages(languages, path) && (globs.length === 0 || matchesGlobs(compiled, path)),
  );
}

function fillIn(glob: string): string {
  return glob
    .replace(/^\/|\*\*\//g, '')
    .replace(/\*\*$/, '')
    .replace(/\{([^,{}]*)[^{}]*\}/g, '$1')
    .replace(/\*+/g, 'example');
}

/** "a, b or c", cut short for a heading. */
export function joinNames(names: readonly string[], conjunction = 'or'): string {
  const all = [...new Set(names)];
  if (all.length > NAMES_SHOWN + 1)
    return `${all.slice(0, NAMES_SHOWN).join(', ')} ${conjunction} ${all.length - NAMES_SHOWN} more`;
  return all.length > 1 ? `${all.slice(0, -1).join(', ')} ${conjunction} ${all.at(-1)}` : all.join('');
}

export function listOf(terms: readonly string[], conjunction = 'or'): string {
  return joinNames(
    terms.map((term) => `\`${term}\``),
    conjunction,
  );
}
