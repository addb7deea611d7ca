import fs from 'node:fs';
import { codeOf } from '../../errors.js';
import { isFields, unpacked } from '../../hosts/payload.js';
import { writeState } from '../../project/files.js';
import { callLogFile, fireLogFile } from '../../project/fire-log.js';
import type { Project } from '../../project/project.js';
import { displayPath } from '../../project/scars.js';
import { join } from '../../syntax/paths.js';
import { type Checkup, fail, warn } from './diagnosis.js';

/** Damage comes from the last write before a crash, and the logs can be large. */
const TAIL_BYTES = 1_000_000;

function writeFailure(folder: string): string | undefined {
  const file = join(folder, `doctor-${process.pid}`);
  try {
    writeState(file, 'x');
    fs.rmSync(file);
    return undefined;
  } catch (error) {
    return codeOf(error) ?? 'unknown';
  }
}

function isDamaged(file: string): boolean {
  if (!fs.existsSync(file)) return false;
  try {
    fs.accessSync(file, fs.constants.W_OK);
    const bytes = fs.readFileSync(file);
    const lines = bytes
      .subarray(-TAIL_BYTES)
      .toString('utf8')
      .split('\n')
      .slice(bytes.length > TAIL_BYTES ? 1 : 0);
    return lines.some((line) => line !== '' && !isFields(unpacked(line)));
  } catch {
    return true;
  }
}

export function* examineState(project: Project): Generator<Checkup> {
  const sessions = join(project.stateDir, 'sessions');
  for (const folder of [project.stateDir, sessions, join(project.stateDir, 'cache')]) {
    const failure = writeFailure(folder);
    if (!failure) continue;
    const message =
      `${displayPath(project, folder)} cannot be written (${failure}). ` +
      'Blocks still work, but fires may go unlogged, the end of a turn is not guarded, and calls are slower.';
    return yield fail(message, 'Check that it is a folder, its permissions and the free space.');
  }
  for (const file of [fireLogFile(project), callLogFile(project)].filter(isDamaged)) {
    yield warn(
      `${displayPath(project, file)} is damaged, so the log and the figures leave some calls out.`,
      'Remove its broken lines, or the file.',
    );
  }
  if (fs.readdirSync(sessions).some((name) => isDamaged(join(sessions, name, 'conversation.jsonl')))) {
    yield warn(
      "A conversation's record is damaged, so claims and `ran` conditions are not checked in it.",
      `Start a new conversation, and remove ${displayPath(project, sessions)}.`,
    );
  }
}
