// `pack.json`, beside a pack's scars: where they came from, and what each file held then, which is how a local edit shows.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import * as v from 'valibot';
import { messageOf, type Problem, ScarsError } from '../../errors.js';
import { tryJson } from '../../hosts/payload.js';
import { statOf } from '../../project/files.js';
import { assertInside, readInside } from '../../project/links.js';
import { PACK_RECORD, packFolder } from '../../project/packs.js';
import type { Project } from '../../project/project.js';
import { displayPath } from '../../project/scars.js';
import { writeUserFile } from '../../project/user-files.js';
import { join } from '../../syntax/paths.js';
import { suggest } from '../../syntax/suggest.js';
import { isPackPath } from './contents.js';

const DIGEST_CHARS = 16;

/** Loose, so that a later release may add keys. */
const schema = v.looseObject({
  source: v.string(),
  version: v.string(),
  commit: v.optional(v.string()),
  files: v.record(v.pipe(v.string(), v.check(isPackPath)), v.string()),
});

export type PackRecord = v.InferOutput<typeof schema>;

export interface InstalledPack {
  name: string;
  source: string;
  version: string;
}

/** Of normalized text, so that a checkout with other line endings is no edit. */
export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, DIGEST_CHARS);
}

export function packNames(project: Project): string[] {
  const folder = packFolder(project);
  const names = statOf(folder)?.isDirectory() ? fs.readdirSync(folder) : [];
  return names.filter((name) => statOf(recordFile(project, name))).sort();
}

export function listPacks(project: Project): { packs: InstalledPack[]; problems: Problem[] } {
  const problems: Problem[] = [];
  const packs = packNames(project).flatMap((name) => {
    try {
      const { source, version } = requireRecord(project, name);
      return { name, source, version };
    } catch (error) {
      problems.push({ file: recordFile(project, name), message: messageOf(error) });
      return [];
    }
  });
  return { packs, problems };
}

export function requirePackName(project: Project, written: string): string {
  const names = packNames(project);
  const name = names.find((each) => each.toLowerCase() === written.toLowerCase());
  if (name) return name;
  throw new ScarsError(`There is no pack "${written}".`, suggest(written, names) || '`scars add SOURCE` adds one.');
}

export function requireRecord(project: Project, name: string): PackRecord {
  const file = recordFile(project, name);
  assertInside(project, file);
  const { success, output } = v.safeParse(schema, tryJson(readInside(project, file) ?? ''));
  if (success) return output;
  throw new ScarsError(
    `The record of the pack ${name} is damaged, or names a path that leads out.`,
    `Restore ${displayPath(project, file)} from git, or delete it and add the pack again.`,
  );
}

export function writeRecord(project: Project, name: string, record: PackRecord): void {
  writeUserFile(project, recordFile(project, name), `${JSON.stringify(record, null, 2)}\n`);
}

export function recordFile(project: Project, name: string): string {
  return join(packFolder(project, name), PACK_RECORD);
}
