import { spawnSync } from 'node:child_process';
import { findProgram } from '../../src/project/programs.js';

/** SCARS_TEST_PWSH, or else the one on PATH. Tests that need it are skipped without it; `.ci/run` installs it. */
export const POWERSHELL =
  process.env.SCARS_TEST_PWSH ?? findProgram('pwsh', process.env) ?? findProgram('powershell', process.env);

/** Runs `command` as the hosts do on Windows. */
export function powershell(repo, command, { cwd = repo.root, input = '', env = {} } = {}) {
  const offline = { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' };
  const options = { cwd, input, env: { ...repo.env, ...offline, ...env }, encoding: 'utf8' };
  return spawnSync(POWERSHELL, ['-NoProfile', '-NonInteractive', '-Command', command], options);
}
