import { ScarsError } from '../../errors.js';
import { LIMITS } from '../../limits.js';
import { readText } from '../../project/files.js';
import { basename } from '../../syntax/paths.js';
import { type Fields, fieldsOf, plainText } from '../payload.js';
import { objectsOf, parseObject, stringOf } from '../transcripts/json.js';
import { readRecords } from '../transcripts/lines.js';
import { Recorder } from '../transcripts/recorder.js';
import type { CallResult, Entry, Transcript, TranscriptDamage, TranscriptReader } from '../transcripts/types.js';
import { geminiActions } from './tools.js';
import { findGeminiTranscripts } from './transcript-files.js';

/** Gemini writes a message again each time that one of its calls moves on. After this many later ones, it is taken as final. */
const OPEN_MESSAGES = 32;
const STOP_FEEDBACK = 'Agent execution blocked: ';
const ATTACHED_FILES = '\n--- Content from referenced files ---';

interface Reading {
  recorder: Recorder;
  /** What a hook last said at the end of a turn. It comes back as a user message with no mark. */
  feedback?: string;
}

export const geminiTranscripts: TranscriptReader = {
  usesPowerShellOnWindows: true,
  find: findGeminiTranscripts,
  read(transcript: Transcript, damage: TranscriptDamage): Iterable<Entry> {
    const { file } = transcript;
    const reading = { recorder: new Recorder(transcript, basename(file).replace(/\.jsonl?$/, '')) };
    const records = file.endsWith('.json') ? documentOf(file) : lastValues(readRecords(file, damage));
    return reading.recorder.play(records, (record) => readRecord(reading, record));
  },
};

function documentOf(file: string): Fields[] {
  const document = parseObject(readText(file, LIMITS.transcriptDocumentBytes) ?? '');
  if (!document) throw new ScarsError('It is cut off, or not JSON.');
  return [document, ...objectsOf(document.messages)];
}

/** Each message once, where it first stood and as it was last written. One that was removed stays: it shows what was refused. */
function* lastValues(records: Iterable<Fields>): Generator<Fields> {
  const open = new Map<unknown, Fields>();
  const closed = new Set<unknown>();
  for (const record of records) {
    if (record.sessionId) yield record;
    for (const message of [record, ...objectsOf(fieldsOf(record.$set).messages)])
      if (message.type && !closed.has(message.id)) open.set(message.id ?? message, message);
    for (const [id, message] of open) {
      if (open.size <= OPEN_MESSAGES) break;
      open.delete(id);
      if (typeof id === 'string') closed.add(id);
      yield message;
    }
  }
  yield* open.values();
}

function readRecord(reading: Reading, record: Fields): void {
  const { recorder } = reading;
  recorder.move({ time: record.timestamp ?? record.startTime, session: record.sessionId, model: record.model });
  if (record.kind === 'subagent') recorder.setting.agent = recorder.setting.session;
  const text = plainText(record.content);
  const id = recorder.idOf(`${record.id}${text}`);
  if (record.type === 'user' && text) readUser(reading, id, text, record.displayContent);
  else if (record.type === 'gemini') readReply(recorder, id, text, objectsOf(record.toolCalls));
  else if (text === 'Request cancelled.') recorder.add(id, { kind: 'interrupt' });
  else if (text.startsWith(STOP_FEEDBACK)) reading.feedback = text.slice(STOP_FEEDBACK.length);
}

function readUser(reading: Reading, id: string, text: string, display: unknown): void {
  const shown = display === undefined ? text : plainText(display);
  // A hook's feedback carries the display text of some earlier message.
  const isStale = !shown.includes('@') && !text.includes(shown.trim());
  const isFeedback = isStale || (reading.feedback !== undefined && text.startsWith(reading.feedback));
  reading.feedback = undefined;
  reading.recorder.message(id, isFeedback ? '' : (shown.split(ATTACHED_FILES)[0] ?? ''));
}

function readReply(recorder: Recorder, id: string, text: string, calls: Fields[]): void {
  if (!text.startsWith('[The previous response was interrupted')) recorder.reply(id, text);
  for (const [index, call] of calls.entries()) {
    const tool = stringOf(call.name);
    if (tool) recorder.whole(`${id}:${index}`, tool, geminiActions(tool, call.args), resultOf(call));
  }
}

function resultOf(call: Fields): CallResult {
  const response = fieldsOf(fieldsOf(objectsOf(call.result)[0]?.functionResponse).response);
  const output = plainText(response.error ?? response.output).replace(
    /^(?:<untrusted_context>\n)?(?:Output: )?|\n<\/untrusted_context>/g,
    '',
  );
  const result: CallResult = { status: statusOf(call, output), output };
  const { originalContent, isNewFile } = fieldsOf(call.resultDisplay);
  if (isNewFile === true) result.original = null;
  else if (typeof originalContent === 'string') result.original = originalContent;
  if (fieldsOf(call.args).is_background === true) result.background = true;
  return result;
}

function statusOf({ status, name }: Fields, output: string): CallResult['status'] {
  if (status === 'cancelled') return /User (?:denied|did not allow)/.test(output) ? 'refused' : 'cancelled';
  if (status === 'error')
    return /^Tool execution (?:blocked|denied)|denied by policy/.test(output) ? 'denied' : 'failed';
  if (status !== 'success') return 'unknown';
  return name === 'run_shell_command' && /^Exit Code: -?[1-9]/m.test(output) ? 'failed' : 'ok';
}
