import { isAscii } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';

const SOURCE = path.resolve(import.meta.dirname, '../src');

/** Lowest first. A file may import from its own folder and from those before it, so no two form a circle. */
const FOLDERS = [
  'errors.ts',
  'limits.ts',
  'package.ts',
  'syntax',
  'scar',
  'engine',
  'project',
  'hosts',
  'prove',
  'enforce',
  'notice',
  'learn',
  'measure',
  'keep',
  'import',
  'setup',
  'hook',
  'report',
  'audit.ts',
  'demo',
  'cli',
  'index.ts',
  'bin.ts',
];

/** Tests of more than one folder, and what tests share. */
const WHOLE_PRODUCT = ['browser', 'clients', 'docs', 'fixtures', 'skills', 'stress', 'support'];

const files = fs
  .readdirSync(SOURCE, { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts'));
const layerOf = (file) => FOLDERS.indexOf(file.split('/')[0]);
const importsOf = (file) =>
  [
    ...fs
      .readFileSync(path.join(SOURCE, file), 'utf8')
      .matchAll(/^(?:import|export|\}) (?:[^'\n]*from )?'([^']+)'|[ (]import\('(\.[^']+)'\)/gm),
  ].map(([, named, lazy]) => named ?? lazy);

test('imports point one way', () => {
  expect(files.filter((file) => layerOf(file) === -1)).toEqual([]);
  const upward = files.flatMap((file) =>
    importsOf(file)
      .filter((name) => name.startsWith('.'))
      .map((name) => path.posix.join(path.posix.dirname(file), name).replace(/\.js$/, '.ts'))
      .filter((target) => layerOf(target) > layerOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});

test("the tests' folders mirror the source's", () => {
  const strays = fs
    .readdirSync(import.meta.dirname, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ parentPath, name }) => path.relative(import.meta.dirname, path.join(parentPath, name)))
    .filter((folder) => !WHOLE_PRODUCT.includes(folder.split(path.sep)[0]))
    .filter((folder) => !fs.existsSync(path.join(SOURCE, folder)));
  expect(strays).toEqual([]);
});

test('no two exported types have one name', () => {
  const names = files.flatMap((file) =>
    [...fs.readFileSync(path.join(SOURCE, file), 'utf8').matchAll(/^export (?:type|interface|class) (\w+)/gm)].map(
      ([, name]) => name,
    ),
  );
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

test('at most ten lines are over 140 characters', () => {
  const long = files.flatMap((file) =>
    (fs.readFileSync(path.join(SOURCE, file), 'utf8').match(/^.{141,}$/gm) ?? []).map(() => file),
  );
  expect(long.length, long.join(' ')).toBeLessThanOrEqual(10);
});

test('the engine and the format do no I/O', () => {
  const pure = files.filter((file) => /^(?:engine|scar)\//.test(file));
  expect(pure.filter((file) => importsOf(file).some((name) => name.startsWith('node:')))).toEqual([]);
});

test("the hook's bundle loads only what it was measured with", async () => {
  const options = {
    bundle: true,
    platform: 'node',
    format: 'esm',
    write: false,
    metafile: true,
    external: ['*/compiler.js', '*/citations.js', '*/nudge.js', '*/refusals.js', 'smol-toml'],
  };
  const { metafile } = await build({ ...options, entryPoints: [path.join(SOURCE, 'hook/main.ts')] });
  const [{ inputs, imports }] = Object.values(metafile.outputs);
  const packages = Object.keys(inputs).flatMap((file) => /node_modules\/([^/]+)/.exec(file)?.[1] ?? []);
  const builtins = imports.map(({ path: name }) => name).filter((name) => name.startsWith('node:'));
  expect([...new Set([...packages, ...builtins])].sort()).toEqual([
    '@exodus',
    'node:fs',
    'node:module',
    'node:path',
    'unbash',
  ]);
});

test('the bundles that are read without decoding are ASCII', () => {
  const dist = path.join(SOURCE, '../dist');
  const bundles = fs.readdirSync(dist).filter((name) => name.endsWith('.cjs'));
  expect(bundles).toContain('hook.cjs');
  expect(bundles.filter((name) => !isAscii(fs.readFileSync(path.join(dist, name))))).toEqual([]);
});
