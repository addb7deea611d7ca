// Builds dist/. With --quick it leaves the declarations and the licence notices as they are.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import vm from 'node:vm';
import { build } from 'esbuild';
import { compileChecklist } from './compile-checklist.mjs';
import { copyParsers } from './copy-parsers.mjs';
import { lazyModules } from './lazy-modules.mjs';

process.chdir(path.join(import.meta.dirname, '..'));
const sources = fs
  .readdirSync('src', { recursive: true })
  .map((file) => path.posix.join('src', ...file.split(path.sep)));

// Caches are keyed by the build, so that an upgrade never reads what older code compiled.
const digest = createHash('sha256').update(fs.readFileSync('package.json'));
for (const file of sources.sort()) if (fs.statSync(file).isFile()) digest.update(file).update(fs.readFileSync(file));
const define = {
  SCARS_BUILD: JSON.stringify(digest.digest('hex').slice(0, 12)),
};

const common = {
  bundle: true,
  platform: 'node',
  target: 'node20.12',
  // jsonc-parser's CommonJS build cannot be bundled.
  mainFields: ['module', 'main'],
  external: ['@ast-grep/*'],
  outdir: 'dist',
  metafile: true,
  logLevel: 'warning',
};

/** What the hook needs seldom is in bundles of their own, each named as its entry is. */
const LAZY_ENTRIES = {
  compiler: 'src/project/compiler.ts',
  citations: 'src/learn/lessons/citations.ts',
  nudge: 'src/learn/lessons/nudge.ts',
  refusals: 'src/notice/capture/refusals.ts',
};
const lazyBundles = {
  name: 'lazy-bundles',
  setup(bundler) {
    const filter = new RegExp(`/(${Object.keys(LAZY_ENTRIES).join('|')})\\.js$`);
    bundler.onResolve({ filter }, ({ kind, path: name }) =>
      kind === 'dynamic-import' ? { path: `./${filter.exec(name)[1]}.cjs`, external: true } : undefined,
    );
  },
};

/** Likewise the parsers that few calls need. Each bundle is loaded when one of its functions is first called. */
const LAZY_PARSERS = [
  { bundle: 'toml', entry: 'smol-toml', imported: /^smol-toml$/, names: ['parse'] },
  {
    bundle: 'inline',
    entry: 'src/syntax/shell/inline/read-code.ts',
    imported: /\/read-code\.js$/,
    names: ['readInlineCode'],
  },
  {
    bundle: 'powershell',
    entry: 'src/syntax/shell/powershell/translate.ts',
    imported: /\/powershell\/translate\.js$/,
    names: ['translatePowerShell', 'powershellLaunches'],
  },
];
const lazyParsers = {
  name: 'lazy-parsers',
  setup(bundler) {
    for (const { bundle, imported, names } of LAZY_PARSERS) {
      bundler.onResolve({ filter: imported }, () => ({ path: bundle, namespace: 'lazy' }));
      bundler.onLoad({ filter: new RegExp(`^${bundle}$`), namespace: 'lazy' }, () => ({
        contents: names
          .map((name) => `export const ${name} = (...args) => require('./${bundle}.cjs').${name}(...args);`)
          .join(''),
      }));
    }
    bundler.onResolve({ filter: /\.cjs$/, namespace: 'lazy' }, ({ path: name }) => ({ path: name, external: true }));
  },
};

const inFolder = (folder, names) => names.split(' ').map((name) => `src/${folder}/${name}.ts`);
/** What many calls of the hook do without, or what needs the hook's own modules, is set up when it is first called. */
const LAZY_IN_HOOK = [
  inFolder('hook/phases', 'start prompt after stop'),
  [
    ...inFolder(
      'syntax/shell',
      'walk walk-powershell options match wrappers read-only away expand output git/settings git/targets',
    ),
    ...inFolder('engine', 'shell/file-programs shell/resolve-text triggers/command-keys'),
    'src/hook/tamper/commands.ts',
  ],
  ['node_modules/unbash/dist/ansi-c.js'],
  ['src/syntax/shell/sed.ts'],
  ['src/engine/runs/tasks.ts'],
  inFolder('engine', 'claims/detect claims/backing consent/follow-up consent/requests consent/turn'),
  inFolder('engine/runs', 'checks wanted statuses git-hooks run'),
  ['src/engine/runs/summaries.ts'],
  ['src/notice/capture/prompt.ts'],
  ['src/setup/doctor/git-hooks.ts'],
  ['src/hook/tamper/scar-files.ts'],
  ['src/syntax/tree/adapt.ts'],
  ['src/syntax/tree/context.ts'],
  ['src/hosts/mcp.ts'],
  ['src/hosts/transcripts/typed.ts'],
];

const BUILTIN_STUBS = {
  // For a default import, esbuild copies every property of the module, which takes a millisecond for `fs`.
  'node:fs': "export default require('node:fs');",
  'node:vm': "export default require('node:vm');",
  // It brings the ES module loader with it, and few calls use it.
  'node:module': "export const createRequire = (file) => require('node:module').createRequire(file);",
};
const plainBuiltins = {
  name: 'plain-builtins',
  setup(bundler) {
    bundler.onResolve({ filter: /^node:(?:fs|vm|module)$/ }, ({ path: name, kind, importer }) =>
      kind === 'import-statement' && !importer.includes('node_modules')
        ? { path: name, namespace: 'builtin' }
        : { path: name, external: true },
    );
    bundler.onLoad({ filter: /./, namespace: 'builtin' }, ({ path: name }) => ({ contents: BUILTIN_STUBS[name] }));
  },
};

