import { expect, test } from 'vitest';
import { init } from '../../src/index.js';
import { createRepo } from '../support/repo.js';
import { BARE_PATH, runAgent } from './rig/session.js';

const RULE = 'Prices are in cents.';

test.each([
  ['claude-code', 'AGENTS.md', {}],
  ['claude-code', '.claude/AGENTS.md', {}],
  ['opencode', 'CLAUDE.md', {}],
  ['copilot', 'CLAUDE.md', {}],
  ['qwen', 'AGENTS.md', {}],
  ['pi', 'CLAUDE.md', {}],
  ['codex', 'AGENTS.override.md', { 'AGENTS.md': 'Overridden.\n' }],
  ['codex', 'CLAUDE.md', { '.codex/config.toml': 'project_doc_fallback_filenames = ["CLAUDE.md"]\n' }],
  ['gemini', 'AGENTS.md', { '.gemini/settings.json': '{ "context": { "fileName": "AGENTS.md" } }\n' }],
])("%s reads the user's %s after init, and the line that init added", async (host, file, others) => {
  const repo = createRepo({ [file]: `${RULE}\n`, ...others });
  await init({ cwd: repo.root, env: { ...repo.env, PATH: BARE_PATH }, agents: [host], gapInstruction: true });
  const { opening } = await runAgent(host, repo, ['Finished.']);
  expect([opening.includes(RULE), opening.includes('log that before you fix it')]).toEqual([true, true]);
});

test.each([
  ['claude-code', 'AGENTS.md', 'CLAUDE.md'],
  ['opencode', 'CLAUDE.md', 'AGENTS.md'],
  ['pi', 'CLAUDE.md', 'AGENTS.md'],
])('%s would not read %s beside a new %s', async (host, file, newFile) => {
  const repo = createRepo({ [file]: `${RULE}\n`, [newFile]: 'Be brief.\n' });
  const { opening } = await runAgent(host, repo, ['Finished.']);
  expect([opening.includes(RULE), opening.includes('Be brief.')]).toEqual([false, true]);
});
