import fs from 'node:fs';
import { expect, it } from 'vitest';
import { packageFile } from '../../../src/package.js';
import { proveScar } from '../../../src/prove/examples.js';
import { parseScar } from '../../../src/scar/parse.js';
import { rulesOf } from './support.js';

const files = fs.readdirSync(packageFile('idioms')).filter((name) => name.endsWith('.md'));

it.each(files)('%s passes its own examples, and its title names it', (name) => {
  const file = packageFile('idioms', name);
  const { scar, frontMatter, examples, problems } = parseScar(fs.readFileSync(file, 'utf8'), file);
  expect(problems).toEqual([]);
  expect(proveScar(scar, examples)).toMatchObject({ status: 'proven', failures: [] });
  // As plain words, these have other meanings.
  const instruction = scar.title.replace(/(namespace|interface)s/, '`$1`');
  expect(rulesOf(instruction).flatMap((rule) => rule.frontMatter.match)).toContainEqual(frontMatter.match);
});
