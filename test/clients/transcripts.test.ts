import { expect, test } from 'vitest';
import { findTranscripts, readDistinct } from '../../src/hosts/transcripts/index.js';
import { openProject } from '../../src/project/project.js';
import { createRepo } from '../support/repo.js';
import { runAgent } from './rig/session.js';

test('a command that Codex ran is read back with its folder, whatever letters that has', async () => {
  const repo = createRepo({}, { name: 'café 100%' });
  await runAgent('codex', repo, [{ run: 'touch checked' }, 'Finished.']);
  const entries = [...readDistinct(findTranscripts(openProject(repo.options)).transcripts)];
  const actions = entries.flatMap((entry) => entry.actions ?? []);
  expect(actions).toEqual([{ kind: 'command', command: 'touch checked', cwd: repo.root }]);
});
