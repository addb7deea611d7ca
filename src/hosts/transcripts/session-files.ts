import { join } from '../../syntax/paths.js';
import { stringOf } from './json.js';
import { readRecords } from './lines.js';
import type { Transcript, TranscriptHost, TranscriptSearch } from './types.js';

/** The wanted sessions in `folders`, for a host whose files name their working folder in their first record. */
export function* sessionsIn(search: TranscriptSearch, host: TranscriptHost, folders: string[]): Generator<Transcript> {
  for (const folder of folders) {
    for (const name of search.list(folder).filter((each) => each.endsWith('.jsonl'))) {
      const transcript = search.candidate(host, join(folder, name));
      if (transcript && search.covers(workingFolderOf(transcript.file))) yield transcript;
    }
  }
}

function workingFolderOf(file: string): string | undefined {
  for (const { cwd } of readRecords(file, { badLines: 0 })) return stringOf(cwd);
  return undefined;
}
