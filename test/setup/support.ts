import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { BIN, createRepo } from '../support/repo.js';

export const PACKAGE = path.resolve(BIN, '../..');
export const HOOKED = ['claude-code', 'codex', 'gemini', 'copilot', 'cursor'];

/** All that is on PATH, so that this machine's own agents and scars are not found. */
const PROGRAMS = [
  process.execPath,
  ...['git', 'sh', 'bash', 'mkdir', 'dirname', 'cp', 'touch', 'cat', 'sleep', 'mkfifo'].map((name) =>
    execFileSync('which', [name], { encoding: 'utf8' }).trim(),
  ),
];

/** A project with one command scar and one content scar, where scars is installed in the given way. */
export function project(files = {}, { install = 'elsewhere', ...options } = {}) {
  const repo = createRepo(
    { '.gitignore': 'node_modules\n', 'src/a.ts': 'run();\n', ...files },
    { name: `ann's "$HOME" shop`, ...options },
  );
  const bin = path.join(repo.home, 'bin');
  fs.mkdirSync(bin);
  for (const program of PROGRAMS) fs.symlinkSync(program, path.join(bin, path.basename(program)));
  repo.env.PATH = bin;
  if (install === 'path') fs.symlinkSync(BIN, path.join(bin, 'scars'));
  if (install === 'project') {
    fs.mkdirSync(repo.path('node_modules'));
    fs.symlinkSync(PACKAGE, repo.path('node_modules/scars'));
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
export function commandsOf(repo, host) {
  const { hooks } = JSON.parse(repo.read(SETTINGS[host].find(repo.has)));
  return Object.entries(hooks).map(([event, [item]]) => [event, item.bash ?? (item.hooks?.[0] ?? item).command]);
}

export function sh(repo, command, { cwd = repo.root, input = '', env = {} } = {}) {
  return spawnSync('sh', ['-c', command], { cwd, input, env: { ...repo.env, ...env }, encoding: 'utf8' });
}

/** What the installed hook answers to `npm install`, started as the host would start it. */
export function fireHook(repo, host, cwd = repo.root, env = {}) {
  const [event, command] = commandsOf(repo, host).find(([name]) => /^(pretooluse|beforetool)$/i.test(name));
  const tool_name = { gemini: 'run_shell_command', cursor: 'Shell' }[host] ?? 'Bash';
  const payload = { session_id: 's', cwd, hook_event_name: event, tool_name, tool_input: { command: 'npm install' } };
  return sh(repo, command, { cwd, input: JSON.stringify(payload), env }).stdout;
}
