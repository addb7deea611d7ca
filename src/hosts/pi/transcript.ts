import { basename, join, resolve } from '../../syntax/paths.js';
import { MESSAGE_MARK } from '../adapter.js';
import { type Fields, fieldsOf, plainText } from '../payload.js';
import { objectsOf, stringOf } from '../transcripts/json.js';
import { readRecords } from '../transcripts/lines.js';
import { Recorder } from '../transcripts/recorder.js';
import { sessionsIn } from '../transcripts/session-files.js';
import type { CallResult, TranscriptReader } from '../transcripts/types.js';
import { piActions } from './tools.js';

export const piTranscripts: TranscriptReader = {
  find(search, home) {
    const [usual, moved] = [join(home, 'sessions'), search.env.PI_CODING_AGENT_SESSION_DIR];
    const folders = search.list(usual).map((name) => join(usual, name));
    return sessionsIn(search, 'pi', moved ? [...folders, resolve(home, moved)] : folders);
  },
  read(transcript, damage) {
    const recorder = new Recorder(transcript, basename(transcript.file).replace(/\.jsonl$/, ''));
    return recorder.play(readRecords(transcript.file, damage), (record) => readRecord(recorder, record));
  },
};

function readRecord(recorder: Recorder, record: Fields): void {
  const message = fieldsOf(record.message);
  recorder.move({ time: record.timestamp, model: message.model });
  // Its ids are short. A fork copies them with their times.
  const id = `${recorder.setting.time}:${record.id}`;
  if (record.type === 'session') recorder.move({ session: record.id, cwd: record.cwd });
  else if (record.type === 'compaction') recorder.add(id, { kind: 'compaction' });
  else if (record.type === 'session_info' && typeof record.name === 'string')
    recorder.add(id, { kind: 'title', text: record.name });
  else if (message.role === 'user') recorder.message(id, plainText(message.content));
  else if (message.role === 'assistant') readReply(recorder, id, message);
  else if (message.role === 'toolResult') recorder.end(String(message.toolCallId), resultOf(message));
}

function readReply(recorder: Recorder, id: string, { content, stopReason }: Fields): void {
  recorder.reply(id, plainText(content));
  for (const [index, block] of objectsOf(content).entries()) {
    const tool = block.type === 'toolCall' && stringOf(block.name);
    if (tool) recorder.begin(`${id}:${index}`, String(block.id), tool, piActions(tool, block.arguments));
  }
  if (stopReason === 'aborted') recorder.add(`${id}:end`, { kind: 'interrupt' });
}

function resultOf({ content, isError }: Fields): CallResult {
  const output = plainText(content);
  if (!isError) return { status: 'ok', output };
  if (output.startsWith(MESSAGE_MARK)) return { status: 'denied', output };
  return { status: /(?:Command|Operation) aborted$/.test(output) ? 'cancelled' : 'failed', output };
}
