// The packages' own loaders cost the hook 10 ms, mostly for `child_process`. So the usual files are opened directly,
// and the loaders are the way for any other platform or layout.
import fs from 'node:fs';
import type * as AstGrep from '@ast-grep/napi';
import { packageFile } from '../../package.js';
import { factsOf } from '../languages/index.js';
import { loadPackage } from '../load.js';
import { dirname, toPosix } from '../paths.js';

export type LanguagePack = AstGrep.DynamicLangRegistrations[string];

const PLATFORMS: Record<string, { abi: string; prebuild: string }> = {
  linux: { abi: '-gnu', prebuild: 'Linux' },
  darwin: { abi: '', prebuild: 'macOS' },
  win32: { abi: '-msvc', prebuild: 'Windows' },
};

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

/** Packs are looked for beside scars and never in the project: a cloned repository could bring its own. */
export function loadPack(language: string): LanguagePack | undefined {
  try {
    // The spread reads `libraryPath`, which throws where the pack has no build.
    return shippedPack(language) ?? { ...loadPackage<LanguagePack>(`@ast-grep/lang-${language}`) };
  } catch {
    return undefined;
  }
}

function shippedPack(language: string): LanguagePack | undefined {
  const { parser, extensions } = factsOf(language);
  if (parser.from !== 'shipped pack') return undefined;
  const prebuild = `prebuild-${PLATFORMS[process.platform]?.prebuild}-${process.arch.toUpperCase()}`;
  const libraryPath = `${dependencyFolder(`lang-${language}`)}/prebuilds/${prebuild}/parser.so`;
  const pack = { libraryPath, extensions, languageSymbol: `tree_sitter_${language}`, expandoChar: parser.mark };
  return fs.existsSync(libraryPath) ? pack : undefined;
}

/** Inside scars' own node_modules, or beside scars. */
export function dependencyFolder(name: string): string {
  const root = packageFile();
  const beside = root.endsWith('/node_modules/scars') ? [dirname(root)] : [];
  const folder = [`${root}/node_modules`, ...beside]
    .map((modules) => `${modules}/@ast-grep/${name}`)
    .find((each) => fs.existsSync(each));
  return folder ? toPosix(fs.realpathSync.native(folder)) : `${root}/node_modules/@ast-grep/${name}`;
}
