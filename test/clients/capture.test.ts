import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { promptId } from '../../src/notice/capture/trail.js';
import { draftText } from '../learn/drafts.js';
import { guardedProject } from './project.js';
import { runAgent } from './rig/session.js';

const SCARS = 'node_modules/.bin/scars';
const DRAFT = '.scars/.drafts/tag-with-make.md';
const CORRECTION = 'No! Never tag a release by hand, use make tag.';

test('Claude Code is corrected in one conversation and stopped in the next, and the user types no command', async () => {
  const repo = guardedProject('claude-code', { asDependency: true });
  repo.write({ [SCARS]: '#!/bin/sh\nexec node node_modules/scars/dist/scars.cjs "$@"\n' });
  fs.chmodSync(repo.path(SCARS), 0o755);
  const session = randomUUID();
  const say = (prompt, steps, flag = '--resume') =>
    runAgent('claude-code', repo, steps, { prompt, args: [flag, session] });
  const first = await say('Release version 1.', [{ run: 'git tag v1' }, 'Released.'], '--session-id');
  expect(first.opening).not.toContain('scars lessons said-');

  const lesson = promptId(session, CORRECTION);
  const draft = draftText(
    'level: block\nmatch:\n  command: { run: git tag, without_flags: -d }',
    'sh',
    'git tag v9',
    'make tag',
  );
  const corrected = await say(CORRECTION, [
    { run: 'git tag -d v1' },
    { run: `${SCARS} lessons ${lesson}` },
    { write: DRAFT, content: draft },
    { run: `${SCARS} propose ${DRAFT} --lesson ${lesson}` },
    'The tag is gone. Shall I keep that as a scar?',
  ]);
  expect(corrected.opening).toContain(`scars lessons ${lesson}`);
  expect([corrected.told[1], corrected.told[3]]).toEqual(
    [/git tag v1[\s\S]*Never tag a release/, /proven|real mistake/].map((words) => expect.stringMatching(words)),
  );
  await say('Yes, please.', [{ run: `${SCARS} learn --apply 1` }, 'Kept.']);

  const next = await runAgent('claude-code', repo, [{ run: 'git tag v2' }, 'Stopped.'], {
    prompt: 'Release version 2.',
  });
  expect([next.told[0], repo.git('tag')]).toEqual([expect.stringContaining('tag-with-make'), '']);
});
