import { userHome } from '../../project/home.js';
import { basename, join, resolve } from '../../syntax/paths.js';
import { fingerprint } from '../../syntax/text.js';
import { type Fields, fieldsOf, plainText } from '../payload.js';
import { objectsOf, stringOf } from '../transcripts/json.js';
import { readRecords } from '../transcripts/lines.js';
import { Recorder } from '../transcripts/recorder.js';
import { tagged } from '../transcripts/typed.js';
import type { Entry, Transcript, TranscriptDamage, TranscriptReader, TranscriptSearch } from '../transcripts/types.js';
import { cursorActions } from './tools.js';
import { findSpecStories, readSpecStory } from './transcript-specstory.js';

export const cursorTranscripts: TranscriptReader = {
  usesPowerShellOnWindows: true,
  *find(search: TranscriptSearch): Generator<Transcript> {
    yield* findNative(search);
    yield* findSpecStories(search);
  },
  read(transcript: Transcript, damage: TranscriptDamage): Iterable<Entry> {
    if (transcript.file.endsWith('.md')) return readSpecStory(transcript, damage);
    const session = basename(transcript.file, '.jsonl');
    const recorder = new Recorder(transcript, session);
    if (transcript.subagent) recorder.setting.agent = session;
    const prefix = fingerprint(session);
    let line = 0;
    return recorder.play(readRecords(transcript.file, damage), (record) =>
      readRecord(recorder, `${prefix}:${line++}`, record),
    );
  },
};

function* findNative(search: TranscriptSearch): Generator<Transcript> {
  const { env } = search;
  const projects = join(resolve(userHome(env), env.CURSOR_DATA_DIR || env.CURSOR_CONFIG_DIR || '.cursor'), 'projects');
  const names = search.list(projects);
  // The records name no folder, so the folder's name is all there is to go by.
  const owners = new Map(names.length > 0 ? search.folders().map((folder) => [flattened(folder), folder]) : []);
  for (const name of names) {
    const cwd = owners.get(flattened(name));
    if (!cwd && !search.all) continue;
    const folder = join(projects, name, 'agent-transcripts');
    for (const id of search.list(folder)) {
      const main = search.candidate('cursor', join(folder, id, id.endsWith('.jsonl') ? '' : `${id}.jsonl`));
      if (main) yield { ...main, cwd };
      for (const file of search.list(join(folder, id, 'subagents'))) {
        const transcript = file.endsWith('.jsonl') && search.candidate('cursor', join(folder, id, 'subagents', file));
        if (transcript) yield { ...transcript, cwd, subagent: true };
      }
    }
  }
}

function flattened(path: string): string {
  return path
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '');
}

function readRecord(recorder: Recorder, id: string, record: Fields): void {
  const { content } = fieldsOf(record.message);
  const text = plainText(content);
  if (record.role === 'user') {
    recorder.move({ time: dateOf(tagged(text, 'timestamp') ?? '') });
    recorder.message(id, tagged(text, 'user_query') ?? (text.trimStart().startsWith('<') ? '' : text));
  } else if (record.role === 'assistant') {
    recorder.reply(id, text.replace(/\[REDACTED\]$/, '').trimEnd());
    for (const [index, block] of objectsOf(content).entries()) {
      const tool = block.type === 'tool_use' && stringOf(block.name);
      if (tool)
        recorder.whole(`${id}:${index}`, tool, cursorActions(tool, block.input), { status: 'unknown', output: '' });
    }
  } else if (
    record.type === 'turn_ended' &&
    (record.status === 'aborted' || /\baborted\b/.test(plainText(record.error)))
  ) {
    recorder.add(id, { kind: 'interrupt' });
  }
}

/** "Monday, Jan 5, 2026, 10:00 AM (UTC+2)": the date parser would take the brackets for a comment. */
function dateOf(text: string): string {
  return text.replace(
    /\(UTC(?:([+-])(\d{1,2})(?::(\d\d))?)?\)/,
    (_, sign = '+', hours = '0', minutes = '00') => `GMT${sign}${hours.padStart(2, '0')}${minutes}`,
  );
}
