import { toJsonSchema } from '@valibot/to-json-schema';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { frontMatterSchema, SCHEMA_PARTS } from '../../src/scar/schema.js';

const schema = {
  title: 'The front matter of a scar',
  ...toJsonSchema(frontMatterSchema, { definitions: SCHEMA_PARTS }),
};

test('the published JSON Schema is the one that scars validates with (`npm test -- -u` rewrites it)', async () => {
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../schema/scar.schema.json');
});

test('it takes a scar and refuses a misspelt key', () => {
  const validate = new Ajv({ strict: false }).compile(schema);
  expect(
    validate({ level: 'block', match: { command: { run: 'git push', flags: ['-f'] } }, unless: { asked: 'push' } }),
  ).toBe(true);
  expect(validate({ level: 'block', match: { comand: 'git push' } })).toBe(false);
});
