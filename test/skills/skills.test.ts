import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Command } from '@commander-js/extra-typings';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { COMMANDS } from '../../src/cli/commands.js';
import { claudeCodeWiring } from '../../src/hosts/claude-code/install.js';
import { STAGES } from '../../src/notice/gaps/stages.js';
import { createRepo } from '../support/repo.js';

const ROOT = path.resolve(import.meta.dirname, '../..');
const read = (file) => fs.readFileSync(path.join(ROOT, file), 'utf8');
const NAMES = fs.readdirSync(path.join(ROOT, 'skills')).filter((name) => !name.startsWith('.'));

const program = new Command();
for (const load of Object.values(COMMANDS).flatMap(Object.values)) (await load()).register(program);

/** A flag that stands alone must belong to one of the commands that the text names. */
function unknownWords(text) {
  const flagsIn = (code) => code.replace(/'[^']*'/g, '').match(/(?<=^|\s)--?[a-z][\w-]*/g) ?? [];
  const has = (command, flag) =>
    flag === '--help' || command.options.some(({ long, short }) => [long, short].includes(flag));
  const codes = [...text.matchAll(/^ *(scars .*)$|`([^`\n]+)`/gm)].map(([, line, span]) => line ?? span);
  const calls = codes.filter((code) => /^scars \w/.test(code));
  const commandOf = (call) => program.commands.find((command) => command.name() === call.split(' ')[1]);
  const named = calls.flatMap((call) => commandOf(call) ?? []);
  return [
    ...calls.flatMap((call) => (commandOf(call) ? flagsIn(call).filter((flag) => !has(commandOf(call), flag)) : call)),
    ...codes
      .filter((code) => code.startsWith('--'))
      .flatMap(flagsIn)
      .filter((flag) => !named.some((command) => has(command, flag))),
  ];
}

describe('skills', () => {
  it.each(NAMES)('%s names only commands and flags that exist', (name) => {
    const text = read(`skills/${name}/SKILL.md`);
    expect(parse(text.split('---\n')[1])).toEqual({ name, description: expect.any(String) });
    expect(unknownWords(text)).toEqual([]);
  });

  it('would be caught naming others', () => {
    expect(unknownWords('`scars gasp`, `scars gaps --fix`, `--staged`')).toEqual(['scars gasp', '--fix', '--staged']);
  });

  it('list every stage', () => {
    for (const stage of STAGES) expect(read('skills/gap/SKILL.md')).toContain(`\`${stage}\``);
  });

  it('link to the learn skill under its installed name', () => {
    const repo = createRepo();
    repo.run(['init', '--yes', '--agent', 'claude-code']);
    const [, link] = /\]\((.*SKILL\.md)\)/.exec(repo.read('.claude/skills/scars-remember/SKILL.md'));
    expect(repo.read(`.claude/skills/scars-remember/${link}`)).toContain('# Learn scars');
  });

  it('are installed by init, each with one line on where scars is', () => {
    const repo = createRepo();
    repo.run(['init', '--yes', '--agent', 'claude-code']);
    for (const name of NAMES)
      expect(repo.read(`.claude/skills/scars-${name}/SKILL.md`).match(/not on PATH/g)).toHaveLength(1);
  });
});

describe('the plugin', () => {
  const { hooks } = JSON.parse(read('skills/.claude-plugin/hooks.json'));
  const STUB = { 'node_modules/scars/dist/scars.cjs': 'console.log(process.argv.slice(2).join(" "))' };
  function fire(repo, event, folder = '.') {
    fs.mkdirSync(`${repo.home}/bin`, { recursive: true });
    if (!fs.existsSync(`${repo.home}/bin/node`)) fs.symlinkSync(process.execPath, `${repo.home}/bin/node`);
    const places = { CLAUDE_PLUGIN_ROOT: path.join(ROOT, 'skills'), CLAUDE_PROJECT_DIR: repo.path(folder) };
    const env = { ...repo.env, ...places, PATH: `${repo.home}/bin:/usr/bin:/bin` };
    const { status, stdout, stderr } = spawnSync('sh', ['-c', hooks[event][0].hooks[0].command], {
      env,
      encoding: 'utf8',
    });
    expect([status, stderr]).toEqual([0, '']);
    return stdout.trim();
  }

  it('has the version of the package, and the events that init registers', () => {
    expect(JSON.parse(read('skills/.claude-plugin/plugin.json')).version).toBe(
      JSON.parse(read('package.json')).version,
    );
    expect(Object.keys(hooks)).toEqual(claudeCodeWiring.events.map(({ name }) => name));
  });

  describe.skipIf(process.platform === 'win32')('starts', () => {
    it("the project's copy, from a subfolder too", () => {
      expect(fire(createRepo({ 'web/a': '' }).write(STUB), 'PreToolUse', 'web')).toBe('hook claude-code');
    });

    it('the one on PATH, and never a copy that came with the clone', () => {
      const repo = createRepo(STUB);
      repo.write({ [`${repo.home}/bin/scars`]: '#!/bin/sh\necho on PATH\n' });
      fs.chmodSync(`${repo.home}/bin/scars`, 0o755);
      expect(fire(repo, 'PreToolUse')).toBe('on PATH');
    });

    it.each([{}, { 'node_modules/scars/dist/scars.cjs': 'process.exit(2)' }])(
      'nothing, and says so once, with %j',
      (files) => {
        const repo = createRepo().write(files);
        expect(JSON.parse(fire(repo, 'SessionStart')).systemMessage).toMatch(/^scars could not run.*npm link$/);
        expect(fire(repo, 'PreToolUse')).toBe('');
      },
    );
  });
});
