// In each sample, `hit(...)` must match and `miss(...)` must not. One pattern finds both, so only the context tells them apart.
import { describe, expect, test } from 'vitest';
import { explainScar } from '../../src/engine/explain.js';
import { judge } from '../../src/engine/judge.js';
import { parseScar } from '../../src/scar/parse.js';
import { extensionsOf } from '../../src/syntax/languages/index.js';
import { scarFile } from '../support/repo.js';

const world = { root: '/shop' };
const parse = (language, trigger) => parseScar(scarFile(`language: ${language}\nmatch:\n  ${trigger}`), '/shop/a.md');
const change = (path, after, before = null) => ({ kind: 'change', path, before, after });

function calls(language, keys, source, path = `a.${extensionsOf(language)[0]}`) {
  const { scar, problems } = parse(
    language,
    `code: { pattern: $F($X), constraints: { F: { regex: '^(hit|miss)$' } } }\n  ${keys}`,
  );
  const judgement = judge([scar], change(path, source), world);
  expect([...problems, ...judgement.problems]).toEqual([]);
  return judgement.findings.map(({ values }) => values.F);
}

const SAMPLES = {
  typescript: {
    'in: loop':
      'for (const a of miss(1)) { if (a) hit(1); later(() => miss(1)); } while (a) hit(1); do { hit(1) } while (a); a.map((b) => miss(b));',
    'in: try': 'try { hit(1); later(() => miss(1)); } catch { miss(1); } finally { miss(1); } miss(1);',
    'in: catch': 'try { miss(1); } catch (error) { hit(1); }',
    'in: test':
      "describe.each(miss(1))('a', () => { hit(1); }); it('b', async () => hit(1)); test(miss(1)); testify('a', () => miss(1));",
    'in: function': 'miss(1); const a = () => hit(1);',
    'in: { function: ^load }':
      'function loadAll() { a.map(() => hit(1)); } const loadOne = () => hit(1); class A { load() { hit(1); } reload() { miss(1); } }',
    'in: { function: ^save$ }': 'Cart.prototype.save = function () { hit(1); }; save.later = () => miss(1);',
    'in: { class: Store$ }': 'class CartStore { a() { hit(1); } } class Cart { a() { miss(1); } }',
    'in: { decorator: ^Get }':
      'class A { @Get() @Other a() { hit(1); } b() { miss(1); } } @Getter export class B { a() { hit(1); } }',
    'after_guard: $X': `function a() { miss(u); if (!u) return; hit(u); later(() => hit(u)); function b() { miss(u); } }
      function c() { if (u?.name) { hit(u.name); miss(v); } else hit(u); miss(u); if (miss(v)) {} v && hit(v); v ? hit(v) : 0; }
      function d() { if (users || a.u) throw a; miss(u); if (u) { error = 1; } miss(u); assert(miss(u)); hit(u); }`,
    "after_guard: { on: $X, matches: 'null' }": 'if (u !== null) hit(u); if (u > 1) miss(u);',
  },
  python: {
    'in: loop': 'for a in miss(1):\n  hit(1)\n  def b(): miss(1)\nelse:\n  miss(1)\n[hit(a) for a in miss(1)]\n',
    'in: try': 'try:\n  hit(1)\nexcept A:\n  miss(1)\nelse:\n  miss(1)\nfinally:\n  miss(1)\n',
    'in: test': '@pytest.mark.slow\ndef a(): hit(1)\ndef test_connection(): miss(1)\n',
    'in: { function: ^get$ }': 'class A:\n  async def get(self): hit(1)\n  def put(self): miss(1)\n',
    "in: { decorator: '@app.route' }": "@app.route('/')\n# why\n@other\ndef a(): hit(1)\ndef b(): miss(1)\n",
    'after_guard: $X':
      'def a():\n  if u is None:\n    log()\n    raise A\n  hit(u)\n  miss(v)\n  hit(v) if v else 0\n' +
      '  [hit(w) for w in b if w]\n  assert w\n  hit(w)\n  if a: pass\n  elif z: hit(z)\n',
  },
  go: {
    'in: loop': 'package a\nfunc a() { for _, b := range miss(1) { hit(1); func() { miss(1) }() } }',
    'in: { function: ^Close$ }': 'package a\nfunc (a A) Close() { hit(1) }\nfunc Open() { miss(1) }',
    'after_guard: $X':
      'package a\nfunc a() { miss(u); if u == nil { return }; hit(u); if _, ok := m[k]; ok { hit(k) }; miss(k) }\n' +
      'func b() { for n < miss(out) { hit(n) }; miss(n); for _, p := range q { miss(p) } }',
  },
  java: {
    'in: loop': 'class A { void a() { for (int b : miss(1)) { hit(1); } miss(1); } }',
    'in: try': 'class A { void a() { try (var b = hit(1)) { hit(1); } catch (E e) { miss(1); } } }',
    'in: test': 'class A { @ParameterizedTest void a() { hit(1); } @Testable void b() { miss(1); } }',
    'in: { decorator: ^Transactional }':
      '@Transactional(readOnly = true) class A { void a() { hit(1); } } class B { void a() { miss(1); } }',
    'after_guard: $X': 'class A { void a() { miss(u); if (u == null) throw new E(); hit(u); } void b() { miss(u); } }',
  },
  rust: {
    'in: loop': 'fn a() { for b in miss(1) { hit(1); } loop { hit(1); } }',
    'in: test':
      '#[cfg(test)]\nmod a { fn b() { hit(1); } }\n#[tokio::test]\nasync fn c() { hit(1); }\n#[cfg(not(test))]\nfn d() { miss(1); }',
    'in: { class: ^Cart$ }': 'impl Drop for Cart { fn a() { hit(1); } } fn b() { miss(1); }',
    'after_guard: $X':
      'fn a() { let b = u; miss(u); if u.is_none() { return; } hit(u); ' +
      'let Some(c) = v else { panic!() }; hit(v); if let Ok(d) = w { hit(w); } miss(w); }',
  },
};

