import { createRequire } from 'node:module';
import Ajv from 'ajv-draft-04';
import { expect, test } from 'vitest';
import { createRepo, scarFile } from '../../support/repo.js';

const schema = createRequire(import.meta.url)('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
const validate = new Ajv({ strict: false, unicodeRegExp: false, validateFormats: false }).compile(schema);

const repo = createRepo({
  '.scars/no-hack.md': scarFile("level: block\nmatch:\n  text: 'HACK(?<rest>.*)'", '100% wrong: {rest}'),
  '.scars/keep.md': scarFile('match:\n  removed:\n    text: assert'),
  '.scars/subject.md': scarFile('match:\n  message: WIP'),
  '.scars/broken.md': scarFile('level: loud'),
  'old.py': 'assert a\n',
});
repo.git('checkout', '-q', '-b', 'work');
repo.commit('WIP', {
  'a b,#1%.py': 'x = 1 # HACK [see](http://example.com) %0A::error::x\neval(x * 86400)\n',
  'old.py': '',
});
const output = (format, since = 'main') => repo.run(['review', '--since', since, '--format', format]).stdout;

test('SARIF follows the 2.1.0 schema, with findings of every shape and with none', () => {
  const log = JSON.parse(output('sarif'));
  expect(log.runs[0].results.map(({ ruleId }) => ruleId).sort()).toEqual([
    'eval',
    'keep',
    'magic-number',
    'no-hack',
    'subject',
  ]);
  for (const each of [log, JSON.parse(output('sarif', 'HEAD'))])
    expect([validate(each), validate.errors]).toEqual([true, null]);
  log.runs[0].results[0].level = 'fatal';
  expect(validate(log)).toBe(false);
});

test('in SARIF, a path is a URI and code cannot become a link', () => {
  const [{ results, tool }] = JSON.parse(output('sarif')).runs;
  const result = results.find(({ ruleId }) => ruleId === 'no-hack');
  expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe('a%20b%2C%231%25.py');
  expect(result.message.text).toContain('\\[see\\](http://example.com)');
  expect(tool.driver.rules[result.ruleIndex].id).toBe('no-hack');
});

// The values are those that GitHub's uploader computed for these files.
test('in SARIF, a line has the hash that code scanning gives it', () => {
  const other = createRepo({
    '.scars/no-hack.md': scarFile('match:\n  text: HACK'),
    'marked.py': '\uFEFF# Größe 🙂\r\n\tx = 1 # HACK\r\n',
    'same.py': 'x = 1 # HACK\n'.repeat(30),
  });
  const hashesIn = (log) =>
    JSON.parse(log).runs[0].results.map((one) => one.partialFingerprints.primaryLocationLineHash);
  const hashes = hashesIn(other.run(['check', '--all', '--format', 'sarif']).stdout);
  expect(hashes.slice(0, 3)).toEqual(['9c31aa3b05eba59:1', '8f62df982dd58a86:1', '8f62df982dd58a86:2']);
  // A commit message has no file to hash.
  expect(hashesIn(output('sarif')).filter((hash) => !/^\w+:\d+$/.test(hash))).toEqual([]);
});

test('an annotation is one line, whatever its path and message hold', () => {
  const lines = output('github').trimEnd().split('\n');
  expect(lines).toHaveLength(6);
  expect(lines.filter((line) => line.startsWith('::error'))).toEqual([
    '::error file=a b%2C#1%25.py,line=1,title=no-hack%3A A lesson::100%25 wrong: [see](http://example.com) %250A::error::x',
  ]);
});
