import { basename, join, resolve } from '../../syntax/paths.js';
import { MESSAGE_MARK } from '../adapter.js';
import { type Fields, fieldsOf, plainText, textAt } from '../payload.js';
import { objectsOf, stringOf } from '../transcripts/json.js';
import { readRecords } from '../transcripts/lines.js';
import { Recorder } from '../transcripts/recorder.js';
import { sessionsIn } from '../transcripts/session-files.js';
import type { CallResult, TranscriptReader } from '../transcripts/types.js';
import { exitCodeIn } from './protocol.js';
import { qwenActions } from './tools.js';

export const qwenTranscripts: TranscriptReader = {
  find(search, home) {
    const projects = join(resolve(home, search.env.QWEN_RUNTIME_DIR), 'projects');
    const folders = search.list(projects).map((name) => join(projects, name, 'chats'));
    return sessionsIn(search, 'qwen', folders);
  },
  read(transcript, damage) {
    const recorder = new Recorder(transcript, basename(transcript.file).replace(/\.jsonl$/, ''));
    return recorder.play(readRecords(transcript.file, damage), (record) => readRecord(recorder, record));
  },
};

function readRecord(recorder: Recorder, record: Fields): void {
  const { type, subtype, timestamp: time, sessionId: session, cwd, gitBranch: branch, model } = record;
  recorder.move({ time, session, cwd, branch, model });
  const parts = objectsOf(fieldsOf(record.message).parts).filter(({ thought }) => !thought);
  const id = stringOf(record.uuid) ?? recorder.idOf(plainText(parts));
  if (type === 'user') readUser(recorder, id, record, parts);
  else if (type === 'assistant') readReply(recorder, id, parts);
  else if (type === 'tool_result') {
    for (const { functionResponse: answer } of parts)
      recorder.end(String(fieldsOf(answer).id), resultOf(fieldsOf(answer), fieldsOf(record.toolCallResult)));
  } else if (subtype === 'chat_compression') recorder.add(id, { kind: 'compaction' });
}

/** The later parts of a message are attached files and hooks' context. A subtype marks a machine's words, bar one. */
function readUser(recorder: Recorder, id: string, { subtype, systemPayload }: Fields, parts: Fields[]): void {
  const text = textAt(systemPayload, 'displayText') ?? plainText(parts.slice(0, 1));
  if (subtype === 'mid_turn_user_message') recorder.message(id, text, { via: 'mid-turn' });
  else recorder.message(id, subtype ? '' : text);
}

function readReply(recorder: Recorder, id: string, parts: Fields[]): void {
  recorder.reply(id, plainText(parts));
  for (const [index, { functionCall }] of parts.entries()) {
    const call = fieldsOf(functionCall);
    // Tools that are not offered at first are called through this one.
    const { name, args, arguments: input = args } = call.name === 'tool_call' ? fieldsOf(call.args) : call;
    if (typeof name === 'string') recorder.begin(`${id}:${index}`, String(call.id), name, qwenActions(name, input));
  }
}

function resultOf({ name, response }: Fields, { status, resultDisplay }: Fields): CallResult {
  const { error, output: said } = fieldsOf(response);
  const output = plainText(error ?? said);
  if (status === 'cancelled')
    return { status: /User (?:denied|did not allow)/.test(output) ? 'refused' : status, output };
  if (error !== undefined) return { status: output.startsWith(MESSAGE_MARK) ? 'denied' : 'failed', output };
  if (name === 'run_shell_command') {
    const code = exitCodeIn(output);
    return { status: code === undefined ? 'unknown' : code === 0 ? 'ok' : 'failed', output };
  }
  const { originalContent: original } = fieldsOf(resultDisplay);
  return { status: 'ok', output, ...((typeof original === 'string' || original === null) && { original }) };
}
