import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Document } from '../../src/syntax/document.js';
import { mayHoldCall } from '../../src/syntax/tree/call-text.js';
import { compileQuery, makeRunnable } from '../../src/syntax/tree/compile.js';

const RULES = [
  'run()',
  'run($A)',
  'run($A, $B)',
  'run($A, $$$)',
  'run($$$, 0)',
  'run($$$A, x, $$$B)',
  'run($A + $B)',
  'run("x")',
  'run(go($A), $$$)',
  '$A.run($_, 0)',
  'run($$A)',
  { any: [{ pattern: 'run()' }, { pattern: 'go($A, $B)' }] },
  { any: [{ pattern: 'run()' }, { pattern: '$A + $B' }] },
  { pattern: 'go($$$)', inside: { pattern: 'run($A)', stopBy: 'end' } },
  { pattern: 'go($$$)', not: { inside: { pattern: 'run($A)', stopBy: 'end' } } },
];
const COMMON = ['x', '0', 'x + 0', 'x / 0', 'x < 0', '"x"', '","', '")"', '"\\","', '"{"', '""', "','", 'x[0]'];
const SCRIPT = ['/,/', '/[)"]/', '`,`', '`$\u007bgo(`,`, 0)}`', '`\\`,`', '(a, b) => 0', '{ a, b }', '...x', '(x, 0)'];
const LANGUAGES = [
  { path: 'a.js', language: 'javascript', own: [...SCRIPT, "<a>it's, ) </a>"], gaps: ['/* , ) */', '// ),\n'] },
  { path: 'a.ts', language: 'typescript', own: [...SCRIPT, 'x as Map<A, B>', 'go<A, B>(x)'], gaps: ['/* , ) */'] },
  {
    path: 'a.py',
    language: 'python',
    own: [
      'lambda a, b: 0',
      '"""a", "b"""',
      "'''\n,)'''",
      'f"{x[","]}"',
      'f"{run(0)}"',
      'r"\\","',
      '*x',
      '[a for a, b in x]',
      'run(a for a, b in x)',
    ],
    gaps: ['# ),\n', '\\\n'],
  },
  {
    path: 'a.go',
    language: 'go',
    own: ['`\\`', '`",`', 'func(a, b T) (T, T) { return a, b }', 'T{0, x}', "'\\''"],
    gaps: ['/* , ) */'],
    around: 'package a\nfunc a() {\n…\n}\n',
  },
  {
    path: 'A.java',
    language: 'java',
    own: ['new Map<A, B>()', '(a, b) -> 0', '"""\n",)\n"""', 'new int[] {0, x}'],
    gaps: ['/* , ) */', '// ),\n'],
    around: 'class A { void a() {\n…;\n} }',
  },
];

test.each(LANGUAGES)('reading calls in the text of $language never changes the matches', (sample) => {
  const { path, language, own, gaps, around = '…' } = sample;
  const queries = RULES.map((rule) => makeRunnable(compileQuery(rule), [language]));
  const gap = fc.oneof({ arbitrary: fc.constantFrom('', ' '), weight: 12 }, fc.constantFrom(...gaps));
  const { call } = fc.letrec<{ call: string; value: string }>((tie) => ({
    value: fc.oneof({ maxDepth: 2 }, fc.constantFrom(...COMMON), fc.constantFrom(...own), tie('call')),
    call: fc
      .tuple(
        fc.constantFrom('run', 'run', 'x.run', 'x.go', 'rerun', 'runs'),
        gap,
        fc.array(fc.tuple(gap, tie('value'), gap), { maxLength: 3 }),
        fc.constantFrom('', '', language === 'java' ? '' : ','),
      )
      .map(([name, space, list, last]) => {
        const written = list.map((parts) => parts.join('')).join(',');
        return `${name}${space}(${written}${written && last})`;
      }),
  }));
  const seen = { matched: 0, spared: 0 };
  fc.assert(
    fc.property(call, (code) => {
      const document = new Document(
        path,
        around.replace('…', () => code),
      );
      for (const query of queries) {
        const parsed = document.findCode({ ...query, calls: undefined });
        expect(document.findCode(query), JSON.stringify(query.rule)).toEqual(parsed);
        seen.matched += parsed.length;
        if (query.calls?.[language]?.some((options) => !options.some((shape) => mayHoldCall(shape, code))))
          seen.spared++;
      }
    }),
    { seed: 13, numRuns: 200 },
  );
  expect(seen.matched).toBeGreaterThan(50);
  expect(seen.spared).toBeGreaterThan(50);
});

test.each([
  ['fetch($URL)', 'fetch(`/a/$\u007bid}`, { signal })', 'fetch(url,)', 'typescript'],
  ['fetch($$$)', 'prefetch(url); const fetch = 1', 'fetch /* now */ ()', 'typescript'],
  ['$A.query($B + $C)', "db.query('a + b', [id]); db.query('a + b')", "db.query('a' + b)", 'typescript'],
  ['setTimeout($A, 0)', 'setTimeout(done, wait)', 'setTimeout(() => done(a, b), 0)', 'javascript'],
  ['requests.get($URL)', 'requests.get(f"/{id}", timeout=5)', 'requests.get(a for a, b in c)', 'python'],
  ['errors.New($A)', 'errors.New(a, b)', 'errors.New("a, b")', 'go'],
  ['new Date()', 'new Date(now)', 'new Date( )', 'java'],
])('%s needs no parse of %s', (pattern, other, own, language) => {
  const calls = makeRunnable(compileQuery(pattern), [language]).calls?.[language] ?? [];
  const isParsed = (text) => calls.every((options) => options.some((shape) => mayHoldCall(shape, text)));
  expect([other, own].map(isParsed)).toEqual([false, true]);
});

test.each([
  ['a bracket that is not closed yet', 'function f() { run(x;\n go(x), y }', 'function f() { run(x, y);\n go(x) }'],
  ['arguments that are left out', 'run(x, ...)', 'run(x, ...rest)'],
  ['a comma in the head of a class', 'run(class implements A, B {})', 'run(class {}, B)'],
])('a call with %s is left to the parser', (_, own, other) => {
  const query = makeRunnable(compileQuery('run($A)'), ['typescript']);
  expect([own, other].map((code) => new Document('a.ts', code).findCode(query).length)).toEqual([1, 0]);
});
