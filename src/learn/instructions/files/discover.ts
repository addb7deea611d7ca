import { messageOf, type Problem, ScarsError } from '../../../errors.js';
import { isInAgentFolder } from '../../../hosts/hooks.js';
import { instructedFolder, isPrivateInstructionFile } from '../../../hosts/instruction-files.js';
import { readText, realPath } from '../../../project/files.js';
import { leadsOut } from '../../../project/links.js';
import type { Project } from '../../../project/project.js';
import { dirname, join, resolve, within } from '../../../syntax/paths.js';

export interface InstructionFile {
  /** Relative to the root, with links resolved. */
  path: string;
  /** With its front matter blanked, so that lines keep their numbers. */
  markdown: string;
  /** The folder that it speaks for; empty for the whole project. */
  folder: string;
  globs: string[];
}

const MOST_BYTES = 256 * 1024;
const MOST_FILES = 500;
const MOST_IMPORT_DEPTH = 5;

/** Instructions in these are samples, or another project's. */
const FOREIGN =
  /(?:^|\/)(?:node_modules|vendor|third[_-]party|_*fixtures?_*|testdata|templates?|examples?\/[^/]+|skills|worktrees)(?:\/|$)/i;
/** A file in this folder speaks for the one above. */
const AGENTS_FOLDER = /(?:^|\/)\.(?:agents?|ai)$/;
const IMPORT = /(?<![^\s(*])@((?:\.{1,2}\/)?[\w.][\w./-]*\.(?:mdc?|txt))\b/gi;
const CODE_OR_COMMENT = /^ {0,8}(```|~~~)[\s\S]*?^ {0,8}\1|`[^`\n]+`|<!--[\s\S]*?-->/gm;
const PAGE_NAME = /(?<![\w./-])[\w./-]+\.mdc?\b/g;

/**
 * The instruction files among `paths`, outermost first, and the files that they import. `withNamed` adds the pages in an
 * agent's own folder that they only name. Those may hold just for some tasks, which takes an author to tell.
 */
export function readInstructionFiles(
  project: Project,
  paths: readonly string[],
  { withNamed = false } = {},
): { files: InstructionFile[]; problems: Problem[] } {
  const files = new Map<string, InstructionFile>();
  const problems: Problem[] = [];
  const pages = new Set(withNamed ? paths.filter(isInAgentFolder) : []);
  const queue = paths
    .flatMap((path) => {
      // Scars are committed, so they are not made from a file that one person keeps to themselves.
      const folder = isPrivateInstructionFile(path) ? undefined : instructedFolder(path);
      return folder === undefined || FOREIGN.test(folder)
        ? []
        : [{ path, folder: folder.replace(AGENTS_FOLDER, ''), globs: [] as string[], depth: 0 }];
    })
    .sort((a, b) => a.folder.length - b.folder.length);
  for (const { path: written, folder, globs, depth } of queue) {
    try {
      const path = within(project.root, realPath(resolve(project.root, written)));
      if (path === undefined || leadsOut(project, resolve(project.root, written)))
        throw new ScarsError('It lies outside the project, and was not read.');
      if (files.has(path)) continue;
      if (files.size >= MOST_FILES) return { files: [...files.values()], problems: [...problems, tooMany(path)] };
      const text = readText(join(project.root, path), MOST_BYTES);
      if (text === undefined) throw new ScarsError('It is not a text file.');
      if (text === null) continue;
      const file = toInstructionFile(path, text, folder, globs);
      files.set(path, file);
      for (const next of depth < MOST_IMPORT_DEPTH ? [...importedBy(file), ...namedBy(file, pages)] : [])
        queue.push({ ...file, path: next, depth: depth + 1 });
    } catch (error) {
      if (!(error instanceof ScarsError)) throw error;
      problems.push({ file: written, message: messageOf(error).replace(`${project.root}/`, '') });
    }
  }
  return { files: [...files.values()], problems };
}

function importedBy({ path, markdown }: InstructionFile): string[] {
  return [...markdown.replace(CODE_OR_COMMENT, '').matchAll(IMPORT)].map(([, name = '']) => join(dirname(path), name));
}

/** A link starts from its own file, and a name in prose from the top. */
function namedBy({ path, markdown }: InstructionFile, pages: ReadonlySet<string>): string[] {
  const names = pages.size > 0 ? (markdown.match(PAGE_NAME) ?? []) : [];
  return names.flatMap((name) => [join(dirname(path), name), name]).filter((page) => pages.has(page));
}

function tooMany(file: string): Problem {
  return { file, message: `Only the first ${MOST_FILES} instruction files are read.` };
}

function toInstructionFile(path: string, text: string, folder: string, inherited: string[]): InstructionFile {
  const [front = '', yaml = ''] = /^---[ \t]*\n([\s\S]*?)\n---[ \t]*(?=\n|$)/.exec(text) ?? [];
  const own = /^alwaysApply: *true\b/m.test(yaml) ? [] : globsIn(yaml);
  const globs = own.map((glob) => (folder ? `${folder}/${glob.includes('/') ? '' : '**/'}${glob}` : glob));
  const markdown = front.replace(/[^\n]+/g, '') + text.slice(front.length);
  return { path, markdown, folder, globs: globs.length > 0 ? globs : inherited };
}

/** Cursor's `globs`, Copilot's `applyTo` and Claude Code's `paths`. Cursor writes `globs: *.ts`, which is not YAML. */
function globsIn(frontMatter: string): string[] {
  const value = /^(?:globs|applyTo|paths):(.*(?:\n[ -].*)*)/m.exec(frontMatter)?.[1] ?? '';
  const bare = value
    .replace(/ #.*|^ *- /gm, ' ')
    .trim()
    .replace(/^\[|\]$/g, '');
  const globs = bare.match(/(?:\{[^{}]{0,200}\}|[^,\s'"])+/g) ?? [];
  const coversAll = globs.some((glob) => /^(?:\*\*\/)?\*+(?:\.\*)?$/.test(glob));
  return coversAll ? [] : globs.map((glob) => glob.replace(/^\.\//, ''));
}
