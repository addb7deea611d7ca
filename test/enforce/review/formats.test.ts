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

test('an annotation is one line, whatever its path and message hold', () => {
  const lines = output('github').trimEnd().split('\n');
  expect(lines).toHaveLength(6);
  expect(lines.filter((line) => line.startsWith('::error'))).toEqual([
    '::error file=a b%2C#1%25.py,line=1,title=no-hack%3A A lesson::100%25 wrong: [see](http://example.com) %250A::error::x',
  ]);
});
