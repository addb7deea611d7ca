// `scars add LANGUAGE` and `scars languages`. A parser is kept for the user, and the project records only that it needs it.
import { neededParsers } from '../enforce/check/parsers.js';
import { ScarsError } from '../errors.js';
import { updateConfig } from '../project/config-file.js';
import { parseConfig } from '../project/config-schema.js';
import { loadLayers } from '../project/layers.js';
import { installParsers } from '../project/parsers.js';
import { openProject, type Project, type ProjectOptions } from '../project/project.js';
import { setYamlKey } from '../scar/edit.js';
import { compileLanguages } from '../scar/keys.js';
import { factsOf, LANGUAGE_NAMES } from '../syntax/languages/index.js';
import { hasParser } from '../syntax/tree/parser.js';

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
