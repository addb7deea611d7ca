// The built command line, joined into one file and compiled ahead. Tests start it hundreds of times, and loading and
// compiling the modules of dist/ would take more than half of each run.
const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');

const ROOT = path.resolve(__dirname, '../..');
const CLI = path.join(ROOT, 'dist/cli.js');
const FOLDER = path.join(ROOT, 'node_modules/.cache/scars-tests');
const BUNDLE = path.join(FOLDER, 'cli.js');
const COMPILED = path.join(FOLDER, 'cli.v8');

const compile = (cachedData) => new vm.Script(fs.readFileSync(BUNDLE, 'utf8'), { filename: BUNDLE, cachedData });

function prepareQuickCli() {
  require('esbuild').buildSync({
    entryPoints: [CLI],
    outfile: BUNDLE,
    bundle: true,
    platform: 'node',
    format: 'cjs',
    packages: 'external',
    supported: { 'dynamic-import': false },
    minifyWhitespace: true,
    lineLimit: 200,
    define: {
      'import.meta.dirname': JSON.stringify(path.dirname(CLI)),
      'import.meta.filename': JSON.stringify(CLI),
      'import.meta.url': JSON.stringify(require('node:url').pathToFileURL(CLI)),
    },
    banner: { js: '(function (module, exports, require) {' },
    footer: { js: '})' },
    logLevel: 'warning',
  });
  require('node:child_process').execFileSync(process.execPath, [__filename, '--compile-ahead'], { env: {} });
}

function compileAhead() {
  // V8 saves only the functions that it has compiled, and accepts what was saved only under the same flags.
  const { setFlagsFromString } = require('node:v8');
  setFlagsFromString('--no-lazy');
  const script = compile();
  setFlagsFromString('--lazy');
  fs.writeFileSync(COMPILED, script.createCachedData());
}

function run(args) {
  const bundle = { exports: {} };
  compile(fs.readFileSync(COMPILED)).runInThisContext()(bundle, bundle.exports, require);
  bundle.exports.main(args);
}

if (require.main !== module) module.exports = { FOLDER, prepareQuickCli };
else if (process.argv[2] === '--compile-ahead') compileAhead();
else run(process.argv.slice(2));
