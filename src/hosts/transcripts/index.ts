import { codeOf, messageOf, type Problem } from '../../errors.js';
import type { Project } from '../../project/project.js';
import { inPowerShell, isOnWindows } from '../actions.js';
import { HOSTS, hostNamed } from '../hosts.js';
import { createSearch, type TranscriptQuery } from './search.js';
import type { Entry, Transcript, TranscriptDamage } from './types.js';

/** The transcripts of a project, its subfolders and its worktrees, least recently written first. */
export function findTranscripts(
  project: Project,
  query: TranscriptQuery = {},
): { transcripts: Transcript[]; problems: Problem[] } {
  const problems: Problem[] = [];
  const search = createSearch(project, query, problems);
  const transcripts = HOSTS.flatMap((host) => [...(host.transcripts?.find(search, host.home(project.env)) ?? [])]);
  return { transcripts: transcripts.sort((a, b) => a.modified - b.modified), problems };
}

/** A transcript's entries in the order they were written. It never throws: `damage` says what was left out. */
export function* readTranscript(
  transcript: Transcript,
  damage: TranscriptDamage = { badLines: 0 },
  { brief = false } = {},
): Generator<Entry> {
  try {
    const reader = hostNamed(transcript.host).transcripts;
    for (const entry of reader?.read(transcript, damage, brief) ?? []) {
      const isPowerShell = reader?.usesPowerShellOnWindows && entry.kind === 'call' && isOnWindows(entry.cwd);
      yield isPowerShell ? { ...entry, actions: inPowerShell(entry.actions) } : entry;
    }
  } catch (error) {
    damage.unreadable = codeOf(error) ? `It cannot be read (${codeOf(error)}).` : messageOf(error);
  }
}

/** The entries of many transcripts from `since` on, with what forks and resumes copied given once. */
export function* readDistinct(
  transcripts: readonly Transcript[],
  since = 0,
  damage?: TranscriptDamage,
): Generator<Entry> {
  const seen = new Set<string>();
  for (const transcript of transcripts) {
    for (const entry of readTranscript(transcript, damage)) {
      if (entry.time < since || seen.has(entry.id)) continue;
      seen.add(entry.id);
      yield entry;
    }
  }
}
