// The config and a scar as people save them. Diffs, gap logs and imported files have such tests of their own.
import { expect, test } from 'vitest';
import { check, disableScar } from '../../src/index.js';
import { createRepo, scarFile } from '../support/repo.js';

const CONFIG = '# Not ours\nignore:\n  - vendor/\n';
const SCAR = scarFile('level: block\nmatch:\n  text: HACK');

function checked(config, scar) {
  const files = { '.scars/config.yml': config, '.scars/no-hack.md': scar, 'a.txt': 'HACK', 'vendor/b.txt': 'HACK' };
  return check({ ...createRepo(files).options, all: true });
}

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['a byte order mark', (text) => `\uFEFF${text}`],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['capital keys', (text) => text.replace(/^ *\w+:/gm, (key) => key.toUpperCase())],
  ['trailing spaces', (text) => text.replaceAll('\n', '  \n')],
])('%s changes nothing', async (_, saved) => {
  expect(await checked(saved(CONFIG), saved(SCAR))).toMatchObject({ findings: [{ path: 'a.txt' }], problems: [] });
});

test.each([
  [CONFIG.replace('  -', '\u00a0\u00a0-'), 3, 'non-breaking space'],
  [`\`\`\`yaml\n${CONFIG}\`\`\`\n`, 1, 'Markdown fence'],
  [CONFIG.replace('  -', '\t-'), 3, 'Indent with spaces'],
])('%j is refused with its cause', async (config, line, cause) => {
  expect((await checked(config, SCAR)).problems).toMatchObject([{ line, message: expect.stringContaining(cause) }]);
});

test('an edit keeps CR line endings', async () => {
  const repo = createRepo({ '.scars/no-hack.md': SCAR.replaceAll('\n', '\r') });
  await disableScar({ ...repo.options, id: 'no-hack' });
  expect(repo.read('.scars/no-hack.md')).toMatch(/^---\rlevel: off[^\n]*$/);
});
