import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { createRepo } from '../support/repo.js';
import { BAD_COMMAND, GOOD_COMMAND, present, RELEASE } from './project.js';
import { CLIENTS } from './rig/clients.js';
import { startModel } from './rig/model.js';
import { runOffline } from './rig/offline.js';
import { BARE_PATH, runAgent } from './rig/session.js';

const ROOT = path.resolve(import.meta.dirname, '../..');
const SKILLS = fs.readdirSync(path.join(ROOT, 'skills')).filter((name) => !name.startsWith('.'));

const repo = createRepo({ '.gitignore': 'node_modules\n' });
const clone = path.join(repo.home, 'clone');

async function plugin(...args) {
  const [client, model] = [CLIENTS['claude-code'], await startModel([])];
  const env = { ...repo.env, PATH: BARE_PATH, ...client.prepare(repo, model.url) };
  const command = [...client.program(), 'plugin', ...args];
  const { status, stdout, stderr } = await runOffline(model, command, { cwd: repo.root, env }).finally(() =>
    model.close(),
  );
  expect(status, stdout + stderr).toBe(0);
}

beforeAll(async () => {
  const parts = ['.claude-plugin', 'skills', 'package.json', 'package-lock.json'];
  const source = createRepo({}, { commit: false });
  for (const part of parts) fs.cpSync(path.join(ROOT, part), source.path(part), { recursive: true });
  source.commit('Begin');
  repo.git('clone', '-q', source.root, clone);
  await plugin('marketplace', 'add', clone);
  await plugin('install', 'scars@scars');
}, 300_000);

test.each(['.', 'skills'])('%s passes the strict validation', (folder) =>
  plugin('validate', path.join(clone, folder), '--strict'),
);

test('installing it brings no dependencies', () => {
  const installed = fs.readdirSync(path.join(repo.home, '.claude/plugins/cache'), { recursive: true });
  expect(installed.filter((file) => file.endsWith('SKILL.md'))).toHaveLength(SKILLS.length);
  expect(installed.filter((file) => /node_modules|package/.test(file))).toEqual([]);
});

test.each(SKILLS)('/scars:%s expands, with its arguments', async (name) => {
  const [heading] = /^# .*/m.exec(fs.readFileSync(path.join(ROOT, 'skills', name, 'SKILL.md'), 'utf8'));
  const { opening } = await runAgent('claude-code', repo, ['Finished.'], { prompt: `/scars:${name} my-argument` });
  expect(opening).toContain(heading);
  expect(opening).toContain('ARGUMENTS: my-argument');
});

test('it says how to install scars, and guards the project once that is done', async () => {
  repo.scar('no-hand-release', 'level: block\nmatch:\n  command: touch RELEASED', RELEASE);
  const without = await runAgent('claude-code', repo, [GOOD_COMMAND, 'Finished.']);
  expect([present(repo), without.stdout]).toEqual([['checked'], expect.stringContaining('npm link')]);

  fs.mkdirSync(repo.path('node_modules'));
  fs.symlinkSync(ROOT, repo.path('node_modules/scars'));
  const guarded = await runAgent(
    'claude-code',
    repo,
    [BAD_COMMAND, { run: `cat ${repo.home}/.cache/scars/*/count > answered` }, 'Finished.'],
    { env: { SCARS_RESIDENT: 'on' } },
  );
  expect(Number(repo.read('answered'))).toBeGreaterThan(0);
  expect([present(repo), guarded.told[0]]).toEqual([['checked'], expect.stringContaining(RELEASE)]);
  expect(guarded.stdout).not.toContain('npm link');
});
