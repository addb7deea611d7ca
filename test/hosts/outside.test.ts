import fs from 'node:fs';
import { expect, test } from 'vitest';
import { PACKAGE, project, sh } from '../setup/support.js';

test("the docs' outside adapter conforms, denies a command and is logged under its name", () => {
  const example = /```js\n(.*?)```/s.exec(fs.readFileSync(`${PACKAGE}/docs/adapters.md`, 'utf8'))[1];
  const repo = project({ 'wren.mjs': example }, { install: 'project' });
  const { stdout, stderr } = sh(repo, 'node wren.mjs');
  expect([stderr, JSON.parse(stdout).refuse]).toEqual(['', expect.stringContaining('use-pnpm')]);
  expect(repo.json('log').fires).toMatchObject([{ host: 'wren', action: 'blocked' }]);
});
