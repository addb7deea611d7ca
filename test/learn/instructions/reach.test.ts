// A check forbids what its rule forbids, and no more.
import { expect, it } from 'vitest';
import { learnFromInstructions } from '../../../src/learn/instructions/index.js';
import { openContext } from '../../../src/learn/learner.js';
import { createRepo } from '../../support/repo.js';
import { expectInstruction, expectRules } from './support.js';

const commit = (trailer) => `$ git commit -m x -m "${trailer}"`;
const rulesIn = async (files) =>
  (await learnFromInstructions(await openContext(createRepo(files, { git: false }).options))).drafts;
const scarsIn = async (files) => (await rulesIn(files)).map(({ scar }) => scar);

it.each([
  [
    'Do not add "Co-Authored-By: Codex" to commits',
    commit('Co-authored-by: Codex <c@example.com>'),
    commit('Co-authored-by: Ann <a@example.com>'),
  ],
  [
    'No AI attribution in commits',
    commit('Co-Authored-By: Copilot <c@example.com>'),
    commit('Co-Authored-By: Ann <a@example.com>'),
  ],
  ['Never add `Co-Authored-By` lines', commit('Co-Authored-By: Ann <a@example.com>'), commit('Generated with protoc')],
  [
    'Never run `git push origin release`',
    ['$ git push -u origin HEAD:release', 'branch: release ; run: git push'],
    '$ git push origin release-notes',
  ],
  ['Never commit `.actual.txt` files', '$ git add tests/cart.actual.txt', '$ git add tests/cart.txt'],
  ['Never push to `origin/main`', '$ git push origin main', '$ git push origin topic'],
  [
    'No fixed sleeps in tests.',
    'tests/a.py :: time.sleep(2)',
    ['src/a.py :: time.sleep(2)', 'tests/a.py :: def sleep(n): pass'],
  ],
  ['Use `datetime.now(UTC)`, not `datetime.now()`.', 'a.py :: t = datetime.now()', 'a.py :: t = datetime.now(UTC)'],
  [
    'Use `t.Context()` in tests instead of `context.Background()`.',
    'a_test.go :: func f() { context.Background() }',
    'a.go :: func f() { context.Background() }',
  ],
  ['No `const enum`.', 'a.ts :: export const enum Size { Small }', 'a.ts :: export enum Size { Small }'],
  ['Never edit existing files in `db/migrations/`', 'edit: db/migrations/1.sql', 'db/migrations/2.sql :: a'],
  [
    'Run `pnpm test -- --coverage` before pushing',
    'edit: a.ts ; run: git push',
    'edit: a.ts ; run: pnpm test ; run: git push',
  ],
  [
    'When changing `ui/`, also run `pnpm -C ui check`',
    'edit: ui/a.ts ; run: pnpm -C docs build ; reply: Done.',
    'edit: ui/a.ts ; run: pnpm -C ui check ; reply: Done.',
  ],
  [
    'Run `poetry run ./check` before pushing',
    'edit: a.py ; run: poetry run black ; run: git push',
    'edit: a.py ; run: poetry run ./check ; run: git push',
  ],
  ['Do not create: PLAN_*.md, NOTES_*.md', ['PLAN_a.md :: a', 'NOTES_a.md :: a'], 'PLAN.md :: a'],
])('%s', expectInstruction);

it('keeps a firm ban beside a wider one that the user can lift', async () => {
  expectRules(
    await scarsIn({ 'AGENTS.md': '- Never commit unless asked\n- Never run `git commit --no-verify`' }),
    'user: commit it ; run: git commit --no-verify -m x',
    'user: commit it ; run: git commit -m x',
  );
});

it.each([
  ['on a line of its own', { 'AGENTS.md': '- Never use `console.log`\n  - Exception: `scripts/`\n' }],
  [
    'that only one file states',
    { 'AGENTS.md': 'No `console.log`', 'CLAUDE.md': 'No `console.log` outside `scripts/`' },
  ],
])('keeps an exception %s', async (_, files) => {
  expectRules(await scarsIn(files), 'src/a.ts :: console.log(1);', 'scripts/a.ts :: console.log(1);');
});

it.each([
  [{ 'AGENTS.md': 'Never push to `main`' }],
  [{ 'AGENTS.md': 'No `eval()`', 'web/AGENTS.md': 'Never use `eval()`' }],
  [{ 'AGENTS.md': 'Package manager: pnpm', 'CLAUDE.md': 'Never use npm or yarn' }],
  [{ 'AGENTS.md': 'Run `make lint` before committing', 'web/AGENTS.md': 'Run `make lint` before committing' }],
])('makes one scar of one rule: %j', async (files) => {
  const [rule, ...others] = await rulesIn(files);
  expect(others).toEqual([]);
  expect(rule.evidence).toHaveLength(Object.keys(files).length);
});

it('joins the folders that state one rule, and keeps different rules apart', async () => {
  const scars = await scarsIn({
    'a/AGENTS.md': '- No `eval()`\n- Never run `tox`',
    'b/AGENTS.md': '- No `eval()`\n- Never run `tox`',
  });
  expect(scars).toHaveLength(3);
  expectRules(scars, ['a/x.ts :: eval(x);', 'b/x.ts :: eval(x);', '$ cd b && tox'], ['c/x.ts :: eval(x);', '$ tox']);
  expect(
    await scarsIn({
      'AGENTS.md': '- Never run `tox`\n- Never run `toxic-tool`\n- Do not edit `a/`\n- Do not edit `b/`',
    }),
  ).toHaveLength(4);
});

it('makes no check for a language that the rule is not about, or where there is no code', async () => {
  const code = { 'src/a.rs': '', 'src/b.rs': '', 'tools/a.py': '' };
  const docs = { 'docs/AGENTS.md': '- Never use `oldClient()`\n- Never run `tox`' };
  expect(
    await scarsIn({ ...code, ...docs, 'AGENTS.md': '- Avoid local imports\n- No `console.log`\n- No `@ts-ignore`' }),
  ).toEqual([]);
  expect(await scarsIn({ ...code, 'tools/AGENTS.md': 'Avoid local imports' })).toHaveLength(1);
});

it('reads a file in .agents/ for the folder above', async () => {
  expectRules(
    await scarsIn({ '.agents/AGENTS.md': 'No `eval()`', 'src/a.ts': '' }),
    'src/a.ts :: eval(a);',
    'src/a.ts :: run(a);',
  );
});
