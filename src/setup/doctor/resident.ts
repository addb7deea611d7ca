// Whether a resident runs for this project, whether one can, and what it saves.
import { spawnSync } from 'node:child_process';
import { claudeCodeWiring } from '../../hosts/claude-code/install.js';
import { HOOK_TIMEOUT_SECONDS } from '../../hosts/install.js';
import { packageFile } from '../../package.js';
import type { Project } from '../../project/project.js';
import { plural } from '../../syntax/text.js';
import { THROUGH_RESIDENT } from '../hook-command.js';
import { SCRIPT } from '../launcher.js';
import { callsAnswered, endResident, isListening, RESIDENTS_FOLDER, residentsOf } from '../resident/folder.js';
import { isOff } from '../resident/switches.js';
import { type Checkup, ok, warn } from './diagnosis.js';

/** The first call starts the resident, and the next few find it warming up. */
const TRIAL_CALLS = 8;

export function* examineResidents(project: Project): Generator<Checkup> {
  const cold = 'so each call starts a process of its own';
  if (process.platform === 'win32') return yield ok(`Windows has no resident, ${cold}.`);
  if (isOff(project.env.SCARS_RESIDENT)) return yield ok(`SCARS_RESIDENT is off, ${cold}.`);
  const running = residentsOf(project).filter(isListening);
  for (const resident of running) {
    const calls = plural(callsAnswered(resident), 'call');
    yield ok(
      `A resident is running as process ${resident.pid}, and has answered ${calls} of process ${resident.hostPid}.`,
    );
  }
  if (running.length === 0) yield ok("No resident is running now. An agent's first call starts one.");
  const ms = timeResident(project);
  yield ms === undefined
    ? warn(
        `No resident could be started, ${cold}.`,
        `It needs cat, sleep and mkfifo on PATH, and ~/${RESIDENTS_FOLDER} as a folder that only you can open.`,
      )
    : ok(`Through a resident, a test command takes ${ms} ms.`);
}

/** Plays the host for a resident of its own. Undefined when none answered. */
function timeResident(project: Project): number | undefined {
  const words = ['-c', THROUGH_RESIDENT, 'sh', process.execPath, packageFile(SCRIPT), 'hook', 'claude-code'];
  const options = {
    cwd: project.root,
    env: { ...project.env, SCARS: undefined, SCARS_PROBE: '1' },
    input: JSON.stringify(claudeCodeWiring.probe(project.root, 'true')),
    timeout: HOOK_TIMEOUT_SECONDS * 1000,
  };
  const mine = () => residentsOf(project).find(({ hostPid }) => hostPid === process.pid);
  const times: number[] = [];
  do {
    const started = performance.now();
    spawnSync('/bin/sh', words, options);
    times.push(performance.now() - started);
  } while (times.length < TRIAL_CALLS && mine());
  const resident = mine();
  if (!resident) return undefined;
  const hasAnswered = callsAnswered(resident) > 0;
  endResident(resident);
  return hasAnswered ? Math.round(Math.min(...times)) : undefined;
}
