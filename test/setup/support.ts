import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { findProgram } from '../../src/project/programs.js';
import { BIN, createRepo } from '../support/repo.js';

export const PACKAGE = path.resolve(BIN, '../..');
export const HOOKED = ['claude-code', 'codex', 'gemini', 'copilot', 'cursor'];

const IS_WINDOWS = process.platform === 'win32';
/** Windows allows no double quote in a name. */
const AWKWARD_NAME = IS_WINDOWS ? "ann's $HOME [shop]" : `ann's "$HOME" shop`;
/** With Node, all that is on PATH, so that this machine's own agents and scars are not found. */
const PROGRAMS = ['git', 'sh', 'bash', 'mkdir', 'dirname', 'cp', 'touch', 'cat', 'sleep', 'mkfifo'];

function fillPath(repo, bin) {
  if (IS_WINDOWS) {
    // A program there needs the libraries beside it.
    Object.assign(repo.env, { PATH: `${bin};${process.env.PATH}`, PATHEXT: process.env.PATHEXT });
    return;
  }
  for (const program of [process.execPath, ...PROGRAMS.map((name) => findProgram(name, process.env))])
    fs.symlinkSync(program, path.join(bin, path.basename(program)));
  repo.env.PATH = bin;
}

/** A project with one command scar and one content scar, where scars is installed in the given way. */
export function project(files = {}, { install = 'elsewhere', ...options } = {}) {
  const repo = createRepo(
    { '.gitignore': 'node_modules\n', 'src/a.ts': 'run();\n', ...files },
    { name: AWKWARD_NAME, ...options },
  );
  const bin = path.join(repo.home, 'bin');
  fs.mkdirSync(bin);
  fillPath(repo, bin);
  if (install === 'path' && IS_WINDOWS) fs.writeFileSync(path.join(bin, 'scars.cmd'), `@node "${BIN}" %*\r\n`);
  else if (install === 'path') fs.symlinkSync(BIN, path.join(bin, 'scars'));
  if (install === 'project') {
    fs.mkdirSync(repo.path('node_modules'));
    fs.symlinkSync(PACKAGE, repo.path('node_modules/scars'), 'junction');
  }
  repo.scar('use-pnpm', 'level: block\nmatch:\n  command: npm install');
  return repo.scar('no-debugger', "level: block\npaths: ['src/**']\nmatch:\n  text: debugger");
}

const SETTINGS = {
  'claude-code': ['.claude/settings.local.json', '.claude/settings.json'],
  codex: ['.codex/hooks.json'],
  gemini: ['.gemini/settings.json'],
  copilot: ['.github/hooks/scars.json'],
  cursor: ['.cursor/hooks.json'],
};

/** Each registered command, by event. */
export function commandsOf(repo, host, { windows = false } = {}) {
  const { hooks } = JSON.parse(repo.read(SETTINGS[host].find(repo.has)));
  return Object.entries(hooks).map(([event, [item]]) => {
    const handler = item.hooks?.[0] ?? item;
    return [event, (windows && (handler.commandWindows ?? handler.powershell)) || (handler.bash ?? handler.command)];
  });
}

export function sh(repo, command, { cwd = repo.root, input = '', env = {} } = {}) {
  return spawnSync('sh', ['-c', command], { cwd, input, env: { ...repo.env, ...env }, encoding: 'utf8' });
}

const beforeTool = (repo, host) => commandsOf(repo, host).find(([name]) => /^(pretooluse|beforetool)$/i.test(name));

/** The host's payload for an `npm install` that is about to run. */
export function installCall(repo, host, cwd = repo.root) {
  const [hook_event_name] = beforeTool(repo, host);
  const tool_name = { gemini: 'run_shell_command', cursor: 'Shell' }[host] ?? 'Bash';
  return JSON.stringify({ session_id: 's', cwd, hook_event_name, tool_name, tool_input: { command: 'npm install' } });
}

/** What the installed hook answers to it, started as the host would start it. */
export function fireHook(repo, host, cwd = repo.root, env = {}) {
  return sh(repo, beforeTool(repo, host)[1], { cwd, input: installCall(repo, host, cwd), env }).stdout;
}
