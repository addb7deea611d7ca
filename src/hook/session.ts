// What the hook remembers of one conversation. Subagents share it with their parent.

import fs from 'node:fs';
import type { Step } from '../engine/conversation.js';
import type { AgentEvent } from '../engine/events.js';
import type { Writing } from '../engine/shell/own-files.js';
import type { Problem } from '../errors.js';
import { readState, statOf, writeState } from '../project/files.js';
import type { FireAction, Outcome } from '../project/fire-log.js';
import { Journal } from '../project/journal.js';
import type { Project } from '../project/project.js';
import type { Level, Trigger } from '../scar/types.js';
import { DAY_MS } from '../syntax/dates.js';
import { dirname, join } from '../syntax/paths.js';
import { fingerprint } from '../syntax/text.js';

/** A conversation that has rested this long is unlikely to be resumed. */
const KEPT_DAYS = 14;
const WORK_FILE = 'turn/work.jsonl';
const LAST_WORK_FILE = 'last-work.jsonl';

type ConversationEntry =
  | { t: 'step'; root: string; step: Step }
  | { t: 'compacted' }
  /** A script that the agent wrote, or added lines to. */
  | ({ t: 'wrote' } & Writing)
  /** It came up in a call whose answer not every host shows. */
  | { t: 'problem'; problem: Problem }
  /** A scar file that the agent itself made, and may go on refining. Journals on disk hold this name. */
  | { t: 'drafted'; file: string }
  /** For the agent, at the next call that can carry it. */
  | { t: 'held'; id: string; text: string };

export interface TurnFire {
  t: 'fire';
  id: string;
  scar: string;
  root: string;
  path?: string;
  /** The same for the same violation, wherever in its file it moves. */
  key: string;
  /** The same for the same code, in whichever file. */
  code: string;
  /** For a denied command or file action: the words that a program which does it anyway would hold. */
  words?: string[];
  level: Level;
  trigger: Trigger['kind'];
  action: FireAction;
  /** It was a reminder, which the agent may rightly go past. */
  once?: boolean;
  /** The tool call that it fired before, if any. */
  call?: string;
}

type TurnEntry =
  | TurnFire
  | { t: 'call'; call: string; route: string; by: string }
  /** The call has run. */
  | { t: 'done'; call: string }
  | { t: 'warning'; id: string; call: string; text: string }
  /** A project that the turn has been in. */
  | { t: 'root'; root: string }
  /** A file that the agent changed itself, by a tool or visibly in a command. */
  | { t: 'touched'; root: string; path: string }
  /** A file's text before the turn first changed it, where git cannot say. */
  | { t: 'original'; root: string; path: string; text: string | null }
  /** A commit that a command took files from. */
  | { t: 'source'; root: string; revision: string }
  | { t: 'swept'; root: string; stamps: Record<string, string> }
  /** An action that a `when: stop` scar judges at the end. */
  | { t: 'event'; root: string; event: AgentEvent; agent?: string }
  | { t: 'no-baseline'; top: string; why: string }
  | { t: 'subagent'; id: string; running: boolean }
  | { t: 'scars'; root: string; strengths: Record<string, [Level, string]> }
  | { t: 'sent-back' }
  /** A reminder's trigger matched, on this `subject`, when so many calls had run. */
  | { t: 'tried'; root: string; scar: string; subject: string; done: number }
  /** A denied action was carried out by a script. */
  | { t: 'evaded'; id: string }
  | { t: 'settled'; id: string; outcome: Outcome };

/** The lines that one call took out of an absolute file, and those that it put in. */
export interface Typed {
  t: 'typed';
  call: string;
  at: number;
  agent?: string;
  file: string;
  from?: string;
  added: string;
  removed: string;
}

/** Who wrote a finding that no edit spelled out, as it was settled when it was first seen. */
export interface Authorship {
  t: 'author';
  at: number;
  file: string;
  /** Fingerprints of its scar and code, and of its line. */
  key: string;
  line: string;
  /** `nobody`: the repository held it already, or it is another conversation's to answer for. */
  by: 'agent' | 'nobody' | 'unclear';
  /** The subagent that did. */
  agent?: string;
}