describe.each(Object.entries(SAMPLES))('%s', (language, samples) => {
  test.each(Object.entries(samples))('%s, and its opposite', (keys, source) => {
    const opposite = keys.replace(/^in/, 'outside').replace(/^after/, 'without');
    expect(calls(language, keys, source)).toEqual(source.match(/\bhit(?=\()/g));
    expect(calls(language, opposite, source)).toEqual(source.match(/\bmiss(?=\()/g));
  });
});

test('all of a test file is a test', () => {
  const found = (path) => calls('go', 'in: test', 'package a\nfunc a() { hit(1) }', path).length;
  expect(['a_test.go', 'tests/a.go', 'contest.go'].map(found)).toEqual([1, 1, 0]);
});

test('`in` needs all of a list, and `outside` none', () => {
  expect(calls('javascript', 'in: [loop, try]', 'for (;;) { miss(1); try { hit(1); } catch {} }')).toEqual(['hit']);
  expect(calls('javascript', 'outside: [loop, try]', 'hit(1); for (;;) miss(1); try { miss(1); } catch {}')).toEqual([
    'hit',
  ]);
});

test('taking the guard away makes old code a new match, and `removed` takes the same keys', () => {
  const event = change('a.js', 'use(a);', 'if (a) use(a);');
  for (const trigger of ['code: use($X)\n  without_guard: $X', 'removed: { code: use($X), after_guard: $X }']) {
    const { scar } = parse('js', trigger);
    expect(judge([scar], event, world).findings).toHaveLength(1);
    expect(judge([scar], { ...event, before: 'use(a); b();' }, world).findings).toEqual([]);
  }
});

test('an explanation names the context that failed', () => {
  const { scar } = parse('js', 'code: use($X)\n  in: loop\n  outside: try\n  without_guard: $X');
  const { why } = explainScar(scar, change('a.js', 'try { for (;;) use(a); } catch {}'), world);
  expect(why).toContain('Line 1 would match, but for `outside: try`');
});

test.each([
  ['go', 'code: f($X)\n  in: try', 5, 'knows no try in go'],
  ['css', "code: 'color: $X'\n  in: loop", 5, 'knows no loop in css'],
  ['js', 'code: f($X)\n  in: lop', 5, 'Did you mean "loop"?'],
  ['js', 'code: f($X)\n  without_guard: $Y', 5, 'Name one of: $X.'],
  ['js', 'text: f\n  in: loop', 5, 'goes beside "code"'],
  ['js', 'code: { pattern: f($X), in: loop }', 4, 'beside `code`, and not under it'],
  ['js', 'code: { pattern: f($X), inside: { kind: program, stop_by: end } }', 3, 'Did you mean "stopBy"?'],
])('a fault says what to change: %s, %s', (language, trigger, line, advice) => {
  expect(parse(language, trigger).problems).toMatchObject([{ line, message: expect.stringContaining(advice) }]);
});
