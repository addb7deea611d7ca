// What an author has to know of the project to turn a sentence into paths and commands.
import type { Project } from '../../project/project.js';
import { readProjectFile } from '../../project/tree.js';
import { groupBy, largestFirst } from '../../syntax/groups.js';
import { dirname, extname, join } from '../../syntax/paths.js';
import { safeQuote } from '../../syntax/secrets.js';
import { isVendored } from '../../syntax/vendored.js';
import type { Study } from './lesson.js';

const MOST = { folders: 14, extensions: 3, tasks: 40, taskChars: 90 };
const FOLDER_DEPTH = 2;

/** The files that name a project's own commands, and how to list those. */
const TASK_FILES: Record<string, (text: string) => string[]> = {
  'package.json': packageScripts,
  Makefile: (text) => targetsIn(text).map((target) => `make ${target}`),
  justfile: (text) => targetsIn(text).map((target) => `just ${target}`),
  Justfile: (text) => targetsIn(text).map((target) => `just ${target}`),
};

/** `folder` is the part of the project that the lesson is about. */
export function projectFacts(project: Project, paths: readonly string[], folder = ''): Study['parts'] {
  const known = new Set(paths);
  const tasks = [...new Set([folder, ''])].flatMap((place) =>
    Object.entries(TASK_FILES).flatMap(([name, list]) => {
      const file = join(place || '.', name);
      const found = known.has(file) ? list(readProjectFile(project, file) ?? '').slice(0, MOST.tasks) : [];
      return found.length > 0 ? [`${file}:`, ...found.map((task) => `  ${safeQuote(task, MOST.taskChars)}`)] : [];
    }),
  );
  return [
    { heading: "The project's own commands", text: tasks.join('\n'), isGeneral: true },
    { heading: "The project's largest folders", text: largestFolders(paths).join('\n'), isGeneral: true },
  ];
}

function packageScripts(text: string): string[] {
  try {
    return Object.entries({ ...JSON.parse(text).scripts }).map(([name, script]) => `${name}: ${script}`);
  } catch {
    return [];
  }
}

function targetsIn(text: string): string[] {
  return [...new Set(text.match(/^\w[\w./-]*(?=[^:=\n]*:(?!=))/gm))];
}

function largestFolders(paths: readonly string[]): string[] {
  const folderOf = (path: string): string => dirname(path).split('/', FOLDER_DEPTH).join('/');
  const own = paths.filter((path) => !isVendored(path) && extname(path) !== '');
  return largestFirst(groupBy(own, folderOf))
    .slice(0, MOST.folders)
    .map((files) => {
      const kinds = largestFirst(groupBy(files, extname)).slice(0, MOST.extensions);
      return `${folderOf(files[0])}/  ${kinds.map((kind) => `${kind.length} *${extname(kind[0])}`).join(', ')}`;
    });
}
