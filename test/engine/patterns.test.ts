import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from '../../src/index.js';
import { Document } from '../../src/syntax/document.js';
import { compilePattern } from '../../src/syntax/regex/compile.js';
import { testPattern } from '../../src/syntax/regex/pattern.js';
import { holdsAny } from '../../src/syntax/regex/sieve.js';
import { compileQuery } from '../../src/syntax/tree/compile.js';
import { createRepo } from '../support/repo.js';

const WRAPPERS = {
  go: (code) =>
    code.startsWith('func') || code.startsWith('type') ? `package a\n${code}\n` : `package a\nfunc f() {\n${code}\n}\n`,
  java: (code) => `class A { void f() { ${code} } }`,
  rs: (code) => `fn f() { ${code} }`,
};
const LANGUAGES = {
  ts: 'typescript',
  tsx: 'typescript',
  jsx: 'javascript',
  py: 'python',
  go: 'go',
  java: 'java',
  rs: 'rust',
};

test.each([
  ['go', 'fmt.Println($$$)', 'fmt.Println("a", 1)', 'log.Println("a")'],
  ['go', 'time.Sleep($D)', 'time.Sleep(time.Second)', '// time.Sleep(1)'],
  ['go', '_ = $F($$$)', '_ = file.Close()', 'err = file.Close()'],
  ['go', 'if $E != nil { return nil }', 'if err != nil {\nreturn nil\n}', 'if err != nil {\nreturn err\n}'],
  ['go', 'func init() { $$$ }', 'func init() { a() }', 'func start() { a() }'],
  ['go', 'interface{}', 'var a interface{}', 'var a io.Reader'],
  ['go', 'Bytes int', 'type C struct {\nBytes int `json:"b"`\n}', 'type C struct {\nBytes int64\n}'],
  ['java', 'System.out.println($$$)', 'System.out.println(1);', 'logger.println(1);'],
  ['java', 'System.out', 'use(System.out);', 'use(System.err);'],
  ['java', 'catch ($T $E) {}', 'try { a(); } catch (Exception e) {}', 'try { a(); } catch (Exception e) { b(); }'],
  ['rs', '$A.unwrap()', 'let a = b.unwrap();', 'let a = b.unwrap_or(1);'],
  ['rs', 'println!($$$)', 'println!("{}", 1);', 'eprintln!("a");'],
  ['py', "$A['id']", 'a = row["id"]', 'a = row["ids"]'],
  ['py', 'run($$$, shell=True, $$$)', 'run(cmd, shell=True)', 'run(cmd, shell=False)'],
  ['py', 'verify=False', 'get(url, verify=False)', 'get(url, verify=True)'],
  ['py', 'except: pass', 'try:\n  a()\nexcept:\n  pass', 'try:\n  a()\nexcept KeyError:\n  pass'],
  ['py', '@lru_cache', '@lru_cache\ndef f(): pass', 'lru_cache = 1'],
  ['py', 'from $M import *', 'from os import *', 'from os import path'],
  ['ts', 'console.log($$$);', 'console.log(1)', 'const s = "console.log(1);"'],
  ['ts', 'f($A, $$$)', 'f(1)', 'f()'],
  ['py', 'sorted($$$)', 'sorted(x for x in xs)', 'list(x for x in sorted)'],
  ['py', 'assert($A)', 'assert(ready)', 'check(ready)'],
  ['py', 'return($A, $$$)', 'return(a, b)', 'print(a, b)'],
  ['py', '$S.join($A)', 'comma.join(x for x in xs)', 'path.join((x for x in xs), 1)'],
  ['ts', "import $$$ from 'lodash'", 'import { a } from "lodash";', 'import { a } from "lodash-es";'],
  ['ts', 'catch ($E) {}', 'try { a() } catch (e) {}', 'try { a() } catch (e) { b() }'],
  ['ts', '$A: any', 'function f(a: any) {}', 'function f(a: unknown) {}'],
  ['ts', 'any', 'let a: any[]', 'let many: string'],
  ['ts', 'strict: false', 'use({ a: 1, strict: false })', 'use({ strict: true })'],
  ['ts', 'export default $A', 'export default main', 'export const a = 1'],
  ['ts', 'process.env.$NAME', 'use(process.env.HOME)', 'use(process.argv)'],
  ['tsx', '<img $$$ />', 'const a = <img src="a" />', 'const a = <Image src="a" />'],
  ['jsx', 'target="_blank"', 'const a = <a target="_blank" />', 'const a = <a target="_self" />'],
  ['tsx', '<button $$$>', 'const a = <button id="a">b</button>', 'const a = <Button>b</Button>'],
  ['py', 'while True:', 'while True:\n    a()\n    b()', 'while ready:\n    a()'],
  ['go', 'Verify: false', 'use(Config{Port: 1, Verify: false})', 'use(Config{Verify: true})'],
])('%s: %s works as written', async (extension, pattern, bad, good) => {
  const wrap = WRAPPERS[extension] ?? ((code) => `${code}\n`);
  const repo = createRepo(
    { [`bad.${extension}`]: wrap(bad), [`good.${extension}`]: wrap(good), 'other.ts': 'img(target);\n' },
    { git: false },
  );
  repo.scar('x', `language: ${LANGUAGES[extension]}\nmatch:\n  code: ${JSON.stringify(pattern)}`);
  const { findings, problems } = await check({ ...repo.options, all: true });
  expect([findings.map(({ path }) => path), problems]).toEqual([[`bad.${extension}`], []]);
});

