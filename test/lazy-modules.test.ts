// The hook's other tests mostly run its source. This one runs what the build's plugin makes of it.
import path from 'node:path';
import vm from 'node:vm';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { lazyModules } from '../scripts/lazy-modules.mjs';
import { createRepo } from './support/repo.js';

const MODULES = {
  'shared.js': 'export const log = [];',
  'helper.js': "import { log } from './shared.js'; log.push('helper'); export const twice = (n) => 2 * n;",
  'rare.js': `import { twice } from './helper.js'; import { log } from './shared.js'; import { one } from './rarer.js';
    log.push('rare'); export const LIMIT = 1; export function rare(n) { return n ? twice(n) : one(); }`,
  'rarer.js': "import { log } from './shared.js'; log.push('rarer'); export function one() { return 1; }",
};

async function bundle(main) {
  const repo = createRepo({ ...MODULES, 'main.js': main }, { git: false });
  const name = (file) => path.relative('.', repo.path(file)).replaceAll(path.sep, '/');
  const options = { bundle: true, format: 'cjs', metafile: true, write: false, logLevel: 'silent' };
  const plugin = await lazyModules(name('main.js'), [[name('rare.js')], [name('rarer.js')]], options);
  const { outputFiles } = await build({ ...options, entryPoints: [name('main.js')], plugins: [plugin] });
  const module = { exports: {} };
  vm.compileFunction(outputFiles[0].text, ['module'])(module);
  return module.exports;
}

test('a lazy group is set up once, at its first call, and shares the other modules', async () => {
  const { log, rare } = await bundle("export { log } from './shared.js'; export { rare } from './rare.js';");
  expect(log).toEqual([]);
  expect([rare(2), rare(3), [...log]]).toEqual([4, 6, ['helper', 'rare']]);
  expect([rare(0), log]).toEqual([1, ['helper', 'rare', 'rarer']]);
});

test('importing anything but a function from a lazy group fails the build', async () => {
  await expect(bundle("export { LIMIT } from './rare.js';")).rejects.toThrow(/No matching export.*LIMIT/);
});
