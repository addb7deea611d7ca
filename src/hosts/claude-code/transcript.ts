import { basename } from '../../syntax/paths.js';
import { type Fields, fieldsOf, plainText } from '../payload.js';
import { objectsOf, stringOf } from '../transcripts/json.js';
import { Recorder } from '../transcripts/recorder.js';
import { tagged } from '../transcripts/typed.js';
import type { Entry, Transcript, TranscriptDamage, TranscriptReader } from '../transcripts/types.js';
import { claudeCodeActions } from './tools.js';
import { findClaudeCodeTranscripts } from './transcript-files.js';
import { MidTurnQueue } from './transcript-queue.js';
import { feedbackOf, resultOf } from './transcript-results.js';
import { skimRecords } from './transcript-skim.js';

/** The client's own commands. What follows one is a setting, and not something said to the agent. */
const CLIENT_COMMANDS = [
  '/model',
  '/effort',
  '/compact',
  '/clear',
  '/resume',
  '/rename',
  '/config',
  '/mcp',
  '/plugin',
  '/plugins',
  '/add-dir',
  '/export',
  '/color',
  '/login',
];

interface Reading {
  recorder: Recorder;
  queue: MidTurnQueue;
  /** The last prompt under each parent. A rewind puts a second one there. */
  promptUnder: Map<string, string>;
}

export const claudeCodeTranscripts: TranscriptReader = {
  find: findClaudeCodeTranscripts,
  recordsFeedback: true,
  read(transcript: Transcript, damage: TranscriptDamage, brief: boolean): Iterable<Entry> {
    const recorder = new Recorder(transcript, basename(transcript.file, '.jsonl'));
    const reading = { recorder, queue: new MidTurnQueue(recorder), promptUnder: new Map() };
    const read = (record: Fields): void => readRecord(reading, record);
    return recorder.play(skimRecords(transcript.file, damage, brief), read, () => reading.queue.finish());
  },
};

const RECORDS = new Map<unknown, (reading: Reading, record: Fields, id: string) => void>([
  ['user', readUser],
  ['assistant', readAssistant],
  ['attachment', readAttachment],
  ['system', readSystem],
  ['queue-operation', ({ queue }, record) => queue.operate(record)],
  ['summary', readTitle],
  ['ai-title', readTitle],
  ['custom-title', readTitle],
]);

function readRecord(reading: Reading, record: Fields): void {
  const { recorder } = reading;
  if (record.type === 'brief-result') recorder.end(plainText(record.callId), { status: 'ok', output: '' });
  const read = RECORDS.get(record.type);
  if (!read) return;
  recorder.move({ time: record.timestamp, session: record.sessionId, cwd: record.cwd, branch: record.gitBranch });
  recorder.setting.agent = record.isSidechain === true ? (stringOf(record.agentId) ?? 'subagent') : undefined;
  read(reading, record, stringOf(record.uuid) ?? recorder.idOf(JSON.stringify(record.message ?? record)));
}

function readAssistant({ recorder, queue }: Reading, record: Fields, id: string): void {
  const { model, content } = fieldsOf(record.message);
  if (model === '<synthetic>' || record.isApiErrorMessage === true) return;
  queue.flush();
  recorder.move({ model });
  recorder.reply(id, plainText(content));
  for (const [index, block] of objectsOf(content).entries()) {
    const tool = block.type === 'tool_use' && stringOf(block.name);
    if (tool)
      recorder.begin(`${id}:${index}`, stringOf(block.id) ?? '', tool, claudeCodeActions(tool, fieldsOf(block.input)));
  }
}

function readUser(reading: Reading, record: Fields, id: string): void {
  const { recorder } = reading;
  const { content } = fieldsOf(record.message);
  const results = objectsOf(content).filter((block) => block.type === 'tool_result');
  for (const block of results) {
    const result = resultOf(block, record);
    recorder.end(stringOf(block.tool_use_id) ?? '', result);
    const feedback = feedbackOf(result, record);
    if (feedback) recorder.message(`${id}:feedback`, feedback, { via: 'refusal' });
  }
  if (record.isMeta === true || record.isCompactSummary === true) return;
  const text = withoutInterrupt(recorder, id, plainText(content));
  if (text === '') return;
  if (results.length > 0) recorder.message(id, text, { via: 'mid-turn' });
  else if (isMachineMade(record)) recorder.add(id, { kind: 'notice' });
  else if (reading.queue.isNew(text)) readMessage(reading, record, id, text);
}

function withoutInterrupt(recorder: Recorder, id: string, text: string): string {
  const marker = /^\[Request interrupted by user[^\]]{0,40}\]\s*/.exec(text)?.[0];
  if (!marker) return text;
  recorder.add(`${id}:interrupt`, { kind: 'interrupt' });
  return text.slice(marker.length);
}

function isMachineMade(record: Fields): boolean {
  const { kind } = fieldsOf(record.origin);
  if (record.planContent || record.promptSource === 'system' || record.promptSource === 'suggestion_accepted')
    return true;
  return kind === undefined ? record.entrypoint === 'sdk-cli' : kind !== 'human';
}

function readMessage({ recorder, promptUnder }: Reading, record: Fields, id: string, text: string): void {
  if (/^\s*<(?:local-command-|bash-)/.test(text)) return;
  if (/^\s*<command-/.test(text)) {
    if (CLIENT_COMMANDS.includes(tagged(text, 'command-name') ?? '')) return;
    recorder.message(id, tagged(text, 'command-args') ?? '', { via: 'command' });
    return;
  }
  const parent = stringOf(record.parentUuid);
  const earlier = parent && promptUnder.get(parent);
  if (parent) promptUnder.set(parent, id);
  recorder.message(id, text, earlier && earlier !== id ? { replaces: earlier } : {});
}

function readAttachment({ recorder, queue }: Reading, record: Fields, id: string): void {
  const { type, prompt, commandMode = 'prompt', origin, isMeta } = fieldsOf(record.attachment);
  if (type !== 'queued_command') return;
  const text = plainText(prompt);
  const isTyped = commandMode === 'prompt' && (fieldsOf(origin).kind ?? 'human') === 'human' && isMeta !== true;
  if (queue.isNew(text) && isTyped) recorder.message(id, text, { via: 'mid-turn' });
}

function readSystem({ recorder }: Reading, record: Fields, id: string): void {
  if (record.subtype === 'compact_boundary') recorder.add(id, { kind: 'compaction' });
}

function readTitle({ recorder }: Reading, record: Fields, id: string): void {
  const text = stringOf(record.customTitle ?? record.aiTitle ?? record.summary);
  if (text) recorder.add(id, { kind: 'title', text });
}
