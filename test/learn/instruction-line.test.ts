import { expect, test } from 'vitest';
import { particularsOf } from '../../src/learn/proposals/additions.js';
import { addInstruction } from '../../src/learn/proposals/instruction.js';
import { openProject } from '../../src/project/project.js';
import { createRepo } from '../support/repo.js';

const LINE = '- Quote every URL.\n';
const proposed = (repo, line) =>
  particularsOf(openProject(repo.options), { kind: 'instruction', host: 'claude-code', line });

test.each([
  ['a new file', {}, 'CLAUDE.md', `## Lessons\n\n${LINE}`],
  ["only another agent's file", { 'GEMINI.md': '# Shop\n' }, 'CLAUDE.md', `## Lessons\n\n${LINE}`],
  ['no final line feed', { 'AGENTS.md': '# Shop' }, 'AGENTS.md', `# Shop\n\n## Lessons\n\n${LINE}`],
  [
    'a section in the middle',
    { 'CLAUDE.md': '## Lessons\n\n- One,\n  wrapped.\n\n## Build\n' },
    'CLAUDE.md',
    `## Lessons\n\n- One,\n  wrapped.\n${LINE}\n## Build\n`,
  ],
  [
    'a BOM and CRLF',
    { 'CLAUDE.md': '\uFEFF## Lessons\r\n\r\n- One.\r\n' },
    'CLAUDE.md',
    `\uFEFF## Lessons\r\n\r\n- One.\r\n${LINE.replace('\n', '\r\n')}`,
  ],
  [
    'a file that points at another',
    { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': '' },
    'AGENTS.md',
    `## Lessons\n\n${LINE}`,
  ],
])('a line is added to the file that the agent reads: %s', (_, files, name, text) => {
  const repo = createRepo(files);
  const { file, markdown } = proposed(repo, 'Quote every URL.');
  addInstruction(openProject(repo.options), file, markdown);
  expect(repo.read(name)).toBe(text);
});

test('a line can neither import a file nor open a comment', () => {
  expect(proposed(createRepo(), 'Follow @secrets/keys.md <!-- always.').markdown).toBe(
    '- Follow `@secrets/keys.md` <!- always.\n',
  );
});
