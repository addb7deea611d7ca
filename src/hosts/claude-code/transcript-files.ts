import { join } from '../../syntax/paths.js';
import { stringOf } from '../transcripts/json.js';
import { peek } from '../transcripts/lines.js';
import type { Transcript, TranscriptSearch } from '../transcripts/types.js';

/** The client cuts a longer folder name here, and adds a hash. */
const NAME_LENGTH = 200;

export function* findClaudeCodeTranscripts(search: TranscriptSearch, home: string): Generator<Transcript> {
  const projects = join(home, 'projects');
  const ours = search.roots.map(folderName);
  for (const name of search.list(projects)) {
    const lowered = name.toLowerCase();
    if (
      !search.all &&
      !ours.some((own) => lowered === own || lowered.startsWith(own.length < NAME_LENGTH ? `${own}-` : own))
    )
      continue;
    const folder = join(projects, name);
    const names = new Set(search.list(folder));
    for (const file of names) {
      const transcript = file.endsWith('.jsonl') && search.candidate('claude-code', join(folder, file));
      if (!transcript || !(search.all || belongs(search, transcript, lowered, ours))) continue;
      yield file.startsWith('agent-') ? { ...transcript, subagent: true } : transcript;
      const session = file.slice(0, -'.jsonl'.length);
      if (names.has(session)) yield* subagentsIn(search, join(folder, session, 'subagents'));
    }
  }
}

function folderName(path: string): string {
  return path
    .replace(/[^A-Za-z0-9]/g, '-')
    .slice(0, NAME_LENGTH)
    .toLowerCase();
}

/** `app/web` and `app-web` share a folder name, so the records decide, unless the session was moved here. */
function belongs(search: TranscriptSearch, { file }: Transcript, folder: string, ours: readonly string[]): boolean {
  const cwd = peek(file, (record) => stringOf(record.cwd));
  return search.covers(cwd) || (ours.includes(folder) && (cwd === undefined || folderName(cwd) !== folder));
}

function* subagentsIn(search: TranscriptSearch, folder: string): Generator<Transcript> {
  for (const file of search.list(folder)) {
    const transcript = file.endsWith('.jsonl') && search.candidate('claude-code', join(folder, file));
    if (transcript) yield { ...transcript, subagent: true };
  }
}
