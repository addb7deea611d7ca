import { tryReadText } from '../../project/files.js';
import { basename, dirname, join } from '../../syntax/paths.js';
import { type Fields, fieldsOf, plainText } from '../payload.js';
import { objectsOf, stringOf } from '../transcripts/json.js';
import { peek, readRecords } from '../transcripts/lines.js';
import { Recorder } from '../transcripts/recorder.js';
import type {
  CallResult,
  Entry,
  Transcript,
  TranscriptDamage,
  TranscriptReader,
  TranscriptSearch,
} from '../transcripts/types.js';
import { copilotActions } from './tools.js';

/** Copilot's own line about a command ends its output, within this many characters. */
const ENDING_CHARS = 200;

interface Reading {
  recorder: Recorder;
  /** What a hook last said at the end of a turn. It comes back as a user message with no mark. */
  feedback?: string;
}

export const copilotTranscripts: TranscriptReader = {
  recordsFeedback: true,
  *find(search: TranscriptSearch, home: string): Generator<Transcript> {
    const state = join(home, 'session-state');
    for (const name of search.list(state)) {
      const transcript = search.candidate('copilot', join(state, name, name.endsWith('.jsonl') ? '' : 'events.jsonl'));
      const cwd = transcript && folderOf(transcript.file);
      if (transcript && search.covers(cwd)) yield { ...transcript, cwd };
    }
  },
  read(transcript: Transcript, damage: TranscriptDamage): Iterable<Entry> {
    const reading = { recorder: new Recorder(transcript, basename(dirname(transcript.file))) };
    return reading.recorder.play(readRecords(transcript.file, damage), (event) => readEvent(reading, event));
  },
};

function folderOf(file: string): string | undefined {
  const { cwd, gitRoot } = peek(file, ({ data }) => fieldsOf(fieldsOf(data).context)) ?? {};
  return (
    stringOf(cwd ?? gitRoot) ??
    /^cwd: ["']?(.*?)["']?$/m.exec(tryReadText(join(dirname(file), 'workspace.yaml')) ?? '')?.[1]
  );
}

function readEvent(reading: Reading, event: Fields): void {
  const { recorder } = reading;
  const data = fieldsOf(event.data);
  const { cwd, branch } = fieldsOf(event.type === 'session.context_changed' ? data : data.context);
  recorder.move({ time: event.timestamp, cwd, branch, model: data.selectedModel ?? data.newModel ?? data.model });
  recorder.setting.agent = stringOf(event.agentId ?? data.parentToolCallId);
  const text = plainText(data.content);
  const id = recorder.idOf(`${event.id}${text}`);
  switch (event.type) {
    case 'session.start':
      recorder.move({ session: data.sessionId });
      break;
    case 'user.message': {
      const isTyped = (data.source ?? 'user') === 'user' && !data.isAutopilotContinuation && text !== reading.feedback;
      recorder.message(id, isTyped ? text : '');
      break;
    }
    case 'assistant.message':
      recorder.reply(id, text);
      for (const [index, request] of objectsOf(data.toolRequests).entries()) begin(recorder, `${id}:${index}`, request);
      break;
    case 'tool.execution_start':
      begin(recorder, id, data);
      break;
    case 'tool.execution_complete':
      recorder.end(plainText(data.toolCallId), resultOf(data));
      break;
    case 'permission.completed':
      readPermission(recorder, id, data);
      break;
    case 'hook.end':
      if (data.hookType === 'agentStop') reading.feedback = stringOf(fieldsOf(data.output).reason) ?? reading.feedback;
      break;
    case 'abort':
      recorder.add(id, { kind: 'interrupt' });
      break;
    case 'session.compaction_complete':
      recorder.add(id, { kind: 'compaction' });
  }
}

function begin(recorder: Recorder, id: string, request: Fields): void {
  const tool = stringOf(request.toolName ?? request.name);
  const callId = plainText(request.toolCallId);
  if (tool && !recorder.call(callId)) recorder.begin(id, callId, tool, copilotActions(tool, request.arguments));
}

function readPermission(recorder: Recorder, id: string, data: Fields): void {
  const { kind, feedback } = fieldsOf(data.result);
  if (kind !== 'denied-interactively-by-user') return;
  recorder.end(plainText(data.toolCallId), { status: 'refused', output: '' });
  recorder.message(id, plainText(feedback), { via: 'refusal' });
}

function resultOf(data: Fields): CallResult {
  const error = fieldsOf(data.error);
  const output = plainText(error.message ?? fieldsOf(data.result).content);
  if (error.code === 'rejected' || (error.code === 'denied' && output.startsWith('Denied by user')))
    return { status: 'refused', output };
  if (data.success === false) return { status: error.code === 'denied' ? 'denied' : 'failed', output };
  const ending = output.slice(-ENDING_CHARS);
  const code = fieldsOf(data.shellExecution).exitCode ?? /<[^<>]*with exit code (-?\d+)>\s*$/.exec(ending)?.[1] ?? 0;
  const result: CallResult = { status: Number(code) === 0 ? 'ok' : 'failed', output };
  if (/<command [^<>]*(?:still running|started in)/.test(ending)) result.background = true;
  if (objectsOf(data.fileEdits)[0]?.kind === 'create') result.original = null;
  return result;
}
