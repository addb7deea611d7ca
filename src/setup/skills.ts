import fs from 'node:fs';
import type { Host } from '../hosts/host.js';
import { shellWord } from '../hosts/shell-word.js';
import { packageFile } from '../package.js';
import { readText } from '../project/files.js';
import { userHome } from '../project/home.js';
import { join } from '../syntax/paths.js';
import { absoluteLauncher, LAUNCHER_FILE } from './launcher.js';
import { removeOwnFile, writeOwnFile } from './own-files.js';
import type { Setup } from './setup.js';

const PREFIX = 'scars-';
const WHAT = 'a skill';
/** A skill's own last line, which suits the plugin and knows nothing of this install. */
const HOW_TO_RUN = /^Where `scars` is not on PATH.*$/m;

/** Where one skill links to another, whose folder gets the prefix too. */
const OTHER_SKILL = /(?<=\]\(\.\.\/)(?=[\w-]+\/SKILL\.md)/g;

function foldersIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder).sort();
  } catch {
    return [];
  }
}

function skillFolders({ project, user }: Setup, host: Host): string[] {
  if (!user) return host.skills.map((folder) => join(project.root, folder));
  const [usual] = host.skills;
  if (!usual) return [];
  return [usual.startsWith('.agents/') ? join(userHome(project.env), usual) : join(host.home(project.env), 'skills')];
}

function howToRun({ project, user }: Setup): string {
  const own = `node ${shellWord(absoluteLauncher().script)}`;
  const shared = `node_modules/.bin/scars\`, or else as \`node "$(git rev-parse --git-common-dir)/${LAUNCHER_FILE}"`;
  return `Where \`scars\` is not on PATH, run it as \`${user || !project.git ? own : shared}\`. Never fetch it from a registry.`;
}

/** A host that reads a folder which already gets the skills is given no second copy. */
export function installSkills(setup: Setup, hosts: readonly Host[]): void {
  const chosen = new Set<string>();
  for (const host of hosts) {
    const folders = skillFolders(setup, host);
    if (folders[0] && !folders.some((folder) => chosen.has(folder))) chosen.add(folders[0]);
  }
  for (const name of foldersIn(packageFile('dist/skills'))) {
    const source = readText(packageFile('dist/skills', name, 'SKILL.md'));
    if (!source) continue;
    const renamed = source.replace(/^name:.*$/m, `name: ${PREFIX}${name}`).replace(OTHER_SKILL, PREFIX);
    const text = `${renamed.replace(HOW_TO_RUN, '').trimEnd()}\n\n${howToRun(setup)}\n\n`;
    for (const folder of chosen) writeOwnFile(setup.changeSet, join(folder, PREFIX + name, 'SKILL.md'), text, WHAT);
  }
}

export function removeSkills(setup: Setup, hosts: readonly Host[], staying: readonly Host[]): void {
  const needed = new Set(staying.flatMap((host) => skillFolders(setup, host)));
  for (const folder of new Set(hosts.flatMap((host) => skillFolders(setup, host)))) {
    if (needed.has(folder)) continue;
    for (const name of foldersIn(folder))
      if (name.startsWith(PREFIX)) removeOwnFile(setup.changeSet, join(folder, name, 'SKILL.md'), WHAT);
  }
}
