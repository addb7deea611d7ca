import { expect, test } from 'vitest';
import { instructedFolder, instructionFilesIn, personalInstructionFiles } from '../../src/hosts/instruction-files.js';
import { createRepo } from '../support/repo.js';

const FOR_THE_TOP = [
  '.claude/CLAUDE.md',
  '.claude/rules/api/errors.md',
  '.clinerules',
  '.cursor/rules/style.mdc',
  '.cursorrules',
  '.gemini/GEMINI.md',
  '.github/copilot-instructions.md',
  '.github/instructions/tests.instructions.md',
  'AGENTS.override.md',
  'CLAUDE.local.md',
  'CONVENTIONS.md',
  'agents.md',
];
const OTHERS = [
  'README.md',
  'MY-AGENTS.md',
  '.github/instructions/notes.md',
  '.claude/rules/logo.png',
  'CLAUDE.md.bak',
];

test('a list of paths and a folder on disk give the same instruction files', () => {
  const paths = [...FOR_THE_TOP, ...OTHERS, 'api/AGENTS.md'];
  const repo = createRepo(Object.fromEntries(paths.map((file) => [file, 'Be brief.\n'])));
  expect(paths.filter((file) => instructedFolder(file) === '')).toEqual(FOR_THE_TOP);
  expect(instructionFilesIn(repo.root).sort()).toEqual(FOR_THE_TOP.map((file) => repo.path(file)));
});

test.each([
  ['apps/api/AGENTS.md', 'apps/api'],
  ['apps/api/.claude/CLAUDE.md', 'apps/api'],
  ['apps/api/.cursor/rules/db/sql.mdc', 'apps/api'],
  ['apps/api/NOTES.md', undefined],
])('%s speaks for %s', (file, folder) => {
  expect(instructedFolder(file)).toBe(folder);
});

test("the user's own files are found in each host's home, wherever that has been moved", () => {
  const repo = createRepo();
  const files = ['.claude/CLAUDE.md', 'moved/AGENTS.md', '.config/opencode/AGENTS.md'].map(
    (file) => `${repo.home}/${file}`,
  );
  repo.write(Object.fromEntries([...files, `${repo.home}/.claude/notes.md`].map((file) => [file, 'Be brief.\n'])));
  expect(personalInstructionFiles({ HOME: repo.home, CODEX_HOME: 'moved' })).toEqual(files);
});
