// Cloning a repository never runs its code: a script runs only while its content is what the user approved.

import type * as Crypto from 'node:crypto';
import { ScarsError } from '../../errors.js';
import { loadBuiltin } from '../../syntax/load.js';
import { dirname, join, resolve, within } from '../../syntax/paths.js';
import { readState, readText, realPath, writeState } from '../files.js';
import { leadsOut } from '../links.js';
import type { Project } from '../project.js';

interface TrustList {
  version: 1;
  /** The approved digest of each script, by `trustKey`. */
  scripts: Record<string, string>;
}

const LOCAL_IMPORT =
  /\b(?:from|import|require)(?:[\s(]|\/\*(?:[^*]|\*(?!\/))*\*\/|\/\/.*\n)*['"`](\.{1,2}\/[^'"`\n?#]*)/g;
/** What `require` tries after a name. */
const ENDINGS = ['', '.js', '.json', '/package.json', '/index.js', '/index.json'];

export function trustFile(project: Project): string {
  return join(project.home, 'trust.json');
}

/** The script and the local modules that it imports, with their texts. It throws a `ScarsError` when it is unusable. */
export function scriptFiles(project: Project, script: string): Map<string, string> {
  const texts = new Map<string, string>();
  const homes = [dirname(project.scarsDir), project.root, realPath(project.home)];
  const visit = (written: string): void => {
    const file = realPath(written);
    if (texts.has(file)) return;
    if (leadsOut(project, written) || homes.every((home) => within(home, file) === undefined)) {
      throw new ScarsError(`The script ${written} lies outside the project.`, 'Move it beside the scar.');
    }
    const text = readText(file);
    if (typeof text !== 'string') return;
    texts.set(file, text);
    localImports(file, text).forEach(visit);
  };
  visit(script);
  if (texts.size === 0)
    throw new ScarsError(`The script ${script} does not exist.`, 'Give its path from the scar file.');
  return texts;
}

/** Every file that a module's relative imports could mean. */
export function localImports(file: string, text: string): string[] {
  return [...text.matchAll(LOCAL_IMPORT)].flatMap(([, name]) =>
    ENDINGS.map((ending) => resolve(dirname(file), name + ending)),
  );
}

export function isTrusted(project: Project, script: string): boolean {
  return readTrust(project)[trustKey(project, script)] === digestOf(scriptFiles(project, script));
}

/** Approves each script with the texts that the user was shown. */
export function approveScripts(project: Project, scripts: ReadonlyMap<string, Map<string, string>>): void {
  const approved = Object.fromEntries(
    [...scripts].map(([script, texts]) => [trustKey(project, script), digestOf(texts)]),
  );
  const list: TrustList = { version: 1, scripts: { ...readTrust(project), ...approved } };
  writeState(trustFile(project), `${JSON.stringify(list, null, 2)}\n`);
}

function readTrust(project: Project): TrustList['scripts'] {
  return readState<TrustList>(trustFile(project))?.scripts ?? {};
}

/** The same for every worktree of a repository. */
function trustKey(project: Project, script: string): string {
  const local = project.git && within(project.git.top, script);
  return local ? `${project.git?.commonDir}:${local}` : script;
}

function digestOf(texts: ReadonlyMap<string, string>): string {
  return loadBuiltin<typeof Crypto>('node:crypto')
    .createHash('sha256')
    .update(JSON.stringify([...texts.values()]))
    .digest('hex');
}
