// The built command line, compiled ahead. Tests start it hundreds of times, each with a home folder of its own, where
// the executable would find no compiled code.
const fs = require('node:fs');
const path = require('node:path');
const vm = require('node:vm');

const ROOT = path.resolve(__dirname, '../..');
const CLI = path.join(ROOT, 'dist/cli.cjs');
const FOLDER = path.join(ROOT, 'node_modules/.cache/scars-tests');
const COMPILED = path.join(FOLDER, 'cli.v8');

const compile = (cachedData) => new vm.Script(fs.readFileSync(CLI, 'latin1'), { filename: CLI, cachedData });

function prepareQuickCli() {
  fs.mkdirSync(FOLDER, { recursive: true });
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
  compile(fs.readFileSync(COMPILED)).runInThisContext()(bundle, bundle.exports, require, CLI, path.dirname(CLI));
  bundle.exports.main(args);
}

if (require.main !== module) module.exports = { FOLDER, prepareQuickCli };
else if (process.argv[2] === '--compile-ahead') compileAhead();
else run(process.argv.slice(2));
