// What a reader of instructions is expected to know: which bare words are programs, libraries and functions.
import { factsOf, LANGUAGE_NAMES } from '../../syntax/languages/index.js';
import { names } from './lists.js';

export const SCRIPT_LANGUAGES = ['typescript', 'javascript'];
/** Stylesheets, shell scripts and queries are code, but a rule that names no language is not about them. */
export const SOURCE_LANGUAGES = LANGUAGE_NAMES.filter(
  (name) => factsOf(name).isCode && !['css', 'bash', 'sql'].includes(name),
);
export const KEYWORDS = names('keywords');

export const PROGRAMS = new Set([...names('plain-programs'), ...names('programs')]);
export const PACKAGE_MANAGERS = [names('javascript-managers'), names('python-managers')];

/** A list whose entries read `name: language language`. */
function withLanguages(list: string): [name: string, languages: string[]][] {
  return names(list).map((entry) => {
    const [name = '', languages] = entry.split(': ');
    return [name, languages?.split(' ') ?? []];
  });
}

export const LIBRARIES = new Map(withLanguages('libraries'));
export const FUNCTIONS = new Map(withLanguages('functions'));
export const API_LANGUAGES = withLanguages('apis').map(
  ([start, languages]) => [new RegExp(`^${start}`), languages] as const,
);