test("Go's import is found in a group too", async () => {
  const files = { 'a.go': 'package a\nimport (\n\t"fmt"\n\t"log"\n)\n', 'b.go': 'package a\nimport "log/slog"\n' };
  const repo = createRepo(files).scar('x', `language: go\nmatch:\n  code: import "log"`);
  expect((await check({ ...repo.options, all: true })).findings).toMatchObject([{ path: 'a.go', line: 4 }]);
});

test('a rule object may carry constraints, and its patterns are adapted too', async () => {
  const front =
    "language: go\nmatch:\n  code:\n    pattern: log.$F($$$)\n    not: { inside: { pattern: 'func main() { $$$ }', stopBy: end } }\n    constraints: { F: { regex: ^Fatal } }";
  const source = 'package a\nfunc main() { log.Fatal(1) }\nfunc load() {\nlog.Print(1)\nlog.Fatalf("a")\n}\n';
  const { findings } = await check({
    ...createRepo({ 'a.go': source }).scar('x', front, 'Return an error instead of {F}.').options,
    all: true,
  });
  expect(findings).toMatchObject([{ line: 5, message: 'Return an error instead of Fatalf.' }]);
});

test.each([
  ['python', 'py', 'save(1)\nload(1)\nsave(2)\n'],
  ['typescript', 'ts', 'save(1)\nload(1)\nsave(2)\n'],
])('a pattern and an `any` beside it must both hold (%s)', async (language, extension, source) => {
  const front = `language: ${language}\nmatch:\n  code:\n    pattern: save($$$)\n    any: [{ regex: '1' }, { regex: '3' }]`;
  const { findings } = await check({
    ...createRepo({ [`a.${extension}`]: source }).scar('x', front).options,
    all: true,
  });
  expect(findings).toMatchObject([{ line: 1 }]);
});

test("a notebook's code cells are judged, at their lines in the file", async () => {
  const cells = [
    { cell_type: 'markdown', source: ['print("prose")\n', 'more'] },
    {
      cell_type: 'code',
      outputs: [{ text: ['print(0)'] }],
      source: ['%matplotlib inline\n', 'rows = [1]\n', 'print(rows)'],
    },
  ];
  const json = JSON.stringify({ cells }, null, 1);
  const { findings } = await check({
    ...createRepo({ 'a.ipynb': json }).scar('x', 'language: python\nmatch:\n  code: print($$$)').options,
    all: true,
  });
  expect(findings.map(({ line }) => json.split('\n')[line - 1].trim())).toEqual(['"print(rows)"']);
});

test('a missing parser is named, and other scars still judge the file', async () => {
  const repo = createRepo({ 'a.rb': 'puts 1 # HACK\n' })
    .scar('ruby', 'language: ruby\nmatch:\n  code: puts $A')
    .scar('hack', 'match:\n  text: HACK');
  expect(await check({ ...repo.options, all: true })).toMatchObject({
    findings: [{ scar: 'hack' }],
    problems: [{ file: '.scars/ruby.md', message: expect.stringContaining('@ast-grep/lang-ruby') }],
  });
});

const settings = { seed: 20262, numRuns: 400 };
const joined = (parts, separator = '') =>
  fc.array(fc.constantFrom(...parts), { maxLength: 8 }).map((chosen) => chosen.join(separator));

test('sifting a long text never hides a string that it holds', () => {
  const word = fc.string({ unit: fc.constantFrom(...'abcAB_( é😀'), minLength: 1, maxLength: 7 });
  const texts = fc.array(fc.array(word, { minLength: 300, maxLength: 400 }), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(texts, fc.array(word, { minLength: 50, maxLength: 60 }), (lists, parts) => {
      for (const text of lists.map((words) => words.join('')))
        for (const part of parts)
          for (const each of [text, text.toLowerCase()]) expect(holdsAny(each, [part])).toBe(each.includes(part));
    }),
    { seed: 7, numRuns: 20 },
  );
});

test("a regex's literals never change its verdict", () => {
  const source = joined([
    'ab',
    'B',
    'c?',
    '(a|bc)',
    '(?:ca)*',
    '(b|)',
    '[ab]',
    '|',
    '\\b',
    '(?!a)',
    '(?=b)',
    '.',
    'a{0,2}',
    '(?:ab)+',
    'İ',
    'k',
  ]);
  fc.assert(
    fc.property(
      source,
      fc.boolean(),
      joined(['a', 'b', 'B', 'c', ' ', 'ab', 'İ', 'K']),
      (written, ignoreCase, text) => {
        const pattern = compilePattern(written, { ignoreCase });
        expect(testPattern(pattern, text)).toBe(new RegExp(pattern.source, pattern.flags).test(text));
      },
    ),
    settings,
  );
});

test("a query's literals, and the pass that queries share, never change its matches", () => {
  const rules = [
    'log($$$)',
    'app.log($A)',
    'await $A',
    'send(log($A))',
    '$A.send($$$)',
    { any: [{ pattern: 'send()' }, { kind: 'await_expression' }] },
    { kind: 'identifier', regex: '^(app|log)$' },
  ];
  const queries = rules.map(compileQuery);
  fc.assert(
    fc.property(
      joined(
        ['log(1)', 'app.log(log(2))', 'await send()', 'send(log(a))', 'app.send(1).send(2)', '// log(3)', 'x('],
        ';\n',
      ),
      (code) => {
        const document = new Document('a.ts', code);
        document.expect(queries);
        const plain = queries.map((query) => new Document('a.ts', code).findCode({ ...query, literals: [] }));
        expect(queries.map((query) => document.findCode(query))).toEqual(plain);
      },
    ),
    { ...settings, numRuns: 100 },
  );
});
