import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { PACKAGE, project } from './support.js';

const skill = (words) => `---\nname: tidy\ndescription: Tidies.\n---\n${words}\n`;

/** A project, and a copy of the package whose only skill is `tidy`. */
function withPackage() {
  const repo = project();
  const copy = `${repo.home}/package`;
  for (const part of ['dist', 'idioms', 'integrations', 'package.json'])
    fs.cpSync(`${PACKAGE}/${part}`, `${copy}/${part}`, { recursive: true });
  fs.rmSync(`${copy}/dist/skills`, { recursive: true });
  const ship = (words) => repo.write({ [`${copy}/dist/skills/tidy/SKILL.md`]: skill(words) });
  const scars = (...args) => execFileSync(process.execPath, [`${copy}/dist/scars.cjs`, ...args, '--yes'], repo.options);
  const installed = () => ['.claude', '.agents'].filter((folder) => repo.has(`${folder}/skills/scars-tidy/SKILL.md`));
  ship('Run `scars list`.');
  return { repo, ship, scars, installed };
}

test.each([
  ['claude-code,copilot,opencode', ['.claude']],
  ['gemini,cursor', ['.agents']],
  ['claude-code,codex', ['.claude', '.agents']],
])('skills go in as few folders as reach %s', (agents, folders) => {
  const { repo, scars, installed } = withPackage();
  scars('init', '--agent', agents);
  expect(installed()).toEqual(folders);
  expect(repo.read(`${folders[0]}/skills/scars-tidy/SKILL.md`)).toMatch(/^---\nname: scars-tidy\n/);
});

test("an upgrade updates a skill, and uninstall keeps those that are edited, the user's own or still needed", () => {
  const { repo, ship, scars, installed } = withPackage();
  scars('init', '--agent', 'claude-code,codex,gemini');
  fs.appendFileSync(repo.path('.claude/skills/scars-tidy/SKILL.md'), 'And sweep.\n');
  repo.write({ '.agents/skills/scars-mine/SKILL.md': skill('Mine.') });
  ship('Newer words.');
  scars('init', '--agent', 'claude-code,codex,gemini');
  expect(installed().filter((folder) => repo.read(`${folder}/skills/scars-tidy/SKILL.md`).includes('Newer'))).toEqual([
    '.agents',
  ]);
  scars('uninstall', '--agent', 'codex');
  expect(installed()).toEqual(['.claude', '.agents']);
  scars('uninstall');
  expect([installed(), fs.readdirSync(repo.path('.agents/skills'))]).toEqual([['.claude'], ['scars-mine']]);
});
