// A list that release 0.1 saved may propose a line for an instruction file.
import { expect, test } from 'vitest';
import { addInstruction } from '../../src/learn/proposals/instruction.js';
import { openProject } from '../../src/project/project.js';
import { createRepo } from '../support/repo.js';

const LINE = '- Quote every URL.\n';

test.each([
  ['a new file', undefined, `## Lessons\n\n${LINE}`],
  ['no final line feed', '# Shop', `# Shop\n\n## Lessons\n\n${LINE}`],
  [
    'a section in the middle',
    '## Lessons\n\n- One,\n  wrapped.\n\n## Build\n',
    `## Lessons\n\n- One,\n  wrapped.\n${LINE}\n## Build\n`,
  ],
  [
    'a BOM and CRLF',
    '\uFEFF## Lessons\r\n\r\n- One.\r\n',
    `\uFEFF## Lessons\r\n\r\n- One.\r\n${LINE.replace('\n', '\r\n')}`,
  ],
])('the line is added under its heading: %s', (_, before, after) => {
  const repo = createRepo(before ? { 'AGENTS.md': before } : {});
  addInstruction(openProject(repo.options), repo.path('AGENTS.md'), LINE);
  expect(repo.read('AGENTS.md')).toBe(after);
});
