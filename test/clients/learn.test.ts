import fs from 'node:fs';
import { expect, test } from 'vitest';
import { draftText } from '../learn/drafts.js';
import { guardedProject } from './project.js';
import { runAgent } from './rig/session.js';

const SCARS = 'node_modules/.bin/scars';
const DRAFT = '.scars/.drafts/fetch-needs-a-signal.md';
const call = (code) => `export const load = (url) => ${code};\n`;
const draft = (pattern, good) =>
  draftText(`level: block\nlanguage: typescript\nmatch:\n  code: ${pattern}`, 'ts', 'fetch(a)', good);

test('Claude Code goes from the skill, through a refuted draft, to a picked scar that then stops it', async () => {
  const repo = guardedProject('claude-code', { files: { 'src/api.ts': call('fetch(url)') }, asDependency: true });
  repo.write({ 'node_modules/.bin/scars': '#!/bin/sh\nexec node node_modules/scars/dist/scars.cjs "$@"\n' });
  fs.chmodSync(repo.path(SCARS), 0o755);
  const fix = repo.commit('Fix the hang on a dead server', {
    'src/api.ts': call('fetch(url, { signal: deadline() })'),
  });
  const lesson = `fix-${fix.slice(0, 9)}`;
  const steps = [
    { run: `${SCARS} lessons ${lesson}` },
    { write: DRAFT, content: draft('fetch($$$)', 'get(a)') },
    { run: `${SCARS} try ${DRAFT} --lesson ${lesson}` },
    { write: DRAFT, content: draft('fetch($URL)', 'fetch(a, { signal })') },
    { run: `${SCARS} propose ${DRAFT} --lesson ${lesson}` },
    'Shall I apply 1?',
  ];
  const { opening, told } = await runAgent('claude-code', repo, steps, { prompt: '/scars-learn from the last fix' });
  expect(opening).toContain('# Learn scars');
  expect([told[0], told[2], told[4]]).toEqual(
    [/deadline\(\)/, /refuted/, /1\. .*block/].map((words) => expect.stringMatching(words)),
  );
  expect(repo.has('.scars/fetch-needs-a-signal.md')).toBe(false);

  const again = { write: 'src/stock.ts', content: call('fetch(url)') };
  const picked = await runAgent('claude-code', repo, [{ run: `${SCARS} learn --apply 1` }, again, 'Done.'], {
    prompt: 'Apply 1.',
  });
  expect([picked.told[1], repo.has('src/stock.ts')]).toEqual([expect.stringContaining('fetch-needs-a-signal'), false]);
});
