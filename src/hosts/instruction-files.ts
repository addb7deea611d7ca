// The one list of instruction files, gathered from the hosts. Letter case is ignored, as macOS and Windows ignore it.
import fs from 'node:fs';
import type { Environment } from '../project/home.js';
import { basename, dirname, join, toPosix } from '../syntax/paths.js';
import { escapeRegex } from '../syntax/text.js';
import { HOST_HOOKS } from './hooks.js';
import { HOSTS } from './hosts.js';

/** The name that most agents have agreed on. */
export const COMMON_INSTRUCTION_FILE = 'AGENTS.md';

/** Of agents that scars cannot guard. Their rules are the team's rules all the same. */
const OTHER_AGENTS_FILES = ['.windsurfrules', '.clinerules'];

const HOST_FOLDERS = HOST_HOOKS.flatMap((host) => host.folders);
const INSTRUCTIONS = HOSTS.map((host) => host.instructions);
const FILES = [...INSTRUCTIONS.flatMap(({ groups, others }) => [...groups.flat(), ...others]), ...OTHER_AGENTS_FILES];
const RULE_FOLDERS = INSTRUCTIONS.flatMap(({ ruleFolders }) => ruleFolders);
/** As in `CLAUDE.local.md`: one person's file, which is not committed. */
const PRIVATE = /\.local(?=\.md$)/i;

/** `docs/agents.md` is a page about agents, and `docs/AGENTS.md` is for them. */
const MANUAL_PAGE =
  /(?:^|\/)(?:docs?|documentation|content|wiki|pages|guides?|i18n|locales?)\/(?:[^./][^/]*\/)*[A-Z]?[a-z]+\.md$/;

const anyOf = (words: readonly string[]): string => `(?:${words.map(escapeRegex).join('|')})`;
/** A file in a host's own folder, such as `.claude/CLAUDE.md`, speaks for the folder above. */
const NAMED_FILE = `(?:${anyOf(HOST_FOLDERS)}/)?${anyOf(FILES)}`;
const RULE_FILES = RULE_FOLDERS.map(({ folder, endings }) => `${escapeRegex(folder)}/.+${anyOf(endings)}`);
const INSTRUCTION_FILE = new RegExp(`^(?:(.*?)/)??(?:${[NAMED_FILE, ...RULE_FILES].join('|')})$`, 'i');

export function isPrivateInstructionFile(path: string): boolean {
  return PRIVATE.test(path);
}

/** The folder that an instruction file speaks for, and '' for the top. Undefined for any other relative `path`. */
export function instructedFolder(path: string): string | undefined {
  const match = INSTRUCTION_FILE.exec(path.replace(PRIVATE, ''));
  return match && !MANUAL_PAGE.test(path) ? (match[1] ?? '') : undefined;
}

/** The instruction files that `folder` has on disk, private ones too, without those of its subfolders. Absolute. */
export function instructionFilesIn(folder: string): string[] {
  const places = new Set([...FILES.map((file) => dirname(`./${file}`)), ...HOST_FOLDERS]);
  const paths = [
    ...[...places].flatMap((place) => namesIn(join(folder, place)).map((name) => join(place, name))),
    ...RULE_FOLDERS.flatMap((rules) =>
      namesIn(join(folder, rules.folder), true).map((name) => join(rules.folder, name)),
    ),
  ];
  return [...new Set(paths)].filter((path) => instructedFolder(path) !== undefined).map((path) => join(folder, path));
}

/** The user's own instruction files that exist, which hold in every project. Absolute. */
export function personalInstructionFiles(env: Environment): string[] {
  return HOSTS.flatMap(({ home, instructions }) => {
    const wanted = instructions.personal.map((name) => name.toLowerCase());
    const names = namesIn(home(env)).filter((name) => wanted.includes(basename(name).toLowerCase()));
    return names.map((name) => join(home(env), name));
  });
}

function namesIn(folder: string, recursive = false): string[] {
  try {
    return fs.readdirSync(folder, { recursive, encoding: 'utf8' }).map(toPosix).sort();
  } catch {
    return [];
  }
}
