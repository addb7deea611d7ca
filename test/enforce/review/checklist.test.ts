import fs from 'node:fs';
import { expect, test } from 'vitest';
import { review } from '../../../src/index.js';
import { packageFile } from '../../../src/package.js';
import { proveScar } from '../../../src/prove/examples.js';
import { parseScar } from '../../../src/scar/parse.js';
import { createRepo } from '../../support/repo.js';

const checks = fs.readdirSync(packageFile('checklist')).map((name) => {
  const file = packageFile('checklist', name);
  return [name.replace('.md', ''), parseScar(fs.readFileSync(file, 'utf8'), file, 'builtin')];
});

test.each(checks)('%s passes its examples and is documented', (id, { scar, examples }) => {
  expect(proveScar(scar, examples)).toMatchObject({ status: 'proven', failures: [] });
  expect(examples.map((example) => example.expect)).toContain('good');
  expect(['security', 'performance', 'correctness', 'maintainability']).toContain(scar.category);
  expect(fs.readFileSync(packageFile('docs', 'checklist.md'), 'utf8')).toContain(`| \`${id}\` |`);
});

test('with the whole checklist on, each Bad example gets one finding of its own check', async () => {
  const extensions = { python: 'py', ruby: 'rb', rust: 'rs', csharp: 'cs', kotlin: 'kt' };
  const files = checks.flatMap(([id, { examples }]) =>
    examples
      .filter((example) => example.expect === 'bad')
      .map(({ tag, path, text }, index) => [`${id}/${index}/${path ?? `a.${extensions[tag] ?? tag}`}`, `${text}\n`]),
  );
  const { findings } = await review({ ...createRepo(Object.fromEntries(files), { git: false }).options, all: true });
  const own = findings.filter(({ scar, path }) => path.startsWith(`${scar}/`));
  expect(own.map(({ path }) => path).sort()).toEqual(files.map(([path]) => path).sort());
});

// A copy in a project must stand alone, so each page holds the parts that it uses.
test.each(['request', 'input', 'flow', 'it', 'wrap', 'on', 'args', 'loop', 'body'])(
  'the part "%s" is the same in each check that has it',
  (part) => {
    const written = new RegExp(`^  ${part}: .*\\n(?:    .*\\n)*`, 'm');
    const copies = checks.flatMap(([, { scar }]) => fs.readFileSync(scar.file, 'utf8').match(written) ?? []);
    expect(copies.length).toBeGreaterThan(1);
    expect(new Set(copies).size).toBe(1);
  },
);

test('each check begins with the same list of skipped paths', () => {
  const shared = /^paths:\n(?: {2}.*\n)*? {2}.*min,bundle.*\n/m;
  const lists = checks.map(([, { scar }]) => fs.readFileSync(scar.file, 'utf8').match(shared)?.[0]);
  expect([...new Set(lists)]).toEqual([expect.stringContaining('vendor')]);
});

test('a regex that runs away fails alone, though it shares a watchdog with others', async () => {
  const repo = createRepo()
    .scar('runaway', "match:\n  text: '(x+x+)+y'")
    .scar('slow', "match:\n  text: '(a+b+)+c'")
    .write({ 'a.txt': `y${'x'.repeat(50)}\nabc\n` });
  const { findings, problems } = await review(repo.options);
  expect(findings.map(({ scar, line }) => [scar, line])).toEqual([['slow', 2]]);
  expect(problems).toMatchObject([{ file: expect.stringContaining('runaway.md') }]);
});

test('a regex of many words finds each, of any length and alphabet, wherever it stands', async () => {
  const words = [
    'j',
    'zq',
    'é😀',
    'four',
    'fives',
    'żółw',
    'a much longer one',
    ...'uno dos tres seis siete'.split(' '),
    'last',
  ];
  const filler = '-'.repeat(600);
  const files = words.flatMap((word, index) => [
    [`${index}/first.txt`, word + filler],
    [`${index}/last.txt`, filler + word],
  ]);
  const repo = createRepo()
    .scar('words', `match:\n  text: '${words.join('|')}'`)
    .write({ ...Object.fromEntries(files), 'near.txt': `fou our five z q ${filler}` });
  const { findings } = await review(repo.options);
  expect([...new Set(findings.map(({ path }) => path))].sort()).toEqual(files.map(([path]) => path).sort());
});

