import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { init, uninstall } from '../../dist/index.js';
import { project, sh } from './support.js';

const CONFIG = '.aider.conf.yml';
const setUp = (repo) => init({ ...repo.options, agents: ['aider'] });
const lintCommands = (repo) => [parse(repo.read(CONFIG))['lint-cmd']].flat();

test('the lint command judges the edit that Aider has just committed, and no older code', async () => {
  const repo = project({ 'src/old.ts': 'debugger;\n' });
  await setUp(repo);
  repo.commit('Add scars');
  const lint = (file) => sh(repo, `${lintCommands(repo)[0].replace('typescript: ', '')} '${file}'`);
  repo.commit('aider: stop', { 'src/a b.ts': 'run();\ndebugger;\n', 'src/old.ts': 'debugger;\nrun();\n' });
  expect(lint('src/a b.ts')).toMatchObject({ status: 1, stdout: expect.stringContaining('src/a b.ts:2') });
  expect(lint('src/old.ts').status).toBe(0);
  repo.write({ 'src/a b.ts': 'walk();\ndebugger;\n', 'src/a.ts': 'debugger;\n' });
  expect([lint('src/a b.ts').status, lint('src/a.ts').status]).toEqual([0, 1]);
  repo.write({ '.git/scars/launcher.cjs': null });
  expect(lint('src/a.ts').status).toBe(0);
});

test.each([
  ['lint-cmd:\n- "python: ruff check" # fast\n', ['typescript', 'python'], 'keeps your own linter for python'],
  ['lint-cmd:\n  - make lint\n', ['make lint'], 'keeps your own linter for python, typescript'],
  ['lint-cmd: ["go: vet"]\n', ['go'], 'was not set up'],
  ['# nothing yet\n', ['python', 'typescript'], 'Attempt to fix'],
  ['---\nmodel: x', ['python', 'typescript'], 'Attempt to fix'],
])("the user's linters are not displaced: %j", async (text, languages, note) => {
  const repo = project({ [CONFIG]: text, 'tool.py': '' });
  expect((await setUp(repo)).notes.join()).toContain(note);
  expect(lintCommands(repo).map((command) => command.split(':')[0])).toEqual(languages);
  expect((await setUp(repo)).changes).toEqual([]);
  await uninstall(repo.options);
  expect(repo.read(CONFIG)).toBe(text);
});

test('nor are those in the home folder, which a list in the project would hide', async () => {
  const repo = project();
  repo.write({ [`${repo.home}/${CONFIG}`]: 'lint-cmd: "go: vet"\n' });
  await setUp(repo);
  expect(repo.has(CONFIG)).toBe(false);
});

test('a configuration that does not parse is refused', async () => {
  await expect(setUp(project({ [CONFIG]: 'model: x\nread: [' }))).rejects.toThrow(`${CONFIG}:2 is not valid YAML`);
});
