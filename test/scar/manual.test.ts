// docs/scars.md is all that a model is given of the format. Its examples are run with those of the other pages.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { deadTriggers } from '../../src/engine/dead.js';
import { parseScar } from '../../src/scar/parse.js';

const ROOT = path.resolve(import.meta.dirname, '../..');
const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');

test('the manual names every key and every listed value', () => {
  const words = new Set();
  JSON.parse(read('schema/scar.schema.json'), (key, value) => {
    if (key === 'properties' || key === 'enum')
      for (const word of key === 'enum' ? value : Object.keys(value)) words.add(word);
    return value;
  });
  const quoted = new Set(
    read('docs/scars.md')
      .match(/(?<=^|[ (])`[^`\n]+`/gm)
      .join(' ')
      .match(/[\w-]+/g),
  );
  expect(words.size).toBeGreaterThan(80);
  expect([...words].filter((word) => !quoted.has(word))).toEqual([]);
});

test('no scar that is shown or shipped has a trigger that can never fire', () => {
  const shown = ['docs/scars.md', 'docs/cookbook.md'].flatMap((page) =>
    read(page).match(/(?<=^````markdown\n).*?(?=^````$)/gms),
  );
  const shipped = fs
    .readdirSync(path.join(ROOT, 'starters'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => read(`starters/${name}`));
  expect([...shown, ...shipped].flatMap((text) => deadTriggers(parseScar(text, '/a.md').scar))).toEqual([]);
});
