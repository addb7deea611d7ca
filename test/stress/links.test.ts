// A clone can hold links. None of them makes scars read or write outside the project, or in git's own folder.
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { listScars } from '../../src/index.js';
import { createRepo, scarFile } from '../support/repo.js';
import { filesIn, runEveryStage } from './support.js';

const SECRET = 'HACK hunter2';
const NO_HACK = 'level: block\nmatch:\n  text: HACK';
const RULE = `- Never run \`deploy ${SECRET}\`.\n`;
const JSON_FILE = `{ "note": "${SECRET}" }\n`;

/** Every name that scars opens unasked, with a text that it would accept there. */
const OPENED = {
  '.scars/linked.md': scarFile(NO_HACK, SECRET),
  '.scars/config.yml': `ignore: ['${SECRET}']\n`,
  '.scars/gaps.md': `- [2026-03-12] test → ci: ${SECRET}\n`,
  '.scars/check.mjs': `// ${SECRET}\n`,
  '.claude/workflow-gaps.md': `- [2026-03-12] test → ci: ${SECRET}\n`,
  '.claude/lessons.md': `## Hard Rules\n${RULE}`,
  '.claude/review-calibration.md': `## Bugs\n${RULE}`,
  '.claude/hookify.a.local.md': `---\nname: a\nevent: bash\npattern: a\n---\n${SECRET}\n`,
  '.claude/rules/a.md': RULE,
  '.claude/settings.json': JSON_FILE,
  '.claude/settings.local.json': JSON_FILE,
  '.codex/hooks.json': JSON_FILE,
  '.gemini/settings.json': JSON_FILE,
  '.cursor/hooks.json': JSON_FILE,
  '.github/hooks/scars.json': JSON_FILE,
  '.opencode/plugins/scars.js': `// ${SECRET}\n`,
  '.continue/rules/scars.md': RULE,
  '.agents/skills/note.md': RULE,
  '.fscars/logs/fires.jsonl': JSON_FILE,
  '.specstory/history/a.md': RULE,
  '.aider.conf.yml': `# ${SECRET}\n`,
  '.aider.chat.history.md': RULE,
  '.gitattributes': `# ${SECRET}\n`,
  'review_scars.jsonl': `{"id":"rscar_1","what_missed":"${SECRET}","pattern":"HACK"}\n`,
  'lefthook.yml': `# ${SECRET}\n`,
  'package.json': JSON_FILE,
  'CLAUDE.md': RULE,
  'AGENTS.md': RULE,
  'docs/imported.md': RULE,
  'docs/notes.txt': SECRET,
};
const FILES = Object.keys(OPENED);
const FOLDERS = [...new Set(FILES.map((file) => file.split('/')[0]))];

afterEach(() => vi.restoreAllMocks());

/** The real paths of the files that this process opens from now on. */
function watchReads() {
  const opened = [];
  for (const name of ['readFileSync', 'openSync']) {
    const original = fs[name];
    vi.spyOn(fs, name).mockImplementation((file, ...rest) => {
      if (typeof file === 'string' && fs.existsSync(file))
        opened.push({ file: fs.realpathSync(file), by: new Error().stack });
      return original(file, ...rest);
    });
  }
  return opened;
}

test.each([
  ['each file leads out', FILES, '../outside', '.'],
  ['each folder leads out', FOLDERS, '../outside', '.'],
  ["each file leads into git's folder", FILES, '.git/private', '.'],
  ['the project lies below the top of the repository', FILES, '../outside', 'packages/shop'],
])('when %s', async (_, names, place, cwd) => {
  const repo = createRepo({ 'src/a.txt': '', 'GEMINI.md': '@docs/imported.md @../outside/CLAUDE.md\n' });
  const target = repo.path(place);
  for (const [name, text] of Object.entries(OPENED)) repo.write({ [path.join(target, name)]: text });
  for (const folder of new Set(['.', cwd])) {
    for (const name of names) {
      const link = repo.path(path.join(folder, name));
      fs.mkdirSync(path.dirname(link), { recursive: true });
      fs.symlinkSync(path.relative(path.dirname(link), path.join(target, name)), link);
    }
  }
  if (names === FILES) {
    repo.write({
      [`${cwd}/.scars/no-hack.md`]: scarFile(`${NO_HACK}\nunless:\n  found:\n    text: hunter[2]`),
      [`${cwd}/.scars/script.md`]: scarFile('match:\n  script: ./check.mjs'),
    });
  }
  repo.commit('Add links');
  const before = filesIn(target);

  const opened = watchReads();
  const said = await runEveryStage(repo, { cwd });
  vi.restoreAllMocks();

  expect(opened.filter(({ file }) => file.startsWith(target))).toEqual([]);
  expect(filesIn(target)).toEqual(before);
  expect(said).not.toContain('hunter2');
  expect(said).toContain('leads out of the project');
});

test('a link that goes round in a circle, or nowhere, costs no other scar', async () => {
  const repo = createRepo().scar('no-hack', NO_HACK).write({ 'README.md': '# Shop\n' });
  for (const name of ['.scars/a.md', '.scars/b', 'review_scars.jsonl', '.gitattributes', 'AGENTS.md', 'c.txt'])
    fs.symlinkSync(path.basename(name), repo.path(name));
  fs.symlinkSync('../../gone/gaps.md', repo.path('.scars/gaps.md'));
  fs.symlinkSync('../../gone', repo.path('.claude'));
  fs.symlinkSync('.', repo.path('.scars/again'));
  expect(await listScars(repo.options)).toMatchObject({ scars: [{ id: 'no-hack' }] });
  expect(await runEveryStage(repo)).toContain('"verdict":"deny"');
  expect(repo.has('../gone')).toBe(false);
});

test('links within the project are followed', async () => {
  const repo = createRepo({ 'rules/no-hack.md': scarFile(NO_HACK), 'AGENTS.md': '# Rules\n' });
  fs.symlinkSync('rules', repo.path('.scars'));
  fs.symlinkSync('AGENTS.md', repo.path('CLAUDE.md'));
  const said = await runEveryStage(repo);
  expect(said).toContain('"verdict":"deny"');
  expect(said).not.toContain('Refused');
  expect([repo.has('rules/gaps.md'), fs.readlinkSync(repo.path('CLAUDE.md'))]).toEqual([true, 'AGENTS.md']);
});
