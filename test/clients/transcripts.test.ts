import { expect, test } from 'vitest';
import { findTranscripts, readDistinct } from '../../src/hosts/transcripts/index.js';
import { openProject } from '../../src/project/project.js';
import { createRepo } from '../support/repo.js';
import { BAD_COMMAND, GOOD_WRITE, guardedProject } from './project.js';
import { runAgent } from './rig/session.js';

test('a command that Codex ran is read back with its folder, whatever letters that has', async () => {
  const repo = createRepo({}, { name: 'café 100%' });
  await runAgent('codex', repo, [{ run: 'touch checked' }, 'Finished.']);
  const entries = [...readDistinct(findTranscripts(openProject(repo.options)).transcripts)];
  const actions = entries.flatMap((entry) => entry.actions ?? []);
  expect(actions).toEqual([{ kind: 'command', command: 'touch checked', cwd: repo.root }]);
});

test.each(['qwen', 'pi'])('what %s did is read back, with how each call ended', async (host) => {
  const repo = guardedProject(host);
  await runAgent(host, repo, [BAD_COMMAND, GOOD_WRITE, { run: 'ls nowhere' }, { run: 'ls src' }, 'Finished.']);
  const entries = [...readDistinct(findTranscripts(openProject(repo.options)).transcripts)];
  expect(
    entries.map(({ kind, text, actions, result }) => [kind, text ?? `${actions[0].kind} ${result.status}`]),
  ).toEqual([
    ['prompt', 'Get on with the work.'],
    ['call', 'command denied'],
    ['call', 'write ok'],
    ['call', 'command failed'],
    ['call', 'command ok'],
    ['reply', 'Finished.'],
  ]);
  expect(new Set(entries.map(({ cwd }) => cwd))).toEqual(new Set([repo.root]));
  const elsewhere = openProject({ cwd: createRepo().root, env: repo.env });
  expect(findTranscripts(elsewhere).transcripts).toEqual([]);
});
