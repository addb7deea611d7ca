// The packages' own loaders cost the hook 10 ms, mostly for `child_process`. So the usual files are opened directly,
// and the loaders are the way for any other platform or layout.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import type * as AstGrep from '@ast-grep/napi';
import { packageFile } from '../../package.js';
import { factsOf } from '../languages/index.js';
import { loadPackage, processWide } from '../load.js';
import { dirname, toPosix } from '../paths.js';

/** A compiled grammar, as ast-grep takes it. */
export type ParserLibrary = AstGrep.DynamicLangRegistrations[string];

const PLATFORMS: Record<string, { abi: string; prebuild: string }> = {
  linux: { abi: '-gnu', prebuild: 'Linux' },
  darwin: { abi: '', prebuild: 'macOS' },
  win32: { abi: '-msvc', prebuild: 'Windows' },
};

/** A parser's folder is laid out as its npm package is. These are the files that scars reads. */
export const PREBUILT_PARSER = `prebuilds/prebuild-${PLATFORMS[process.platform]?.prebuild}-${process.arch.toUpperCase()}/parser.so`;
export const NODE_TYPES = 'src/node-types.json';
/** Where a package that was compiled on this machine has it. */
const COMPILED_PARSER = 'parser.so';

/** The hook's compiler is a bundle of its own, and may be the one that registers the parsers. */
const userParsers = processWide<{ folder: string }>('parsers');

/** Names the folder that `scars add LANGUAGE` fills. Parsers belong to the process, so this is not an argument. */
export function lookForParsersIn(folder: string): void {
  userParsers.folder = folder;
}

export function loadAstGrep(): typeof AstGrep {
  const target = `${process.platform}-${process.arch}${PLATFORMS[process.platform]?.abi}`;
  try {
    const binding = { exports: {} as typeof AstGrep };
    process.dlopen(binding, `${dirname(dependencyFolder('napi'))}/napi-${target}/ast-grep-napi.${target}.node`);
    return binding.exports;
  } catch {
    return loadPackage<typeof AstGrep>('@ast-grep/napi');
  }
}

/** Among those that scars ships, the user's, and the packages beside scars. Never in the project: a clone could bring its own. */
export function findParser(language: string): { folder: string; library: ParserLibrary } | undefined {
  const { parser } = factsOf(language);
  if (parser.from === 'ast-grep') return undefined;
  const own = parser.from === 'shipped' ? packageFile('dist/parsers') : userParsers.folder;
  const inFolder = (folder: string | undefined): ReturnType<typeof findParser> => {
    const file = folder && [PREBUILT_PARSER, COMPILED_PARSER].map((name) => `${folder}/${name}`).find(fs.existsSync);
    return folder && file ? { folder, library: parserLibrary(language, file) } : undefined;
  };
  return inFolder(own && `${own}/${language}`) ?? inFolder(resolvedFolder(`lang-${language}`));
}

export function parserLibrary(language: string, libraryPath: string): ParserLibrary {
  const { parser, extensions } = factsOf(language);
  const symbol = (parser.from === 'optional' && parser.symbol) || language;
  return { libraryPath, extensions, languageSymbol: `tree_sitter_${symbol}`, expandoChar: parser.mark };
}

/** Inside scars' own node_modules, or beside scars. */
export function dependencyFolder(name: string): string {
  const root = packageFile();
  const beside = root.endsWith('/node_modules/scars') ? [dirname(root)] : [];
  const folder = [`${root}/node_modules`, ...beside]
    .map((modules) => `${modules}/@ast-grep/${name}`)
    .find((each) => fs.existsSync(each));
  return folder ? toPosix(fs.realpathSync.native(folder)) : (resolvedFolder(name) ?? root);
}

function resolvedFolder(name: string): string | undefined {
  try {
    return dirname(toPosix(createRequire(import.meta.filename).resolve(`@ast-grep/${name}/package.json`)));
  } catch {
    return undefined;
  }
}
