// Installs the package outside the checkout with each package manager, and uses it as a stranger would.
// With names, such as `pnpm yarn-pnp`, it tries only those.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const checkout = path.resolve(import.meta.dirname, '..');
const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'scars-package-')));
const TARBALL = './scars.tgz';

/** `from` is the manager's own npm package, and `start` what comes before a command of scars. */
const INSTALLS = {
  npm: { add: ['npm', 'install', '--save-dev', TARBALL], more: useAsLibrary },
  pnpm: { from: 'pnpm@12.26.0', add: ['pnpm', 'add', '--save-dev', TARBALL], start: ['pnpm', 'exec'] },
  yarn: { from: 'yarn@1.22.22', add: ['yarn', 'add', '--dev', TARBALL], start: ['yarn', '--silent'] },
  'yarn-pnp': { from: '@yarnpkg/cli-dist@4.18.1', add: ['yarn', 'add', '--dev', TARBALL], start: ['yarn'] },
  bun: { from: 'bun@1.4.4', add: ['bun', 'add', '--dev', TARBALL], start: ['bun', 'run', '--silent'] },
  // npm warns of the `prepare` script, which has to build scars.
  git: { add: ['npm', 'install', '--save-dev', `git+${pathToFileURL(checkout)}`], mayWarn: true },
};

/** Yarn's codes are those of a build, a build that is disabled, and faults in peer dependencies. */
const WARNING = /\bwarn|\bERR_|ignored build|approv|blocked \d|YN00(?:02|04|07|60|86)/i;

const PACK = {
  'no-print.md':
    '---\nlevel: block\nlanguage: python\nmatch:\n  code: print($$$)\n---\n# Use the logger\n\n## Bad\n```py\nprint(1)\n```\n',
  'package.json': '{ "name": "house-rules", "version": "1.0.0" }\n',
};

const CONSUMER = `import { check, type ScarScript } from 'scars';
export const script: ScarScript = (event) => event.kind === 'change' && { line: 1 };
export const lines: (number | null)[] = (await check({ all: true })).findings.map(({ line }) => line);
`;

function run([program, ...args], { input = '', ...options }) {
  return new Promise((resolve, reject) => {
    const done = (error, stdout, stderr) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve({ stdout, stderr });
    const { stdin } = execFile(program, args, options, done);
    // A program that reads no input may have ended already, and its status says how it went.
    stdin.on('error', () => {}).end(input);
  });
}

function write(folder, files) {
  fs.mkdirSync(folder, { recursive: true });
  for (const [file, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, file), text);
}

/** `npm run` passes its own settings on, and CI changes how some managers treat a lockfile. */
const usersEnv = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(?:npm_|CI$)/.test(name)));
const npm = async (cwd, ...args) => (await run(['npm', ...args], { cwd, env: usersEnv })).stdout.trim();

/** Returns the folder of its programs. */
async function fetchManager(name, from) {
  const folder = path.join(scratch, 'managers', name);
  write(folder, { 'package.json': '{}' });
  await npm(folder, 'install', '--prefer-offline', '--no-audit', '--no-fund', from);
  return path.join(folder, 'node_modules/.bin');
}

async function tryInstall(name, { from, add, start = ['npx', '--no', '--'], mayWarn, more }, { tarball, registry }) {
  const cwd = path.join(scratch, name);
  const HOME = path.join(scratch, 'homes', name);
  const PATH = [...(from ? [await fetchManager(name, from)] : []), process.env.PATH].join(path.delimiter);
  write(cwd, { 'package.json': '{ "name": "shop", "private": true }\n', [TARBALL]: tarball });
  write(path.join(cwd, 'rules'), PACK);
  write(HOME, {});
  // Only npm keeps the user's cache: Yarn 1 would take an older tarball of the same name from its own.
  const settings = {
    npm_config_registry: registry,
    YARN_NPM_REGISTRY_SERVER: registry,
    YARN_CACHE_FOLDER: `${HOME}/yarn`,
  };
  const installing = {
    cwd,
    env: from ? { ...usersEnv, ...settings, PATH, HOME } : { ...usersEnv, npm_config_prefer_offline: 'true' },
  };
  const using = { cwd, env: { PATH, HOME, SCARS_RESIDENT: 'off' } };
  await run(['git', 'init', '-q'], using);
  const { stdout, stderr } = await run(add, installing);
  if (!mayWarn) assert.doesNotMatch(stdout + stderr, WARNING);
  await run([...add.slice(0, -1), 'house-rules@file:./rules'], installing);

  const scars = async (...args) => (await run([...start, 'scars', ...args], using)).stdout;
  await scars('init', '--agent', 'claude-code', '--yes');
  await scars('add', 'house-rules', '--yes');
  const { hooks } = JSON.parse(fs.readFileSync(path.join(cwd, '.claude/settings.json'), 'utf8'));
  const answerTo = async (content) => {
    const call = { cwd, hook_event_name: 'PreToolUse', tool_name: 'Write', tool_input: { file_path: 'a.py', content } };
    // As an agent starts it: with no package manager around it.
    const env = { ...using.env, PATH: process.env.PATH, CLAUDE_PROJECT_DIR: cwd };
    return (await run(['sh', '-c', hooks.PreToolUse[0].hooks[0].command], { cwd, env, input: JSON.stringify(call) }))
      .stdout;
  };
  assert.match(await answerTo('print(total)\n'), /"deny".*no-print/);
  assert.equal((await answerTo('log("print(total)")\n')).trim(), '');
  await scars('doctor');
  assert.ok(fs.readFileSync(path.join(cwd, '.scars/README.md'), 'utf8').includes(`\`${add[0]} install\``));
  await more?.(using, scars);

  // A teammate's fresh clone.
  for (const installed of ['node_modules', '.pnp.cjs'])
    fs.rmSync(path.join(cwd, installed), { recursive: true, force: true });
  const told = await run(['sh', '-c', hooks.SessionStart[0].hooks[0].command], {
    cwd,
    env: { ...using.env, TMPDIR: HOME },
  });
  assert.match(told.stdout, new RegExp(`${add[0]} install`));
}

async function useAsLibrary(using, scars) {
  assert.match(await scars('demo'), /Invoice/);
  write(using.cwd, { 'consumer.mts': CONSUMER });
  const types = ['--typeRoots', path.join(checkout, 'node_modules/@types'), '--types', 'node'];
  const settings = ['--strict', '--module', 'nodenext', '--target', 'es2022', ...types];
  await run([path.join(checkout, 'node_modules/.bin/tsc'), ...settings, 'consumer.mts'], using);
  await run([process.execPath, 'consumer.mjs'], using);
}

try {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(INSTALLS);
  const manifest = fs.readFileSync(path.join(checkout, 'package.json'), 'utf8');
  const packed = (await npm(checkout, 'pack', '--pack-destination', scratch)).split('\n').at(-1);
  assert.equal(fs.readFileSync(path.join(checkout, 'package.json'), 'utf8'), manifest);
  const shared = {
    tarball: fs.readFileSync(path.join(scratch, packed)),
    registry: await npm(scratch, 'config', 'get', 'registry'),
  };
  await Promise.all(
    names.map(async (name) => {
      try {
        await tryInstall(name, INSTALLS[name], shared);
        console.log(`The package works when installed with ${name}.`);
      } catch (error) {
        console.error(`The package fails when installed with ${name}: ${error.message}`);
        process.exitCode = 1;
      }
    }),
  );
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
