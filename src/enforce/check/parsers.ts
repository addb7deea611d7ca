import { parsedLanguages } from '../../engine/kinds.js';
import { distinctProblems, messageOf, type Problem } from '../../errors.js';
import type { Config } from '../../project/config.js';
import type { Project } from '../../project/project.js';
import { configFile } from '../../project/sources.js';
import type { Scar } from '../../scar/types.js';
import { hasParser, missingParser } from '../../syntax/tree/parser.js';

/** Each language that is to be parsed, with the file that asks for it: a scar, or else the config. */
export function neededParsers(
  project: Project,
  scars: readonly Scar[],
  { languages }: Config,
): { language: string; file: string }[] {
  const byScars = scars.flatMap((scar) => parsedLanguages(scar).map((language) => ({ language, file: scar.file })));
  const others = languages.filter((name) => !byScars.some(({ language }) => language === name));
  return [...byScars, ...others.map((language) => ({ language, file: configFile(project) }))];
}

/** A scar that needs a parser loads without it, and then cannot judge. */
export function missingParsers(project: Project, scars: readonly Scar[], config: Config): Problem[] {
  const needed = neededParsers(project, scars, config);
  const missing = [...new Set(needed.map(({ language }) => language))].filter((language) => !hasParser(language));
  return distinctProblems(
    needed.flatMap(({ language, file }) =>
      missing.includes(language) ? { file, message: messageOf(missingParser(language)) } : [],
    ),
  );
}
