import fs from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { statementsIn } from '../../../src/learn/instructions/files/statements.js';
import { learnFromInstructions } from '../../../src/learn/instructions/index.js';
import { openContext } from '../../../src/learn/learner.js';
import { createRepo, daysAgo } from '../../support/repo.js';
import { expectRules } from './support.js';

const compile = async (repo) => learnFromInstructions(await openContext(repo.options));
const scarsOf = async (files) => (await compile(createRepo(files))).drafts.map(({ scar }) => scar);
const refsOf = async (repo) =>
  (await compile(repo)).drafts.map(({ evidence }) => evidence.map(({ ref }) => ref).join());

it('reads each tool’s files, in any letter case, and no others', async () => {
  const read = [
    'claude.md',
    'AGENTS.md',
    'Gemini.MD',
    '.claude/CLAUDE.md',
    '.claude/rules/a.md',
    '.cursorrules',
    '.cursor/rules/a/b.mdc',
    '.github/copilot-instructions.md',
    '.github/instructions/a.instructions.md',
  ];
  const others = ['README.md', 'CLAUDE.local.md', 'my-agents.md', 'test/fixtures/a/AGENTS.md'];
  const files = Object.fromEntries([...read, ...others].map((path, at) => [path, `Never run \`make t${at}\`\n`]));
  expect((await refsOf(createRepo(files))).sort()).toEqual(read.map((path) => `${path}:1`).sort());
});

it('dates a rule by its line, and leaves an uncommitted one undated', async () => {
  const repo = createRepo({ 'AGENTS.md': '# Rules\n\n- Never run `tox`\n' });
  repo.commit('More', { 'AGENTS.md': `${repo.read('AGENTS.md')}- Never run \`nox\`\n` }, { days: 5 });
  repo.write({ 'AGENTS.md': `${repo.read('AGENTS.md')}- Never run \`fox\`\n` });
  expect((await compile(repo)).drafts.map(({ evidence }) => evidence[0])).toEqual([
    { date: daysAgo(90).slice(0, 10), source: 'instructions', ref: 'AGENTS.md:3', quote: 'Never run `tox`' },
    { date: daysAgo(5).slice(0, 10), source: 'instructions', ref: 'AGENTS.md:4', quote: 'Never run `nox`' },
    { source: 'instructions', ref: 'AGENTS.md:5', quote: 'Never run `fox`' },
  ]);
});

it('keeps a nested file’s rules in its folder', async () => {
  const scars = await scarsOf({
    'web/AGENTS.md':
      '- No `eval()`\n- Never run `yarn`\n- Do not edit `src/gen/`\n- Run `make web` before committing\n',
    'web/src/gen/a.ts': '',
    'api/a.ts': '',
  });
  expectRules(
    scars,
    ['web/a.ts :: eval(a);', '$ cd web && yarn', 'web/src/gen/a.ts :: a', 'edit: web/a.ts ; run: git commit -m x'],
    ['api/a.ts :: eval(a);', '$ yarn', 'src/gen/a.ts :: a', 'edit: api/a.ts ; run: git commit -m x'],
  );
});

it.each([
  ['.cursor/rules/ui.mdc', 'description: UI\nglobs: *.{tsx,jsx}, ui/**\nalwaysApply: false'],
  ['.github/instructions/ui.instructions.md', "applyTo: '**/*.tsx,ui/**'"],
  ['.claude/rules/ui.md', 'paths:\n  - "**/*.tsx"\n  - ui/**'],
])('takes the scope of %s from its globs', async (path, front) => {
  const scars = await scarsOf({ [path]: `---\n${front}\n---\nNo \`console.log\`\n` });
  expectRules(scars, ['a.tsx :: console.log(1);', 'ui/a.ts :: console.log(1);'], 'a.ts :: console.log(1);');
});

it('takes the language, and the place of a path, from the project', async () => {
  const scars = await scarsOf({
    'AGENTS.md': '- No `eval()`\n- No `any`\n- Never edit `api/gen/`\n',
    'shop/api/gen/a.py': '',
  });
  expectRules(
    scars,
    ['a.py :: eval(a)', 'shop/api/gen/b.py :: a'],
    ['a.py :: a = "no eval(a)"', 'a.ts :: let a: any;'],
  );
});

it('follows imports, once each, and never out of the project', async () => {
  const repo = createRepo({
    'CLAUDE.md': 'See @docs/rules.md and @../outside.md and @link.md, but not `@docs/other.md`.\n',
    'docs/rules.md': 'Never run `tox`. Back to @../CLAUDE.md\n',
    'docs/other.md': 'Never run `nox`\n',
    '../outside.md': 'Never run `fox`\n',
  });
  fs.symlinkSync(repo.path('../outside.md'), repo.path('link.md'));
  expect(await refsOf(repo)).toEqual(['docs/rules.md:1']);
  expect((await compile(repo)).declined.map(({ what }) => what)).toEqual(['../outside.md', 'link.md']);
});

it('proposes a repeated rule once, with each line as evidence', async () => {
  const repo = createRepo({ 'AGENTS.md': '- Never run `tox`\n- Never run `tox` or `nox`\n- Avoid `tox`\n' });
  fs.symlinkSync('AGENTS.md', repo.path('CLAUDE.md'));
  expect(await refsOf(repo)).toEqual(['AGENTS.md:2,AGENTS.md:1,AGENTS.md:3']);
});

it('reads a file however it was saved, with or without git', async () => {
  const text = '\ufeff# Rules\r\n\r\n- Never run `tox`\r\n';
  for (const content of [text, Buffer.from(text, 'utf16le')]) {
    expect(await refsOf(createRepo({ 'AGENTS.md': content }, { git: false }))).toEqual(['AGENTS.md:3']);
  }
});

it('names a file that it cannot read, and goes on', async () => {
  const repo = createRepo({ 'AGENTS.md': 'x'.repeat(600_000), 'GEMINI.md': '\0', 'CLAUDE.md': 'Never run `tox`' });
  const { drafts: rules, declined } = await compile(repo);
  expect(rules).toHaveLength(1);
  expect(declined.map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/larger than/),
    'It is not a text file.',
  ]);
});

it('cuts any Markdown into statements', () => {
  const piece = fc.oneof(
    fc.string(),
    fc.constantFrom('\n', '- ', '> ', '| ', '|---|', '```sh\n', '# ', '`', '**', '['),
  );
  const property = fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
    const markdown = pieces.join('');
    for (const { line } of statementsIn(markdown)) expect(line).toBeLessThanOrEqual(markdown.split('\n').length);
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
