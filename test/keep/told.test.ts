import { expect, test } from 'vitest';
import { listScars, newScar } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { createRepo } from '../support/repo.js';

test('each note and reminder says when it is told, and the hook agrees', async () => {
  const repo = createRepo()
    .scar('homeless', 'confidence: proven')
    .scar('doubtful', "paths: ['src/**']")
    .scar('muted', "level: shadow\nconfidence: proven\npaths: ['src/**']")
    .scar('news', 'once: turn\nmatch:\n  command: git commit')
    .scar('plain', 'match:\n  command: sudo');
  await newScar({ ...repo.options, id: 'cents', paths: ['src/**'], message: 'Amounts are cents.' });
  expect(Object.fromEntries((await listScars(repo.options)).scars.map(({ id, told }) => [id, told]))).toEqual({
    cents: 'when the agent first reads or changes src/**',
    doubtful: expect.stringMatching(/^never.*proven/),
    homeless: expect.stringMatching(/^never.*paths/),
    muted: 'never, at level shadow',
    news: 'once a turn, on a run of `git commit`',
    plain: undefined,
  });
  expect((await (await startAgent(repo)).write('src/a.ts', '')).told.match(/^- \w+/gm)).toEqual(['- cents']);
  expect(repo.run(['list']).stdout).toMatch(/news +warn +reminder[\s\S]*homeless +told never/);
  expect(repo.run(['show', 'cents']).stdout).toContain('told when the agent first');
});
