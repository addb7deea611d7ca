import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { BIN, createRepo } from '../support/repo.js';

const execute = (repo, args, input = '') =>
  spawnSync(process.execPath, [BIN, ...args], { ...repo.options, input, encoding: 'utf8' });

test('the help page, which loads no command, is the one that the commands themselves give', () => {
  const repo = createRepo({}, { git: false });
  const { stdout } = repo.run(['--help']);
  expect(stdout).toContain('list|list-scars [options]');
  for (const args of [['--help'], [], ['help']]) expect(execute(repo, args)).toMatchObject({ status: 0, stdout });
  expect(execute(repo, ['--debug', 'help', 'list']).stdout).toContain('--scar-file');
  expect(execute(repo, ['--nonsense']).status).toBe(2);
  expect(fs.readdirSync(repo.home)).toEqual([]);
});

test('list, which has a bundle of its own, prints what the whole command line does', () => {
  const repo = createRepo().scar('use-pnpm', 'match:\n  command: npm install').scar('broken', 'level: loud');
  const { stdout } = execute(repo, ['list']);
  expect([stdout, stdout]).toEqual([expect.stringMatching(/use-pnpm.*broken/s), repo.run(['list']).stdout]);
});

const DAMAGE = {
  'zeros at its end': (bytes) => bytes.fill(0, bytes.length >> 1),
  'a wrong block near its start': (bytes) => bytes.fill(0xff, 4096, 8192),
  'its end cut off': (bytes) => bytes.subarray(0, bytes.length - 4096),
};

test.each(Object.keys(DAMAGE))('a code cache with %s is replaced, and costs no call its answer', (kind) => {
  const repo = createRepo().scar('use-pnpm', 'level: block\nmatch:\n  command: npm install');
  const call = { cwd: repo.root, hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: 'npm i' } };
  const fire = () => execute(repo, ['hook', 'claude-code'], JSON.stringify(call)).stdout;
  fire();
  const folder = `${repo.env.SCARS_HOME}/cache`;
  const [file] = fs.readdirSync(folder).map((name) => `${folder}/${name}`);
  const damaged = DAMAGE[kind](fs.readFileSync(file));
  fs.writeFileSync(file, damaged);
  expect(fire()).toContain('"deny"');
  expect(fs.readFileSync(file).equals(damaged)).toBe(false);
});

test.each(['list', 'check'])('%s loads no library that only a changed file needs', async (name) => {
  const entry = `src/cli/commands/${name}.ts`;
  const options = { bundle: true, platform: 'node', format: 'esm', packages: 'external', write: false, metafile: true };
  const { inputs } = (await build({ ...options, entryPoints: [entry] })).metafile;
  const loaded = new Set([entry]);
  for (const file of loaded)
    for (const { kind, path } of inputs[file]?.imports ?? []) if (kind !== 'dynamic-import') loaded.add(path);
  expect(loaded).toContain('src/project/scars.ts');
  expect(['yaml', 'valibot', 'mdast-util-from-markdown', 'atomically'].filter((each) => loaded.has(each))).toEqual([]);
});
