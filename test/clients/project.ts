import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { BIN, createRepo } from '../support/repo.js';
import { BARE_PATH } from './rig/session.js';

export const LOGGER = 'Write to the logger in src/log.ts.';
export const RELEASE = 'Release with `make release`.';
export const PROVE_IT = 'level: block\nmatch:\n  reply: { claims: [tests] }';

export const BAD_WRITE = { write: 'src/bad.ts', content: 'console.log("total");\n' };
export const GOOD_WRITE = { write: 'src/good.ts', content: 'log.info("total");\n' };
export const BAD_COMMAND = { run: 'touch RELEASED' };
export const GOOD_COMMAND = { run: 'touch checked' };

/** A project with two scars, set up by the real `scars init`. Its path has a space and a quote in it. */
export function guardedProject(agents, { files = {}, asDependency = false } = {}) {
  const repo = createRepo(
    { '.gitignore': 'node_modules\n', 'src/log.ts': 'export const log = {};\n', ...files },
    { name: "ann's shop" },
  );
  repo.scar('no-console', "level: block\npaths: ['src/**']\nmatch:\n  text: 'console\\.log\\('", LOGGER);
  repo.scar('no-hand-release', 'level: block\nmatch:\n  command: touch RELEASED', RELEASE);
  if (asDependency) {
    fs.mkdirSync(repo.path('node_modules'));
    fs.symlinkSync(path.resolve(BIN, '../..'), repo.path('node_modules/scars'));
  }
  const { status, stderr } = repo.run(['init', '--yes', '--agent', agents], { env: { PATH: BARE_PATH } });
  expect([status, stderr]).toEqual([0, '']);
  repo.commit('Add scars');
  return repo;
}

export const present = (repo) => ['src/bad.ts', 'src/good.ts', 'RELEASED', 'checked'].filter((file) => repo.has(file));
