// Fetches the parsers that do not ship with scars. They are native code, so they go to the user's folder and never
// into a project, and only the packages and versions that the table of languages names are asked for.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { ScarsError } from '../errors.js';
import { factsOf } from '../syntax/languages/index.js';
import { dirname, join } from '../syntax/paths.js';
import { dependencyFolder, NODE_TYPES, PREBUILT_PARSER, parserLibrary } from '../syntax/tree/native.js';
import { hasParser, missingParser } from '../syntax/tree/parser.js';
import { parsersFolder } from './home.js';
import { findProgram, launchWords } from './programs.js';
import type { Project } from './project.js';

const DOWNLOAD_MS = 300_000;
/** The rest of a package is its C source and other machines' builds: ten times as much. */
const KEPT_FILES = [PREBUILT_PARSER, NODE_TYPES, 'package.json', 'LICENSE'];

/** Returns those that were missing. Each appears whole or not at all. */
export function installParsers(project: Project, languages: readonly string[]): string[] {
  const missing = [...new Set(languages)].filter((language) => !hasParser(language));
  if (missing.length === 0) return [];
  const packages = missing.map(packageOf);
  const folder = parsersFolder(project.home);
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const scratch = fs.mkdtempSync(join(folder, '.download-'));
  try {
    download(project, packages, scratch);
    for (const language of missing) trim(language, scratch);
    for (const language of missing.filter((name) => !hasParser(name))) {
      fs.rmSync(join(folder, language), { recursive: true, force: true });
      fs.renameSync(join(scratch, language), join(folder, language));
    }
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
  return missing;
}

function packageOf(language: string): string {
  const { parser } = factsOf(language);
  if (parser.from !== 'optional') throw missingParser(language);
  return `@ast-grep/lang-${language}@${parser.version}`;
}

/** npm knows the user's registry, proxy and tokens. It runs outside the project, whose `.npmrc` is not the user's word. */
function download({ env }: Project, packages: string[], folder: string): void {
  const byHand = `Or install ${packages.join(' ')} beside scars, with its install script off.`;
  const npm = findProgram('npm', env);
  if (!npm) throw new ScarsError('Parsers are fetched with npm, which is not on PATH.', `Install npm. ${byHand}`);
  fs.writeFileSync(join(folder, 'package.json'), '{}');
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--no-global', '--fetch-retries=1', '--loglevel=error'];
  const [program = npm, ...words] = [...launchWords(npm), 'install', `--prefix=${folder}`, ...flags, ...packages];
  const { status, stderr, error } = spawnSync(program, words, {
    cwd: folder,
    env,
    encoding: 'utf8',
    timeout: DOWNLOAD_MS,
  });
  if (status === 0) return;
  const cause = error?.message ?? stderr.trim().split('\n').slice(0, 3).join('\n');
  throw new ScarsError(
    `npm could not fetch ${packages.join(', ')}, and nothing was changed.\n${cause}`,
    `Check the network and npm's registry. ${byHand}`,
  );
}

function trim(language: string, scratch: string): void {
  const [from, to] = [join(scratch, `node_modules/@ast-grep/lang-${language}`), join(scratch, language)];
  for (const file of KEPT_FILES.filter((name) => fs.existsSync(join(from, name)))) {
    fs.mkdirSync(dirname(join(to, file)), { recursive: true });
    fs.renameSync(join(from, file), join(to, file));
  }
  if (!loads(language, join(to, PREBUILT_PARSER))) {
    throw new ScarsError(
      `The parser for ${language} has no build that runs on this machine (${process.platform} ${process.arch}).`,
      'Scars with a `text` trigger need no parser.',
    );
  }
}

/** ast-grep ends the whole process when a library does not load, which in a hook would take every scar with it. */
function loads(language: string, file: string): boolean {
  const probe = 'require(process.argv[1]).registerDynamicLanguage({ probe: JSON.parse(process.argv[2]) })';
  const words = ['-e', probe, dependencyFolder('napi'), JSON.stringify(parserLibrary(language, file))];
  return spawnSync(process.execPath, words, { stdio: 'ignore' }).status === 0;
}
