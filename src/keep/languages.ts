// `scars add LANGUAGE` and `scars languages`. A parser is kept for the user, and the project records only that it needs it.
import { neededParsers } from '../enforce/check/parsers.js';
import { ScarsError } from '../errors.js';
import { updateConfig } from '../project/config-file.js';
import { parseConfig } from '../project/config-schema.js';
import { splitFields, tryGit } from '../project/git/run.js';
import { loadLayers } from '../project/layers.js';
import { installParsers } from '../project/parsers.js';
import { openProject, type Project, type ProjectOptions } from '../project/project.js';
import { setYamlKey } from '../scar/edit.js';
import { compileLanguages } from '../scar/keys.js';
import { groupBy } from '../syntax/groups.js';
import { factsOf, LANGUAGE_NAMES, languageOf } from '../syntax/languages/index.js';
import { hasParser } from '../syntax/tree/parser.js';
import { isVendored } from '../syntax/vendored.js';

export interface LanguageStatus {
  name: string;
  parser: 'built in' | 'installed' | 'not installed';
  /** The config or a scar of this project asks for it. */
  needed: boolean;
}

export interface LanguagesResult {
  languages: LanguageStatus[];
  /** Those whose parser this call fetched. */
  installed: string[];
}

/** Of a project's files of code. Below it, a language is a few scripts at the side. */
const LARGE_SHARE = 0.25;

/** Every language that scars knows. With `install`, it first fetches the parsers that this project needs and lacks. */
export async function listLanguages(options: ProjectOptions & { install?: boolean } = {}): Promise<LanguagesResult> {
  const project = openProject(options);
  const needed = await neededLanguages(project);
  const installed = options.install ? installParsers(project, needed) : [];
  return { languages: LANGUAGE_NAMES.map((name) => statusOf(name, needed.includes(name))), installed };
}

/** Fetches the parsers, and lists them under `languages` in the config. With `personal`, the project is not touched. */
export async function addLanguages(
  options: ProjectOptions & { names: readonly string[]; personal?: boolean },
): Promise<LanguagesResult> {
  const project = openProject(options);
  const names = [...new Set(compileLanguages([...options.names]))];
  const installed = installParsers(project, names);
  if (!options.personal) recordLanguages(project, (recorded) => [...recorded, ...names.filter(isOptional)]);
  return { languages: names.map((name) => statusOf(name, !options.personal)), installed };
}

/** Takes them off the config's list. The parsers stay, since other projects may use them. */
export async function removeLanguages(
  options: ProjectOptions & { names: readonly string[] },
): Promise<LanguagesResult> {
  const project = openProject(options);
  const names = compileLanguages([...options.names]);
  recordLanguages(project, (recorded) => {
    const absent = names.find((name) => !recorded.includes(name));
    if (absent) throw new ScarsError(`The config does not list ${absent} under \`languages\`.`);
    return recorded.filter((name) => !names.includes(name));
  });
  const needed = await neededLanguages(project);
  return { languages: names.map((name) => statusOf(name, needed.includes(name))), installed: [] };
}

/** For `init`: the parsers that this machine lacks, and that the project needs or is largely written for. */
export async function adviceOnParsers(project: Project): Promise<string[]> {
  const missing = [...new Set(await neededLanguages(project))].filter((name) => !hasParser(name));
  if (missing.length > 0)
    return [`This project needs a parser for ${missing.join(', ')}. Run \`scars languages --install\`.`];
  const paths = project.git ? splitFields(tryGit(project, ['ls-files', '-z']) ?? '') : [];
  const code = paths
    .flatMap((path) => (isVendored(path) ? [] : (languageOf(path) ?? [])))
    .filter((name) => factsOf(name).isCode);
  return groupBy(code, (name) => name)
    .flatMap((group) => (group.length >= LARGE_SHARE * code.length && !hasParser(group[0]) ? group[0] : []))
    .map(
      (name) =>
        `Much of this project is ${name}. \`scars add ${name}\` fetches its parser, so that scars can match its syntax.`,
    );
}

async function neededLanguages(project: Project): Promise<string[]> {
  return (await loadLayers(project)).flatMap((layer) => {
    const active = layer.scars.filter(({ level }) => level !== 'off');
    return neededParsers(layer.project, active, layer.config).map(({ language }) => language);
  });
}

function recordLanguages(project: Project, change: (recorded: string[]) => string[]): void {
  updateConfig(project, (yaml) => {
    const before = parseConfig(yaml, '').config?.languages ?? [];
    const after = [...new Set(change(before))];
    return after.join() === before.join() ? yaml : setYamlKey(yaml, 'languages', after.length > 0 ? after : undefined);
  });
}

function isOptional(language: string): boolean {
  return factsOf(language).parser.from === 'optional';
}

function statusOf(name: string, needed: boolean): LanguageStatus {
  return { name, parser: !hasParser(name) ? 'not installed' : isOptional(name) ? 'installed' : 'built in', needed };
}
