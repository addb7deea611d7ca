import { expect, test } from 'vitest';
import { testScars } from '../../src/index.js';
import { createRepo } from '../support/repo.js';

const block = (info, text) => `\`\`\`${info}\n${text}\n\`\`\``;
const page = (bad, good) => `Do otherwise.\n\n## Bad\n${bad}\n\n## Good\n${good}`;

async function prove(front, body) {
  const [scar] = (await testScars(createRepo({}, { git: false }).scar('x', front, body).options)).scars;
  return scar;
}

test.each([
  [
    'a file, with a path made up from the globs',
    "paths: ['api/**/*.py']\nlanguage: python\nmatch:\n  code: print($$$)",
    block('python', 'print(1)'),
    block('python', 'log(1)'),
  ],
  [
    'given files',
    'language: python\nmatch:\n  code: $M.bulk()\nif:\n  found:\n    code: watch($M)',
    `${block('python path=a.py', 'Order.bulk()')}\n${block('python path=b.py given', 'watch(Order)')}`,
    `${block('python path=a.py', 'Audit.bulk()')}\n${block('python path=b.py given', 'watch(Order)')}`,
  ],
  [
    'a diff',
    "match:\n  removed:\n    text: 'assert'",
    block('diff path=t.py', ' run()\n-assert a'),
    block('diff', '--- a/t.py\n+++ b/t.py\n@@ -1 +1 @@\n-assert a\n+assert b'),
  ],
  ['a command', "paths: ['.env']\nmatch:\n  file: read", block('sh', '$ cat .env'), block('sh', 'cat .env.example')],
  [
    'a session',
    'match:\n  command: git commit\nunless:\n  ran: make lint',
    block('session', 'run: make lint\nedit: a.go\nrun: git commit'),
    block('session', 'edit: a.go\nrun: make lint\nrun: git commit'),
  ],
  [
    'facts',
    'match:\n  command: git reset\nif:\n  branch: main\n  dirty: true',
    block('session', 'branch: main\ndirty: true\nrun: git reset'),
    block('session', 'branch: main\nrun: git reset'),
  ],
  [
    'the end of a turn',
    'paths: [a.sql]\nmatch:\n  file: edit\nunless:\n  changed: m/**',
    block('session', 'edit: a.sql'),
    block('session', 'edit: a.sql\nedit: m/1.sql'),
  ],
  [
    'a tool call',
    'match:\n  tool:\n    name: subagent\n    without: report',
    block('session', 'tool: subagent read it'),
    block('session', 'tool: subagent read and report'),
  ],
])('examples can be %s', async (_, front, bad, good) => {
  expect(await prove(front, page(bad, good))).toMatchObject({ status: 'proven', examples: 2, failures: [] });
  expect((await prove(front, page(good, bad))).failures.map(({ kind }) => kind)).toEqual(['missing', 'noisy']);
});

test('a check without a Bad example fails, unless it was imported; a note needs none', async () => {
  expect(await prove('match:\n  text: a')).toMatchObject({ status: 'unproven', passed: false });
  expect(await prove('imported: hookify\nmatch:\n  text: a')).toMatchObject({ status: 'unproven', passed: true });
  expect(await prove('confidence: proven')).toMatchObject({ status: 'note', passed: true });
});

test('a failure names its line, and a broken scar fails the command', () => {
  const repo = createRepo()
    .scar('x', 'match:\n  command: make', page(block('session', 'rn: make'), block('sh', 'ls')))
    .scar('y', 'level: loud');
  const { status, stdout } = repo.run(['test']);
  expect(status).toBe(1);
  expect(stdout).toMatch(/\.scars\/x\.md:10 broken "rn: make" is not a session line\. Did you mean "run"\?/);
  expect([repo.run(['test', 'y']).status, repo.run(['test', 'z']).status]).toEqual([1, 2]);
});