/** Other conversations read these too. Times are the file system's. */
export type WorkEntry =
  | Typed
  | Authorship
  | { t: 'prompted' }
  /** A command that may write files. */
  | { t: 'began'; call: string; at: number; agent?: string; cwd: string; command?: string; shell?: 'powershell' }
  /** Without `call`, the turn has ended, and every command with it. */
  | { t: 'ended'; call?: string; at: number }
  /** The input of a tool that may have written a file. */
  | { t: 'given'; agent?: string; text: string };

export class Session {
  readonly conversation: Journal<ConversationEntry>;
  turn: Journal<TurnEntry>;
  /** Apart from the turn's journal, which every call reads, since it holds the text of edits. */
  work: Journal<WorkEntry>;
  /** Emptied when a turn begins. */
  readonly turnFolder: string;
  readonly #modelFile: string;

  /** The calls of one day that name no conversation share one. */
  constructor(project: Project, id: string | undefined) {
    const folder = join(sessionsFolder(project), fingerprint(id || `unnamed ${new Date().toDateString()}`));
    this.turnFolder = join(folder, 'turn');
    this.#modelFile = join(folder, 'model.json');
    this.conversation = new Journal(join(folder, 'conversation.jsonl'));
    this.turn = new Journal(join(this.turnFolder, 'turn.jsonl'));
    this.work = new Journal(join(folder, WORK_FILE));
  }

  /** Some hosts name the model only at the start. It has a file of its own, so that no call reads the conversation for it. */
  keepModel(model: string): void {
    writeState(this.#modelFile, JSON.stringify(model));
  }

  keptModel(): string | undefined {
    const model = fs.existsSync(this.#modelFile) ? readState<unknown>(this.#modelFile) : undefined;
    return typeof model === 'string' ? model : undefined;
  }

  beginTurn(): void {
    const folder = dirname(this.turnFolder);
    try {
      // A turn of another conversation may have begun before this one's last, and still be going on.
      if (statOf(join(folder, WORK_FILE))) fs.renameSync(join(folder, WORK_FILE), join(folder, LAST_WORK_FILE));
      fs.rmSync(this.turnFolder, { recursive: true, force: true });
    } catch {
      // The journal reports it at its next write.
    }
    this.turn = new Journal(join(this.turnFolder, 'turn.jsonl'));
    this.work = new Journal(join(folder, WORK_FILE));
  }

  /** The time that a file would get if it were written now. The system's own clock runs a little ahead of that. */
  now(): number {
    try {
      fs.utimesSync(this.turnFolder, 0, 0);
      return fs.statSync(this.turnFolder).ctimeMs;
    } catch {
      // Without the turn's folder there is no baseline to compare with either.
      return 0;
    }
  }

  /** The turns of other conversations in which something was done after `since`. */
  workOfOthers(since: number): Journal<WorkEntry>[] {
    const own = dirname(this.turnFolder);
    const folders = statOf(dirname(own)) ? fs.readdirSync(dirname(own)).map((name) => join(dirname(own), name)) : [];
    return folders
      .flatMap((folder) => (folder === own ? [] : [join(folder, WORK_FILE), join(folder, LAST_WORK_FILE)]))
      .filter((file) => (statOf(file)?.mtimeMs ?? -Infinity) >= since)
      .map((file) => new Journal(file));
  }

  /** Edits and reads in other projects are left out. An incomplete record is unknown: a lost run must not cause a block. */
  stepsIn(root: string): Step[] | undefined {
    const { conversation } = this;
    const entries = conversation
      .all('step')
      .filter((entry) => entry.step && (!('path' in entry.step) || entry.root === root));
    // A record that can no longer grow may have missed a run.
    const isSound = conversation.add({ t: 'claim', key: '', by: '' }) && !conversation.failed && !conversation.damaged;
    return isSound ? entries.map(({ step }) => step) : undefined;
  }
}

export function removeOldSessions(project: Project): void {
  const folder = sessionsFolder(project);
  try {
    for (const name of fs.readdirSync(folder)) {
      const changed = ['', 'conversation.jsonl'].map(
        (file) => fs.statSync(join(folder, name, file), { throwIfNoEntry: false })?.mtimeMs ?? 0,
      );
      if (Date.now() - Math.max(...changed) > KEPT_DAYS * DAY_MS)
        fs.rmSync(join(folder, name), { recursive: true, force: true });
    }
  } catch {
    // There are none yet, or another hook is removing them too.
  }
}

function sessionsFolder(project: Project): string {
  return join(project.stateDir, 'sessions');
}
