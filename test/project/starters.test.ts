import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { proveScar } from '../../src/prove/examples.js';
import { parseScar } from '../../src/scar/parse.js';

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
const names = readdirSync(new URL('../../starters', import.meta.url));

test.each(names)('%s is proven by a Bad example and a near miss', (name) => {
  const { scar, examples, problems } = parseScar(read(`starters/${name}`), `/project/.scars/${name}`);
  expect(problems).toEqual([]);
  expect(proveScar(scar, examples)).toMatchObject({ status: 'proven', failures: [] });
  expect(examples.map((example) => example.expect)).toContain('good');
});

test('the docs list every starter', () => {
  const page = read('docs/starters.md');
  expect(names.filter((name) => !page.includes(`\`${name.replace('.md', '')}\``))).toEqual([]);
});
