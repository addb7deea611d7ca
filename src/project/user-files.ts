// Every write to a file that the user owns goes through here.

import fs from 'node:fs';
import { writeFileSync } from 'atomically';
import { diffArrays } from 'diff';
import { lock } from 'proper-lockfile';
import { codeOf, ScarsError } from '../errors.js';
import { decodeText, encodeLike } from '../syntax/encoding.js';
import { dirname, join } from '../syntax/paths.js';
import { fingerprint, normalizeText } from '../syntax/text.js';
import { isMissing } from './files.js';
import { assertInside } from './links.js';
import type { Project } from './project.js';

/** About 40 seconds in all, which outlasts the 10 after which the lock of a killed process is taken over. */
const LOCK_RETRIES = { retries: 400, minTimeout: 10, maxTimeout: 100, randomize: true };
/** Comparing takes quadratic time. Past this, a file of mixed line endings gets its usual one throughout. */
const MOST_EDITED_LINES = 2000;

/**
 * Rewrites a text file atomically. `change` gets its normalized text, or null when there is no file, and returns
 * the new text, or null to remove it. The file keeps its encoding, byte order mark, line endings, mode and links.
 * Returns whether anything changed.
 */
export function updateUserFile(
  project: Project,
  file: string,
  change: (text: string | null) => string | null,
): boolean {
  assertInside(project, file);
  try {
    const bytes = readIfPresent(file);
    const raw = bytes && decodeLosslessly(file, bytes);
    const before = raw === null ? null : normalizeText(raw);
    const after = change(before);
    if (after === before) return false;
    if (after === null) fs.rmSync(file);
    else {
      fs.mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, bytes && raw !== null ? encodeLike(bytes, keepEndings(raw, after)) : after);
    }
    return true;
  } catch (error) {
    if (!codeOf(error)) throw error;
    throw new ScarsError(
      `${file} could not be written (${codeOf(error)}), and is unchanged.`,
      'Check its permissions and the free space.',
    );
  }
}

export function writeUserFile(project: Project, file: string, text: string): boolean {
  return updateUserFile(project, file, () => text);
}

/** Runs `work` while no other scars process is inside `withLock` for the same `name`. */
export async function withLock<Result>(
  project: Project,
  name: string,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  let release: (() => Promise<void>) | undefined;
  try {
    fs.mkdirSync(project.stateDir, { recursive: true });
    release = await lock(join(project.stateDir, fingerprint(name)), { realpath: false, retries: LOCK_RETRIES });
  } catch (error) {
    // Read-only state must not stop the user's own command; the write itself is still atomic.
    if (codeOf(error) === 'ELOCKED')
      throw new ScarsError(`Another scars process is still using ${name}.`, 'Try again.');
  }
  try {
    return await work();
  } finally {
    await release?.();
  }
}

function readIfPresent(file: string): Buffer | null {
  try {
    return fs.readFileSync(file);
  } catch (error) {
    if (isMissing(error)) return null;
    throw error;
  }
}

function decodeLosslessly(file: string, bytes: Buffer): string {
  const text = decodeText(bytes);
  if (text === undefined || !encodeLike(bytes, text).equals(bytes)) {
    throw new ScarsError(`${file} is not UTF-8 or UTF-16 text, so rewriting it would damage it.`, 'Save it as UTF-8.');
  }
  return text;
}

/** A line that was there keeps its own ending, edited or not; a new line takes the file's usual one. */
function keepEndings(original: string, text: string): string {
  if (original.includes('\r') && !original.includes('\n')) return text.replaceAll('\n', '\r');
  if (!original.includes('\r\n')) return text;
  const endings: string[] = original.match(/\r?\n/g) ?? [];
  const usual = endings.filter((ending) => ending === '\r\n').length * 2 >= endings.length ? '\r\n' : '\n';
  const isMixed = endings.some((ending) => ending !== usual);
  const parts =
    isMixed && diffArrays(normalizeText(original).split('\n'), text.split('\n'), { maxEditLength: MOST_EDITED_LINES });
  const kept: (string | undefined)[] = [];
  let [at, replaced] = [0, 0];
  for (const { added, removed, count } of parts || []) {
    const from = added ? at - replaced : at;
    if (!removed)
      for (let line = 0; line < count; line++) kept.push(added && line >= replaced ? usual : endings[from + line]);
    if (!added) at += count;
    replaced = removed ? count : 0;
  }
  let line = 0;
  return text.replaceAll('\n', () => kept[line++] ?? usual);
}
