// Installs the package outside the checkout, from its tarball and from git, and uses it as a stranger would.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

const checkout = path.resolve(import.meta.dirname, '..');
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'scars-package-'));
const npm = (cwd, ...args) =>
  execFileSync('npm', [...args, '--no-audit', '--no-fund', '--loglevel=error'], { cwd, encoding: 'utf8' });

const CONSUMER = `import { check, type ScarScript } from 'scars';
export const script: ScarScript = (event) => event.kind === 'change' && { line: 1 };
export const lines: (number | null)[] = (await check({ all: true })).findings.map(({ line }) => line);
`;

function tryInstall(name, source) {
  const project = path.join(scratch, name);
  fs.mkdirSync(project);
  fs.writeFileSync(path.join(project, 'package.json'), '{ "type": "module" }\n');
  npm(project, 'install', '--save-dev', source);
  const env = { PATH: process.env.PATH, HOME: path.join(scratch, 'home') };
  const run = (program, args, input) => execFileSync(program, args, { cwd: project, env, input, encoding: 'utf8' });
  const scars = (...args) => run('node_modules/.bin/scars', args);

  run('git', ['init', '-q']);
  scars('init', '--agent', 'claude-code', '--yes');
  scars('add', 'csv-encoding');
  assert.equal(JSON.parse(scars('test', '--format', 'json')).passed, true);
  const { hooks } = JSON.parse(fs.readFileSync(path.join(project, '.claude/settings.json'), 'utf8'));
  const tool_input = { file_path: 'load.py', content: 'rows = pd.read_csv(path)\n' };
  run(
    'sh',
    ['-c', hooks.PreToolUse[0].hooks[0].command],
    JSON.stringify({ cwd: project, hook_event_name: 'PreToolUse', tool_name: 'Write', tool_input }),
  );
  assert.equal(JSON.parse(scars('log', '--format', 'json')).fires[0].scar_id, 'csv-encoding');
  assert.match(scars('demo'), /Invoice/);

  fs.writeFileSync(path.join(project, 'consumer.ts'), CONSUMER);
  const types = ['--typeRoots', path.join(checkout, 'node_modules/@types'), '--types', 'node'];
  run(path.join(checkout, 'node_modules/.bin/tsc'), [
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    ...types,
    'consumer.ts',
  ]);
  run(process.execPath, ['consumer.js']);
  console.log(`The package works when installed from ${name}.`);
}

try {
  tryInstall(
    'tarball',
    path.join(scratch, npm(checkout, 'pack', '--pack-destination', scratch).trim().split('\n').at(-1)),
  );
  tryInstall('git', `git+${pathToFileURL(checkout)}`);
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
