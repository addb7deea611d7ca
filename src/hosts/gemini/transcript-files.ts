import { createHash } from 'node:crypto';
import { tryReadText } from '../../project/files.js';
import { join, toPosix } from '../../syntax/paths.js';
import { fieldsOf } from '../payload.js';
import { parseObject } from '../transcripts/json.js';
import type { Transcript, TranscriptSearch } from '../transcripts/types.js';

export function* findGeminiTranscripts(search: TranscriptSearch, home: string): Generator<Transcript> {
  const names = search.list(join(home, 'tmp'));
  if (names.length === 0) return;
  const owners = ownersOf(search, home);
  for (const name of names) {
    const owner = tryReadText(join(home, 'tmp', name, '.project_root'))?.trim() || owners.get(name);
    if (!search.covers(owner)) continue;
    const chats = join(home, 'tmp', name, 'chats');
    for (const file of search.list(chats)) {
      const transcript = /\.jsonl?$/.test(file) && search.candidate('gemini', join(chats, file));
      if (transcript) yield { ...transcript, cwd: owner && toPosix(owner) };
    }
  }
}

/** The project of each folder name: a slug in newer versions, the hash of the project's path in older ones. */
function ownersOf(search: TranscriptSearch, home: string): Map<string, string> {
  const slugs = fieldsOf(parseObject(tryReadText(join(home, 'projects.json')) ?? '')?.projects);
  const owners = new Map(Object.entries(slugs).map(([folder, slug]) => [String(slug), folder]));
  for (const folder of [...Object.keys(slugs), ...search.folders()]) {
    const native = process.platform === 'win32' ? folder.replaceAll('/', '\\') : folder;
    owners.set(createHash('sha256').update(native).digest('hex'), folder);
  }
  return owners;
}
