import type { FileText } from '../../engine/events.js';
import type { World } from '../../engine/world.js';
import type { Problem } from '../../errors.js';
import { findTranscripts, readTranscript } from '../../hosts/transcripts/index.js';
import type { Entry, Transcript, TranscriptDamage } from '../../hosts/transcripts/types.js';
import type { Config } from '../../project/config.js';
import type { Project } from '../../project/project.js';
import { remembered } from '../../project/worlds/search.js';
import { workingTree } from '../../project/worlds/working-tree.js';
import { isAbsolute } from '../../syntax/paths.js';
import { checkoutFinder } from './checkouts.js';
import type { Ledger } from './ledger.js';
import { SessionReplay } from './session.js';
import type { TranscriptWindow } from './types.js';
import { sinceOf } from './window.js';

export interface OpenedTranscript {
  transcript: Transcript;
  /** `counts` is false for what is older than the window, and for what a fork or a resumed session copied. */
  entries: Iterable<{ entry: Entry; counts: boolean }>;
}

/** The window's transcripts, least recently written first. What cannot be read is added to `problems`. */
export function* readWindow(
  project: Project,
  window: TranscriptWindow,
  problems: Problem[],
): Generator<OpenedTranscript> {
  const since = sinceOf(window);
  const found = findTranscripts(project, { all: window.all, since });
  problems.push(...found.problems);
  const seen = new Set<string>();
  function* entriesOf(transcript: Transcript): OpenedTranscript['entries'] {
    const damage: TranscriptDamage = { badLines: 0 };
    for (const entry of readTranscript(transcript, damage)) {
      const counts = entry.time >= since && !seen.has(entry.id);
      seen.add(entry.id);
      yield { entry, counts };
    }
    if (damage.unreadable) problems.push({ file: transcript.file, message: damage.unreadable });
  }
  for (const transcript of latest(found.transcripts, window.transcriptBytes ?? Infinity))
    yield { transcript, entries: entriesOf(transcript) };
}

/** Plays each stored conversation as the hook would have seen it. */
export function replayTranscripts(project: Project, config: Config, window: TranscriptWindow, ledger: Ledger): void {
  const problems: Problem[] = [];
  const openSession = sessionOpener(project, config, ledger);
  for (const { transcript, entries } of readWindow(project, window, problems)) {
    const sessions = new Map<string, SessionReplay>();
    for (const { entry, counts } of entries) {
      let session = sessions.get(entry.session);
      if (!session && entry.kind !== 'title') {
        session = openSession(transcript, entry.cwd);
        sessions.set(entry.session, session);
      }
      if (counts && session) ledger.sessions.add(entry.session);
      session?.play(entry, counts);
    }
    for (const session of sessions.values()) session.endTurn();
  }
  ledger.report(problems);
}

/** Gives a function that begins the replay of one conversation, which ran in `cwd`. */
export function sessionOpener(
  project: Project,
  config: Config,
  ledger: Ledger,
): (transcript: Pick<Transcript, 'host' | 'cwd' | 'subagent'>, cwd: string | undefined) => SessionReplay {
  const checkoutOf = checkoutFinder(project);
  // Today's files stand in for those that no transcript records, such as the Makefile that says what a task runs.
  const { read, search, isExempt, commands, runScript } = workingTree(project, config);
  // A transcript may name any file, and a clone may bring a transcript.
  const readOwn = (path: string): FileText => (isAbsolute(path) ? undefined : read?.(path));
  const today: Partial<World> = { read: remembered(readOwn), search, isExempt, commands, runScript };
  return (transcript, cwd) => {
    const { root, own } = checkoutOf(cwd ?? transcript.cwd);
    return new SessionReplay(transcript, { ...(own ? today : { runScript }), root }, checkoutOf, ledger);
  };
}

function latest(transcripts: readonly Transcript[], bytes: number): Transcript[] {
  let left = bytes;
  const tooOld = transcripts.findLastIndex((transcript) => {
    const isOver = left <= 0;
    left -= transcript.bytes;
    return isOver;
  });
  return transcripts.slice(tooOld + 1);
}
