import fs from 'node:fs';
import { codeOf, ScarsError } from '../errors.js';
import { describeSize, LIMITS } from '../limits.js';
import { realPath } from '../project/files.js';
import { assertInside, tryReadInside } from '../project/links.js';
import type { Project } from '../project/project.js';
import { updateUserFile } from '../project/user-files.js';
import { ancestors, basename, dirname, within } from '../syntax/paths.js';
import { isExecutable } from './git-hook-files.js';

export interface FileChange {
  /** Relative to the project's root, or absolute outside it. */
  file: string;
  action: 'create' | 'update' | 'remove' | 'move';
  /** What the file is for. */
  what: string;
}

interface Edit {
  before: string | null;
  after: string | null;
  what: string;
  /** It is to be made executable. */
  needsMode?: boolean;
}

interface Move {
  from: string;
  to: string;
  what: string;
}

/** Changes to several files, all worked out before the first is made, so that one bad file leaves every file alone. */
export class ChangeSet {
  private readonly edits = new Map<string, Edit>();
  private readonly moves: Move[] = [];
  private readonly project: Project;
  /** What the user has to do or know, which no file's change says. */
  readonly notes: string[] = [];

  constructor(project: Project) {
    this.project = project;
  }

  /** The file's text as drafted so far, or null when there is none. */
  read(file: string): string | null {
    const edit = this.edits.get(file) ?? this.edits.get(realPath(file));
    if (edit) return edit.after;
    const stats = fs.existsSync(file) ? fs.statSync(file) : undefined;
    if (stats && (!stats.isFile() || stats.size > LIMITS.fileBytes)) {
      throw new ScarsError(`${file} is not a text file of at most ${describeSize(LIMITS.fileBytes)}.`, 'Move it away.');
    }
    let found: string | null = null;
    // An update that changes nothing refuses the same files that a real one would.
    updateUserFile(this.project, file, (text) => {
      found = text;
      return text;
    });
    return found;
  }

  /** As `read`, for taking things out: a file with nothing of ours in it is no obstacle, whatever its state. */
  readIfItHolds(file: string, words: string): string | undefined {
    return tryReadInside(this.project, file)?.includes(words) ? (this.read(file) ?? undefined) : undefined;
  }

  /** Null removes the file. `executable` also mends the mode of a file whose text is right. */
  write(file: string, text: string | null, what: string, { executable = false } = {}): void {
    const current = this.read(file);
    const needsMode = executable && (current === null || !isExecutable(file));
    if (current === text && !needsMode) return;
    // Two names for one file, such as CLAUDE.md linked to AGENTS.md, must make one edit.
    const key = this.edits.has(file) ? file : realPath(file);
    const earlier = this.edits.get(key);
    this.edits.set(key, { before: earlier ? earlier.before : current, after: text, what, needsMode });
  }

  /** Moves a file of any kind, before the texts are written. Whatever is at `to` is replaced. */
  move(from: string, to: string, what: string): void {
    for (const file of [from, to]) assertInside(this.project, dirname(file));
    this.moves.push({ from, to, what });
    this.edits.set(from, { before: null, after: null, what });
  }

  name(file: string): string {
    return within(this.project.root, file) ?? file;
  }

  changes(): FileChange[] {
    const moved = this.moves.map(({ from, what }): FileChange => ({ file: this.name(from), action: 'move', what }));
    const edited = this.pending().map(([file, { before, after, what }]): FileChange => {
      const action = before === null ? 'create' : after === null ? 'remove' : 'update';
      return { file: this.name(file), action, what };
    });
    return [...moved, ...edited];
  }

  apply(): void {
    const pending = this.pending();
    for (const [file] of pending) assertWritable(file);
    const undo: (() => void)[] = [];
    try {
      for (const { from, to } of this.moves) {
        fs.renameSync(from, to);
        undo.unshift(() => fs.renameSync(to, from));
      }
      for (const [file, edit] of pending) {
        this.replace(file, edit.before, edit.after);
        undo.unshift(() => this.replace(file, edit.after, edit.before));
        if (edit.needsMode) fs.chmodSync(file, 0o755);
      }
    } catch (error) {
      for (const step of undo) step();
      throw error;
    }
  }

  private pending(): [string, Edit][] {
    return [...this.edits].filter(([, { before, after, needsMode }]) => before !== after || needsMode);
  }

  private replace(file: string, expected: string | null, text: string | null): void {
    updateUserFile(this.project, file, (current) => {
      if (current === expected) return text;
      throw new ScarsError(
        `${file} changed while scars was working, so nothing was written.`,
        'Run the command again.',
      );
    });
    if (text === null) this.removeEmptyFolders(dirname(file));
  }

  private removeEmptyFolders(start: string): void {
    for (const folder of ancestors(start)) {
      const isOurs = within(this.project.root, folder) || basename(folder).startsWith('scars-');
      if (!isOurs || folder.includes('/.git/') || fs.readdirSync(folder).length > 0) return;
      fs.rmdirSync(folder);
    }
  }
}

function assertWritable(file: string): void {
  const nearest = [...ancestors(file)].find((path) => fs.existsSync(path)) ?? file;
  try {
    fs.accessSync(nearest, fs.constants.W_OK);
  } catch (error) {
    throw new ScarsError(
      `${nearest} cannot be written (${codeOf(error)}), so nothing was changed.`,
      'Check its permissions.',
    );
  }
}
