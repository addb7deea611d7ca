// `scars explain --tree`.
import { ScarsError } from '../errors.js';
import { readText } from '../project/files.js';
import { blobName, readBlobs } from '../project/git/objects.js';
import { requireCommit } from '../project/git/run.js';
import { openProject, type ProjectOptions } from '../project/project.js';
import { grammarOf } from '../syntax/languages/index.js';
import { templateOf } from '../syntax/languages/templates.js';
import { resolve, within } from '../syntax/paths.js';
import { maskSecrets } from '../syntax/secrets.js';
import { countLines, plural } from '../syntax/text.js';
import { describeTree } from '../syntax/tree/describe.js';

export interface TreeOptions extends ProjectOptions {
  /** `PATH` or `PATH:LINE`. */
  place: string;
  /** Read the file as it was in this commit. */
  at?: string;
}

export interface TreeResult {
  path: string;
  language: string;
  /** One node a line, indented, with its line number, field name and kind. */
  tree: string;
}

export async function syntaxTree(options: TreeOptions): Promise<TreeResult> {
  const project = openProject(options);
  const [, path = options.place, digits] = /^(.+):(\d+)$/.exec(options.place) ?? [];
  const [file, line] = [resolve(project.cwd, path), digits === undefined ? undefined : Number(digits)];
  const revision = options.at === undefined ? undefined : requireCommit(project, options.at);
  const [text] = revision
    ? readBlobs(project, [blobName(revision, within(project.root, file) ?? path)])
    : [readText(file)];
  if (typeof text !== 'string')
    throw new ScarsError(`${path} does not exist${revision ? ` in ${options.at}` : ''}, or is not a text file.`);
  const embedded = templateOf(path)?.read(text);
  const language = embedded?.grammar ?? grammarOf(path);
  if (!language)
    throw new ScarsError(`${path} is in no language that scars can parse.`, 'Use a `text` trigger for it.');
  if (line !== undefined && (line < 1 || line > countLines(text)))
    throw new ScarsError(`There is no line ${line}: ${path} has ${plural(countLines(text), 'line')}.`);
  return { path, language, tree: maskSecrets(describeTree(language, embedded?.source ?? text, line).join('\n')) };
}
