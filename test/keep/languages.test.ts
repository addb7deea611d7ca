import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { check, doctor, init } from '../../src/index.js';
import { createRepo, parserPackage } from '../support/repo.js';

/** Puts an npm first on PATH that notes its arguments and then runs `script` in the folder that it is to fill. */
function withNpm(repo, script) {
  const npm = path.join(repo.home, 'bin/npm');
  fs.mkdirSync(path.dirname(npm));
  const start =
    '#!/bin/sh\necho "$@" >> "$HOME/asked"\nmkdir -p node_modules/@ast-grep/lang-ruby\ncd node_modules/@ast-grep/lang-ruby';
  fs.writeFileSync(npm, `${start}\n${script}\n`, { mode: 0o755 });
  repo.env.PATH = `${path.dirname(npm)}${path.delimiter}${repo.env.PATH}`;
  return repo;
}
const RUBY = `cp -R "${parserPackage('ruby')}/prebuilds" .`;
const PRY = 'level: block\nlanguage: ruby\nmatch:\n  code: binding.pry';

test('one command fetches a parser, and the config records it', () => {
  const repo = withNpm(
    createRepo({ 'a.rb': 'binding.pry\n', '.scars/config.yml': '# Ours\r\nignore: vendor/ # old' }),
    RUBY,
  );
  expect(repo.scar('pry', PRY).json('add', 'RB', 'python')).toMatchObject({ installed: ['ruby'] });
  expect(repo.read('.scars/config.yml')).toBe('# Ours\r\nignore: vendor/ # old\r\nlanguages: [ruby]\r\n');
  expect(repo.json('check', '--all')).toMatchObject({ findings: [{ scar: 'pry' }], problems: [] });
  expect(repo.json('add', 'ruby').installed).toEqual([]);
  expect(repo.run(['remove', 'ruby']).status).toBe(0);
  expect(repo.read('.scars/config.yml')).toBe('# Ours\r\nignore: vendor/ # old\r\n');
  expect(repo.read(`${repo.home}/asked`)).toMatch(/^install .*--ignore-scripts.* @ast-grep\/lang-ruby@[\d.]+\n$/);
});

test('a teammate is told of a missing parser, and gets it with one command', async () => {
  const repo = withNpm(createRepo({ '.scars/config.yml': 'languages: [ruby]\n' }), RUBY);
  const problems = [{ file: '.scars/config.yml', message: expect.stringContaining('`scars add ruby`') }];
  expect(await check(repo.options)).toMatchObject({ problems, failed: false });
  expect(await check({ ...repo.options, strict: true })).toMatchObject({ problems, failed: true });
  expect(JSON.stringify(await doctor(repo.options))).toContain('`scars languages --install`');
  expect((await init({ ...repo.options, dryRun: true })).notes.join()).toContain('`scars languages --install`');
  expect(repo.run(['languages']).status).toBe(1);
  expect(repo.run(['languages', '--install']).status).toBe(0);
  expect(repo.run(['check', '--strict']).status).toBe(0);
});

test('init offers the parser of a language that much of the project is in', async () => {
  const notesIn = async (...paths) => {
    const repo = createRepo(Object.fromEntries(paths.map((path) => [path, ''])));
    return (await init({ ...repo.options, dryRun: true })).notes.join();
  };
  expect(await notesIn('a.php', 'b.php', 'c.js', 'd.md')).toContain('`scars add php`');
  expect(await notesIn('a.ts', 'b.ts', 'c.ts', 'd.ts', 'e.php', 'vendor/f.php', 'g.yml')).not.toContain('parser');
});

test.each([
  ['a registry that is out of reach', 'echo "npm error code ENOTFOUND" >&2; exit 1', /could not fetch.*\n.*ENOTFOUND/],
  [
    'a build that does not load',
    `${RUBY}; for file in prebuilds/*/parser.so; do echo junk > "$file"; done`,
    /no build that runs/,
  ],
])('%s changes nothing', (_, script, message) => {
  const repo = withNpm(createRepo(), script);
  expect(repo.run(['add', 'ruby'])).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(repo.has('.scars')).toBe(false);
  expect(fs.readdirSync(`${repo.env.SCARS_HOME}/.parsers`)).toEqual([]);
});

test('the call that first compiles a scar is judged with an added parser too', () => {
  const repo = createRepo().withParsers('ruby').scar('pry', PRY);
  const answerTo = (content) => {
    const call = { cwd: repo.root, hook_event_name: 'PreToolUse', tool_name: 'Write' };
    const input = JSON.stringify({ ...call, tool_input: { file_path: 'a.rb', content } });
    return repo.run(['hook', 'claude-code'], { input }).stdout;
  };
  expect(answerTo('binding.pry\n')).toContain('"deny"');
  expect(answerTo('# binding.pry\n')).toBe('');
});
