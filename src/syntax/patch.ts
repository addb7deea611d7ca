// The `*** Begin Patch` format of Codex, Copilot and OpenCode. Its hunks have no line numbers.
import { normalizeText } from './text.js';

interface Hunk {
  /** Lines to pass on the way to the hunk, from `@@` headers. */
  anchors: string[];
  old: string[];
  new: string[];
  atEnd: boolean;
}

export interface FilePatch {
  action: 'add' | 'delete' | 'update';
  path: string;
  movedTo?: string;
  hunks: Hunk[];
}

export function parsePatch(text: string): FilePatch[] {
  const files: FilePatch[] = [];
  for (const line of normalizeText(text).trimEnd().split('\n')) {
    const [, action, path] = /^\s{0,8}\*\*\* (Add|Delete|Update) File: (.+)$/.exec(line) ?? [];
    const file = files.at(-1);
    if (action && path && !(line.startsWith(' ') && file?.action === 'update')) {
      files.push({ action: action.toLowerCase() as FilePatch['action'], path: path.trim(), hunks: [] });
    } else if (line.startsWith('*** End Patch')) break;
    else if (file) addLine(file, line);
  }
  return files;
}

function addLine(file: FilePatch, line: string): void {
  if (line.startsWith('*** Move to: ')) {
    file.movedTo = line.slice('*** Move to: '.length).trim();
    return;
  }
  let hunk = file.hunks.at(-1);
  if (!hunk || (line.startsWith('@@') && hunk.old.length + hunk.new.length > 0)) {
    hunk = { anchors: [], old: [], new: [], atEnd: false };
    file.hunks.push(hunk);
  }
  if (line.startsWith('@@')) hunk.anchors.push(...[line.slice(2).trim()].filter(Boolean));
  else if (line.startsWith('*** End of File')) hunk.atEnd = true;
  else {
    if (!line.startsWith('+')) hunk.old.push(line.slice(1));
    if (!line.startsWith('-')) hunk.new.push(line.slice(1));
  }
}

/** The patch's two sides alone, for when the file is not at hand. */
export function patchSides({ hunks }: FilePatch): { before: string; after: string } {
  const side = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');
  return { before: side(hunks.flatMap((hunk) => hunk.old)), after: side(hunks.flatMap((hunk) => hunk.new)) };
}

/** Undefined when a hunk's old lines are not in `text`. */
export function applyHunks(text: string, { hunks }: FilePatch): string | undefined {
  let lines = text === '' ? [] : text.replace(/\n$/, '').split('\n');
  let from = 0;
  for (const hunk of hunks) {
    for (const anchor of hunk.anchors) from = (locate(lines, [anchor], from) ?? from - 1) + 1;
    const start = hunk.atEnd ? Math.max(from, lines.length - hunk.old.length) : from;
    const at = hunk.old.length === 0 ? lines.length : (locate(lines, hunk.old, start) ?? locate(lines, hunk.old, 0));
    if (at === undefined) return undefined;
    lines = [...lines.slice(0, at), ...hunk.new, ...lines.slice(at + hunk.old.length)];
    from = at + hunk.new.length;
  }
  return lines.map((line) => `${line}\n`).join('');
}

/** The hosts try an exact match first, and then one that ignores the white space around each line. */
function locate(lines: readonly string[], wanted: readonly string[], from: number): number | undefined {
  for (const form of [(line: string): string => line, (line: string): string => line.trim()]) {
    for (let at = from; at + wanted.length <= lines.length; at++) {
      if (wanted.every((line, offset) => form(line) === form(lines[at + offset] ?? ''))) return at;
    }
  }
  return undefined;
}