const commonJs = {
  ...common,
  format: 'cjs',
  outExtension: { '.js': '.cjs' },
  define: { ...define, 'import.meta.dirname': '__dirname', 'import.meta.filename': '__filename' },
};
const quickToLoad = {
  ...commonJs,
  plugins: [lazyBundles, lazyParsers, plainBuiltins],
  supported: { 'dynamic-import': false },
  minify: true,
};
/** For src/hook/code-cache.ts. Wrapping a bundle there would copy its text at every start. */
const asOneFunction = {
  banner: { js: '(function (module, exports, require, __filename, __dirname) {' },
  footer: { js: '})' },
};
const workers = sources.filter((file) => file.endsWith('.worker.ts'));

const isQuick = process.argv.includes('--quick');
const isKept = (name) => isQuick && (name === 'types' || name.endsWith('.txt'));
fs.mkdirSync('dist', { recursive: true });
for (const name of fs.readdirSync('dist')) if (!isKept(name)) fs.rmSync(path.join('dist', name), { recursive: true });
const results = await Promise.all([
  build({
    ...commonJs,
    entryPoints: { scars: 'src/bin.ts', resident: 'src/hook/resident/main.ts' },
    plugins: [plainBuiltins],
  }),
  build({ ...quickToLoad, entryPoints: LAZY_ENTRIES }),
  build({
    ...commonJs,
    minify: true,
    entryPoints: Object.fromEntries(LAZY_PARSERS.map(({ bundle, entry }) => [bundle, entry])),
  }),
  build({
    ...quickToLoad,
    ...asOneFunction,
    entryPoints: {
      help: 'src/cli/help.ts',
      list: 'src/cli/list-main.ts',
      'start-resident': 'src/setup/resident/start.ts',
    },
  }),
  build({
    ...quickToLoad,
    ...asOneFunction,
    entryPoints: { hook: 'src/hook/main.ts' },
    plugins: [await lazyModules('src/hook/main.ts', LAZY_IN_HOOK, quickToLoad), ...quickToLoad.plugins],
  }),
  // One file, in which a command's modules run only when it is used.
  build({
    ...commonJs,
    ...asOneFunction,
    entryPoints: { cli: 'src/cli/main.ts' },
    plugins: [plainBuiltins],
    supported: { 'dynamic-import': false },
    minify: true,
  }),
  build({
    ...common,
    format: 'esm',
    splitting: true,
    chunkNames: 'chunk-[hash]',
    entryPoints: {
      index: 'src/index.ts',
      ...Object.fromEntries(workers.map((file) => [path.basename(file, '.ts'), file])),
    },
    define,
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  }),
]);
// esbuild leaves regex literals as written. In pure ASCII, a bundle is read without being decoded.
const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
for (const name of fs.readdirSync('dist').filter((file) => file.endsWith('.cjs'))) {
  const file = path.join('dist', name);
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/[\u0080-\uffff]/g, escaped));
}
fs.chmodSync('dist/scars.cjs', 0o755);
fs.writeFileSync('dist/package.json', '{ "type": "module" }\n');
copyParsers();
// pnpm asks its users to approve a `skills` folder at the top of a package, and `init` installs them anyway.
fs.cpSync('skills', 'dist/skills', { recursive: true, filter: (file) => !path.basename(file).startsWith('.') });
compileChecklist();
await writeCommandSummaries();

if (!isQuick) {
  const tsc = path.join(path.dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');
  execFileSync(process.execPath, [tsc, '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/types'], {
    stdio: 'inherit',
  });
  bundleValibotTypes();
  fs.writeFileSync('dist/THIRD-PARTY-NOTICES.txt', bundledLicences());
}

/** The help page is printed from these, so that it loads no command. */
async function writeCommandSummaries() {
  const file = path.resolve('dist/cli.cjs');
  const cli = { exports: {} };
  vm.runInThisContext(fs.readFileSync(file, 'latin1'))(cli, cli.exports, createRequire(file), file, path.dirname(file));
  fs.writeFileSync('dist/commands.json', JSON.stringify(await cli.exports.summarizeCommands()));
}

/** Some of the library's types are inferred from schemas, and its users do not have valibot. */
function bundleValibotTypes() {
  fs.copyFileSync('node_modules/valibot/dist/index.d.mts', 'dist/types/valibot.d.ts');
  for (const name of fs.readdirSync('dist/types', { recursive: true }).filter((file) => file.endsWith('.d.ts'))) {
    const file = path.join('dist/types', name);
    const copy = `./${'../'.repeat(name.split(path.sep).length - 1)}valibot.js`;
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/(from |import\()['"]valibot['"]/g, `$1'${copy}'`));
  }
}

function bundledLicences() {
  const inputs = results.flatMap((result) => Object.keys(result.metafile.inputs));
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []));
  return [...folders]
    .sort()
    .map((folder) => {
      const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
      const file = fs.readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
      return `${name} ${version} (${license})\n\n${file ? fs.readFileSync(path.join(folder, file), 'utf8') : ''}`;
    })
    .join('\n\n');
}
