// What a reader of instructions is expected to know: which bare words are programs, libraries and functions.
import { names } from './lists.js';

export const SCRIPT_LANGUAGES = ['typescript', 'javascript'];
export const SOURCE_LANGUAGES = names('source-languages');

export const PLAIN_PROGRAMS = names('plain-programs');

export const PROGRAMS = new Set([...PLAIN_PROGRAMS, ...names('programs')]);

export const SUBCOMMANDS = names('subcommands');

export const PACKAGE_MANAGERS = [names('javascript-managers'), names('python-managers')];

const PYTHON_TOOLS = names('python-tools');

/** Each wrapper, with the programs that a project which uses it would run through it. */
export const WRAPPERS: Record<string, string[]> = {
  'uv run': PYTHON_TOOLS,
  'poetry run': PYTHON_TOOLS,
  'pipenv run': PYTHON_TOOLS,
  'pdm run': PYTHON_TOOLS,
  'hatch run': PYTHON_TOOLS,
  'pixi run': PYTHON_TOOLS,
  'bundle exec': names('ruby-tools'),
};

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

export const FILE_EXTENSIONS = names('extensions');

export const FILE_NAMES = names('file-names');
