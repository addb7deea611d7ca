import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Document } from '../../../src/syntax/document.js';
import { compileQuery } from '../../../src/syntax/tree/compile.js';

const QUERIES = [
  'f($A)',
  'f($$$ALL)',
  '$A($B)',
  'g($A, $A)',
  '$A + $B',
  '$B + 1',
  "'$A'",
  { kind: 'call_expression' },
  { kind: 'arguments > number' },
  { kind: 'identifier', not: { inside: { pattern: 'f($A)', stopBy: 'end' } } },
  { pattern: 'f($A)', constraints: { A: { kind: 'number' } } },
  { utils: { part: { pattern: 'f($A)' } }, matches: 'part' },
  { utils: { part: { pattern: '$A + $C' } }, any: [{ matches: 'part' }, { kind: 'number' }] },
  { regex: '^1$' },
].map(compileQuery);

const { code } = fc.letrec((tie) => ({
  code: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom('1', 'x', "'y'"),
    tie('code').map((inner) => `f(${inner})`),
    fc.tuple(tie('code'), tie('code')).map(([left, right]) => `g(${left}, ${right})`),
    fc.tuple(tie('code'), tie('code')).map(([left, right]) => `${left} + ${right}`),
  ),
}));

test('sharing a pass over the tree never changes what a query finds', () => {
  const property = fc.property(fc.shuffledSubarray(QUERIES), fc.array(code, { maxLength: 3 }), (queries, lines) => {
    const [alone, shared] = [0, 1].map(() => new Document('a.ts', lines.join(';\n')));
    shared.expect(queries);
    expect(queries.map((query) => shared.findCode(query))).toEqual(queries.map((query) => alone.findCode(query)));
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test('a query that ast-grep refuses fails alone', () => {
  const [good, bad] = [compileQuery('f($A)'), compileQuery({ kind: 'no_such_kind' })];
  const document = new Document('a.py', 'f(1)\n');
  document.expect([bad, good]);
  expect(document.findCode(good)).toMatchObject([{ text: 'f(1)', values: { A: '1' } }]);
  expect(() => document.findCode(bad)).toThrow();
});