test('a function is long by its lines of code, and tests are left alone', async () => {
  const lines = (count, line) => `${line}\n`.repeat(count);
  const repo = createRepo().write({
    'long.py': `def a():\n${lines(50, '    step()')}`,
    'long.tsx': `const A = () => {\n  const inner = () => {\n${lines(60, '    step();')}  };\n};\n`,
    'long.go': `package a\nfunc (s S) a() {\n${lines(49, '\tstep()')}}\n`,
    'fifty.py': `def a():\n${lines(49, '    step()')}`,
    'documented.py': `def a():\n    """\n${lines(60, '    Words.')}    """\n    step()\n`,
    'commented.js': `function a() {\n${lines(30, '  // why\n\n  step();')}}\n`,
    'view.tsx': `function A() {\n  return (<p>\n${lines(60, '    <br />')}  </p>);\n}\n`,
    'text.go': `package a\nfunc a() {\n\trun(\`\n${lines(60, 'words')}\`)\n}\n`,
    'long.rb': `def a\n${lines(50, '  step')}end\n`,
    'long.cs': `  public void A()\n  {\n${lines(50, '    Step();')}  }\n`,
    'short.java': `class A {\n${lines(3, `  void a() {\n${lines(20, '    step();\n    // why')}  }`)}}\n`,
    'long_test.go': `package a\nfunc a() {\n${lines(60, '\tstep()')}}\n`,
  });
  const { findings } = await review(repo.options);
  expect(findings.map(({ path, line }) => `${path}:${line}`)).toEqual([
    'long.cs:1',
    'long.go:2',
    'long.py:1',
    'long.rb:1',
    'long.tsx:1',
  ]);
});

test('a function that stands for a module is not long, and the functions in it are measured', async () => {
  const steps = (count) => '    step();\n'.repeat(count);
  const body = (count) => `  function a() {\n${steps(count)}  }\n  Api.b = () => {\n${steps(30)}  };\n`;
  const repo = createRepo().write({
    'amd.js': `define('a', ['b'], function (b) {\n${body(30)}});\n`,
    'iife.js': `(function () {\n${body(30)}})();\n`,
    'mixin.js': `module.exports = function (Api) {\n${body(60)}};\n`,
    'steps.js': `module.exports = function () {\n${steps(60)}};\n`,
    'route.js': `app.get('/', function () {\n${body(30)}});\n`,
  });
  const { findings } = await review(repo.options);
  expect(findings.map(({ path, line }) => `${path}:${line}`)).toEqual(['mixin.js:2', 'route.js:1', 'steps.js:1']);
});

test('minified and vendored scripts are left alone, whatever they are called', async () => {
  const code = 'eval(text);';
  const repo = createRepo().write({
    'editor.js': `${code}${'step();'.repeat(1000)}\n`,
    'chunk-4f2a.js': `${code}${'step();'.repeat(100)}\n`,
    'vendors/a.js': code,
    'lib/third-party/a.js': code,
    'icons.js': `${code}\nconst icon = '${'a '.repeat(3000)}';\n${'step();\n'.repeat(40)}`,
  });
  expect((await review(repo.options)).findings.map(({ path }) => path)).toEqual(['icons.js']);
});

test('a short script with one long string is reviewed', async () => {
  const repo = createRepo().write({
    'logo.js': `eval(text);\nconst logo = '${'a '.repeat(600)}';\n`,
    'chunk.js': `eval(text);${"step('a');".repeat(100)}\n`,
  });
  expect((await review(repo.options)).findings.map(({ path }) => path)).toEqual(['logo.js']);
});

test.each([
  ['a quoted part keeps its last space', "'import '"],
  ['a block loses its last line break', '|\n    import\\s'],
])('%s', async (_, part) => {
  const repo = createRepo()
    .scar('imports', `parts:\n  word: ${part}\nmatch:\n  text: '^(?&word)'`)
    .write({ 'a.txt': 'import os\n', 'b.txt': 'important\n' });
  expect((await review(repo.options)).findings.map(({ path }) => path)).toEqual(['a.txt']);
});

test.each([
  ['language: python\nmatch:\n  language: go\n  code: f()', 'does not cover go'],
  ['match:\n  prompt: a\n  requires: b', '"requires" goes beside "code" or "text"'],
  ['language: python\nmatch:\n  code: f()\n  skip: comments', '"skip" goes beside "text"'],
  ["language: python\nmatch:\n  code: f()\n  requires: '('", 'not a valid regex'],
  ["parts: { name: a }\nmatch:\n  text: '(?&nmae)'", 'No part "nmae"'],
  ["parts: { a: '(?&a)' }\nmatch:\n  text: b", 'No part "a"'],
  [`parts: { a: ${'a'.repeat(1000)} }\nmatch:\n  text: '${'(?&a)'.repeat(101)}'`, 'characters long'],
])('a misplaced or broken key beside a trigger is named', (front, words) => {
  const { scar, problems } = parseScar(`---\n${front}\n---\n# A lesson\n`, '/a.md');
  expect([scar, problems[0].message]).toEqual([undefined, expect.stringContaining(words)]);
});
