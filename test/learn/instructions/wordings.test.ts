import { expect, it } from 'vitest';
import { expectInstruction, rulesOf } from './support.js';

it.each([
  ['Never, ever run `db:reset`.', '$ pnpm run db:reset', '$ pnpm run db:seed'],
  ['`terraform apply` is for humans only.', '$ terraform apply', '$ terraform plan'],
  ["It's `pnpm` here, not `npm`.", '$ npm install', '$ pnpm install'],
  ['Sign off every commit.', '$ git commit -m x', '$ git commit -s -m x'],
  ['Keep `secrets.json` out of git.', '$ git add secrets.json', '$ git add config.json'],
  ['Nunca hagas push a la rama `main`.', '$ git push origin main', '$ git push origin topic'],
  ['Keep `console.log` out of `src/`.', 'src/a.ts :: console.log(1);', 'bin/a.ts :: console.log(1);'],
  ['`console.log` has no place in `src/`.', 'src/a.ts :: console.log(1);', 'bin/a.ts :: console.log(1);'],
  ['Everything in `gen/` is read-only.', 'edit: gen/a.ts', 'edit: src/a.ts'],
  [
    'No fixed sleeps in tests.',
    'tests/a.py :: time.sleep(2)',
    ['src/a.py :: time.sleep(2)', 'tests/a.py :: def sleep(n): pass'],
  ],
  ['No `!important` in stylesheets.', 'a.css :: a { top: 0 !important }', 'a.ts :: if (!important) run();'],
  ['Use `datetime.now(UTC)`, not `datetime.now()`.', 'a.py :: t = datetime.now()', 'a.py :: t = datetime.now(UTC)'],
  [
    'Use `t.Context()` in tests instead of `context.Background()`.',
    'a_test.go :: func f() { context.Background() }',
    'a.go :: func f() { context.Background() }',
  ],
  ['No `const enum`.', 'a.ts :: export const enum Size { Small }', 'a.ts :: export enum Size { Small }'],
  ['Never run `make clean` in `engine/`.', '$ cd engine && make clean', '$ make clean'],
  [
    'CI fails on stale generated files:\n\n- `docs/cli.md` is generated from `src/cli.ts`',
    'edit: docs/cli.md',
    'edit: src/cli.ts',
  ],
  [
    'When changing `ui/client/`, also run `pnpm -C packages/ui typecheck:client`',
    'edit: ui/client/a.ts ; run: pnpm -C docs build ; reply: Done.',
    'edit: ui/client/a.ts ; run: pnpm -C packages/ui typecheck:client ; reply: Done.',
  ],
])('reads: %s', expectInstruction);

it.each([
  "Don't run `pytest` and assume that it passed.",
  'Never use `grep` to search the lockfile.',
  'Add the suffix (e.g. `PlusIcon`, not `Plus`)',
  'Read actions (no `"use server"`): keep them in one file',
  'Never use `rm -rf` or `cp -r` in package.json scripts.',
])('makes no check of: %s', (markdown) => {
  expect(rulesOf(markdown).map(({ title }) => title)).toEqual([]);
});
