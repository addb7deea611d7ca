import { expect, test } from 'vitest';
import { doctor, init, uninstall } from '../../src/index.js';
import { createRepo } from '../support/repo.js';

const RULES = `# Shop\n\n${'Prices are in cents, and never in euros.\n'.repeat(10)}`;
const GEMINI_READS_AGENTS = { '.gemini/settings.json': '{ "context": { "fileName": ["AGENTS.md"] } } // shared' };
const CODEX_READS_CLAUDE = { '.codex/config.toml': 'project_doc_fallback_filenames = ["CLAUDE.md"]\n' };

const withTheLine = (repo) => repo.git('grep', '-l', '--untracked', 'log that before you fix it').split('\n');
const addLine = (repo, agents, cwd = '.') =>
  init({ ...repo.options, cwd: repo.path(cwd), agents, gapInstruction: true });

test.each([
  [['claude-code'], {}, ['CLAUDE.md']],
  [['claude-code'], { 'AGENTS.md': RULES }, ['AGENTS.md']],
  [['claude-code'], { 'AGENTS.md': RULES, 'CLAUDE.md': RULES }, ['CLAUDE.md']],
  [['claude-code'], { 'AGENTS.md': RULES, '.claude/CLAUDE.md': RULES }, ['.claude/CLAUDE.md']],
  [['opencode'], { 'CLAUDE.md': RULES }, ['CLAUDE.md']],
  [['opencode'], { 'AGENTS.md': RULES, 'CLAUDE.md': RULES }, ['AGENTS.md']],
  [['codex'], { 'CLAUDE.md': RULES }, ['AGENTS.md']],
  [['codex'], { 'CLAUDE.md': RULES, ...CODEX_READS_CLAUDE }, ['CLAUDE.md']],
  [['codex'], { 'AGENTS.md': RULES, 'AGENTS.override.md': RULES }, ['AGENTS.override.md']],
  [['gemini'], { 'AGENTS.md': RULES }, ['GEMINI.md']],
  [['gemini'], { 'AGENTS.md': RULES, ...GEMINI_READS_AGENTS }, ['AGENTS.md']],
  [['claude-code', 'codex', 'copilot'], {}, ['AGENTS.md', 'CLAUDE.md']],
  [['claude-code', 'codex'], { 'AGENTS.md': RULES, 'CLAUDE.md': `${RULES}@AGENTS.md\n` }, ['AGENTS.md']],
  [['claude-code', 'codex'], { 'AGENTS.md': 'See CLAUDE.md.\n', 'CLAUDE.md': RULES }, ['CLAUDE.md']],
  [
    ['claude-code', 'codex'],
    { 'AGENTS.md': RULES, 'CLAUDE.md': `${RULES}Keep AGENTS.md short.\n` },
    ['AGENTS.md', 'CLAUDE.md'],
  ],
])('%j get the line where they read already, and uninstall takes it out (%#)', async (agents, files, expected) => {
  const repo = createRepo(files);
  await addLine(repo, agents);
  expect(withTheLine(repo)).toEqual(expected);
  expect((await addLine(repo, agents)).changes).toEqual([]);
  await uninstall(repo.options);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test("a package's line does not hide the instructions at the top of the repository", async () => {
  const repo = createRepo({ 'AGENTS.md': RULES, 'api/.scars/README.md': '' });
  await addLine(repo, ['claude-code'], 'api');
  expect(withTheLine(repo)).toEqual(['api/AGENTS.md']);
});

test("one agent goes without the line when its file would hide another's instructions", async () => {
  const repo = createRepo({ 'CLAUDE.md': RULES });
  const { notes } = await addLine(repo, ['codex', 'opencode']);
  expect(withTheLine(repo)).toEqual(['CLAUDE.md']);
  expect(notes).toContainEqual(expect.stringMatching(/^Codex was not told.*a new AGENTS\.md/));
});

test("a file of our own that has come to hide the user's is named by doctor, and moved by init", async () => {
  const repo = createRepo();
  const complaints = async () =>
    (await doctor(repo.options)).checks.filter(({ message }) => /holds only/.test(message));
  await addLine(repo, ['claude-code']);
  expect(await complaints()).toEqual([]);
  repo.write({ 'AGENTS.md': RULES });
  expect(await complaints()).toMatchObject([
    { message: expect.stringContaining('Claude Code from reading AGENTS.md') },
  ]);
  await init({ ...repo.options, agents: ['claude-code'] });
  expect([withTheLine(repo), repo.has('CLAUDE.md'), await complaints()]).toEqual([['AGENTS.md'], false, []]);
});

test('a setting cannot send the line to a script or another folder', async () => {
  const repo = createRepo({
    '.gemini/settings.json': '{ "context": { "fileName": ["build.sh", "../x.md", "TEAM.md"] } }',
  });
  await addLine(repo, ['gemini']);
  expect(withTheLine(repo)).toEqual(['TEAM.md']);
});
