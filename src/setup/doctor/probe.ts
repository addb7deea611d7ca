// Fires an installed hook as its host would. With SCARS_PROBE=1 the hook denies the call and records nothing.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { HOOK_TIMEOUT_SECONDS, type HooksWiring, type PluginWiring } from '../../hosts/install.js';
import { findProgram } from '../../project/programs.js';
import type { Project } from '../../project/project.js';
import { ancestors, join, toPosix, within } from '../../syntax/paths.js';
import { safeQuote } from '../../syntax/secrets.js';
import { QUIET, QUIET_POWERSHELL } from '../hook-command.js';
import type { HookTexts } from '../registrations.js';
import { type Checkup, fail, ok } from './diagnosis.js';

/** How much of a hook's error is shown. */
const CAUSE_CHARS = 300;
const ANSWERED = /probe: \d+ scars loaded/;

/** git takes any folder with a HEAD for its own, and a clone could put a launcher in such a one. */
function hasFalseGitFolder({ root, git }: Project): boolean {
  const belowTop = [...ancestors(root)].filter((folder) => !git || within(git.top, folder));
  return belowTop.some((folder) => fs.existsSync(join(folder, 'HEAD')));
}

function fire(project: Project, [program = '', ...args]: string[], input: string, extra: object, fix: string): Checkup {
  // A failed hook leaves a mark in TMPDIR.
  const scratch = fs.mkdtempSync(join(toPosix(os.tmpdir()), 'scars-probe-'));
  try {
    const env = {
      ...project.env,
      ...extra,
      SCARS: undefined,
      SCARS_PROBE: '1',
      SCARS_RESIDENT: 'off',
      TMPDIR: scratch,
    };
    const cwd = hasFalseGitFolder(project) ? scratch : project.root;
    const started = performance.now();
    const { stdout, stderr, error } = spawnSync(program, args, {
      cwd,
      env,
      input,
      encoding: 'utf8',
      timeout: HOOK_TIMEOUT_SECONDS * 1000,
    });
    if (ANSWERED.test(stdout ?? ''))
      return ok(`The hook denied a test command, in ${Math.round(performance.now() - started)} ms.`);
    const lines = (stderr ?? '').split('\n').filter((line) => line.trim() !== '');
    const cause =
      lines.find((line) => /^\w*Error\b/.test(line)) ?? lines[0] ?? error?.message ?? (stdout || 'it printed nothing');
    return fail(`The hook did not answer a test command: ${safeQuote(cause, CAUSE_CHARS)}`, fix);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

/** The text to fire, and its shell. Hosts on Windows use PowerShell, though Claude Code prefers Git Bash. */
export function shellFor({ env }: Project, hook: HookTexts): { words: string[]; field: keyof HookTexts } {
  const [sh, powershell] = [findProgram('sh', env), findProgram('pwsh', env) ?? findProgram('powershell', env)];
  const isForPowershell = hook.windowsCommand.includes(QUIET_POWERSHELL);
  return powershell && (!sh || (process.platform === 'win32' && isForPowershell))
    ? { words: [powershell, '-NoProfile', '-NonInteractive', '-Command'], field: 'windowsCommand' }
    : { words: [sh ?? '/bin/sh', '-c'], field: 'command' };
}

export function probeCommand(project: Project, wiring: HooksWiring, hook: HookTexts, fix: string): Checkup {
  const env = wiring.projectVariable ? { [wiring.projectVariable]: project.root } : {};
  const payload = JSON.stringify(wiring.probe(project.root, 'true'));
  const { words, field } = shellFor(project, hook);
  // The hook hides why it failed, which is wanted here.
  const command = hook[field]
    .replace(QUIET, '')
    .replaceAll(QUIET_POWERSHELL, '')
    .replace('}catch{}', '}catch{[Console]::Error.WriteLine($_)}');
  return fire(project, [...words, command], payload, env, fix);
}

export function probePlugin(project: Project, wiring: PluginWiring, source: string, fix: string): Checkup {
  return fire(project, [process.execPath, '-e', wiring.probe, 'run'], source, {}, fix);
}
