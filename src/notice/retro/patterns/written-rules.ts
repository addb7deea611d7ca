// Where a rule may already be written down: instruction files and scars.

import fs from 'node:fs';
import { instructionFilesIn, personalInstructionFiles } from '../../../hosts/instruction-files.js';
import { realPath, tryReadText } from '../../../project/files.js';
import { leadsOut } from '../../../project/links.js';
import type { Project } from '../../../project/project.js';
import { ancestors, join, within } from '../../../syntax/paths.js';

const SCAR_FILE = /^(?!gaps\.md$|readme\.md$).*\.mdc?$/i;
const BLOCK_START = /^\s*(?:[-*+>#|]|\d+[.)]|$)/;
/** The rest of a longer line is not read, which bounds the regexes that are tried on it. */
const LINE_CHARS = 600;

export interface WrittenRule {
  /** Absolute, with links resolved. */
  file: string;
  line: number;
  text: string;
  /** With the next line, where a sentence runs on. */
  wrapped: string | undefined;
}

/** The files that guide an agent working in any of `folders`. One that a link leads out of the project is left out. */
export function projectRuleFiles(project: Project, folders: readonly string[]): string[] {
  const top = project.git?.top ?? project.root;
  const nested = folders.flatMap((folder) => [...ancestors(folder)]).filter((folder) => within(top, folder));
  const places = new Set([top, project.root, ...nested]);
  const files = [...[...places].flatMap(instructionFilesIn), ...scarFilesIn(project.scarsDir)];
  return files.filter((file) => !leadsOut(project, file)).map(realPath);
}

export function personalRuleFiles({ env, home }: Project): string[] {
  return [...personalInstructionFiles(env), ...scarFilesIn(home)].map(realPath);
}

/** A file's lines of prose. Front matter, code and comments hold examples and quotes, and no rules. */
export function statementsIn(file: string): WrittenRule[] {
  const source = tryReadText(file) ?? '';
  const front = /^---\n[\s\S]*?\n---\n/.exec(source)?.[0] ?? '';
  if (/^level: *["']?off\b/m.test(front)) return [];
  const blank = (part: string): string => part.replace(/[^\n]+/g, '');
  const body = source
    .slice(front.length)
    .replace(/<!--[\s\S]*?(?:-->|(?![\s\S]))|^ {0,8}(```|~~~)[\s\S]*?(?:^ {0,8}\1|(?![\s\S]))/gm, blank);
  const lines = (blank(front) + body).split('\n').map((line) => line.slice(0, LINE_CHARS));
  return lines.flatMap((line, index) => {
    const next = lines[index + 1] ?? '';
    const text = line.trim();
    const runsOn = !BLOCK_START.test(next) && !/[.!?:。]$/.test(text);
    return text === '' ? [] : [{ file, line: index + 1, text, wrapped: runsOn ? `${text} ${next.trim()}` : undefined }];
  });
}

function scarFilesIn(folder: string): string[] {
  try {
    const names = fs.readdirSync(folder).filter((entry) => SCAR_FILE.test(entry));
    return names.sort().map((entry) => join(folder, entry));
  } catch {
    return [];
  }
}
