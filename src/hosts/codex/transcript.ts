import { basename, join } from '../../syntax/paths.js';
import { type Fields, fieldsOf, plainText } from '../payload.js';
import { stringOf } from '../transcripts/json.js';
import { peek, readRecords } from '../transcripts/lines.js';
import { contentId, Recorder } from '../transcripts/recorder.js';
import type { Entry, Transcript, TranscriptDamage, TranscriptReader, TranscriptSearch } from '../transcripts/types.js';
import { CodexCalls } from './transcript-calls.js';

/** The editor extension puts the open files first, and the person's words after this line. */
const REQUEST_HEADING = '## My request for Codex:';

export const codexTranscripts: TranscriptReader = {
  usesPowerShellOnWindows: true,
  *find(search: TranscriptSearch, home: string): Generator<Transcript> {
    for (const folder of ['sessions', 'archived_sessions']) yield* rolloutsIn(search, join(home, folder));
  },
  read(transcript: Transcript, damage: TranscriptDamage): Iterable<Entry> {
    const rollout = new Rollout(transcript);
    return rollout.recorder.play(readRecords(transcript.file, damage), (record) => rollout.read(record));
  },
};

function* rolloutsIn(search: TranscriptSearch, folder: string): Generator<Transcript> {
  for (const name of search.list(folder)) {
    if (/^\d{1,4}$/.test(name)) yield* rolloutsIn(search, join(folder, name));
    const transcript = /\.jsonl(?:\.zst)?$/.test(name) && search.candidate('codex', join(folder, name));
    if (!transcript) continue;
    const meta = peek(transcript.file, ({ payload }) => (fieldsOf(payload).cwd ? fieldsOf(payload) : undefined));
    if (search.covers(stringOf(meta?.cwd))) yield { ...transcript, subagent: typeof (meta?.source ?? '') !== 'string' };
  }
}

/** Messages are read from `event_msg` lines: the user-role `response_item`s also hold injected text. */
class Rollout {
  readonly recorder: Recorder;
  private readonly calls: CodexCalls;
  private hasMeta = false;
  private isScripted = false;
  private turn: string | undefined;
  private position = 0;

  constructor(private readonly transcript: Transcript) {
    this.recorder = new Recorder(transcript, basename(transcript.file).replace(/\.jsonl.*/, ''));
    this.calls = new CodexCalls(this.recorder, (content) => this.idOf(content));
  }

  read(record: Fields): void {
    const payload = fieldsOf(record.payload);
    this.recorder.move({ time: record.timestamp });
    if (record.type === 'event_msg') this.readEvent(payload);
    else if (record.type === 'response_item') this.calls.readResponse(payload);
    else if (record.type === 'turn_context') this.recorder.move({ cwd: payload.cwd, model: payload.model });
    else if (record.type === 'compacted') this.recorder.add(this.idOf('compacted'), { kind: 'compaction' });
    else if (record.type === 'session_meta' && !this.hasMeta) this.readMeta(payload);
  }

  /** Only the first `session_meta` is this file's own: a fork copies its parent's too. */
  private readMeta(meta: Fields): void {
    const { recorder } = this;
    this.hasMeta = true;
    this.isScripted = meta.originator === 'codex_exec';
    recorder.move({ session: meta.id, cwd: meta.cwd, branch: fieldsOf(meta.git).branch });
    if (this.transcript.subagent) recorder.setting.agent = recorder.setting.session;
  }

  private readEvent(event: Fields): void {
    const { recorder } = this;
    const item = event.type === 'item_completed' ? fieldsOf(event.item) : event;
    const text = plainText(item.message ?? item.content);
    switch (item.type) {
      case 'task_started':
        this.turn = event.started_at ? `${event.turn_id}:${event.started_at}` : undefined;
        this.position = 0;
        break;
      case 'user_message':
      case 'UserMessage':
        recorder.message(this.idOf(text), this.isScripted ? '' : (text.split(REQUEST_HEADING).at(-1) ?? ''));
        break;
      case 'agent_message':
      case 'AgentMessage':
        recorder.reply(this.idOf(text), text);
        break;
      case 'turn_aborted':
        if ((event.reason ?? 'interrupted') === 'interrupted') recorder.add(this.idOf('abort'), { kind: 'interrupt' });
        break;
      case 'thread_name_updated':
        recorder.add(this.idOf('title'), { kind: 'title', text: plainText(event.thread_name) });
        break;
      default:
        this.calls.readItem(item);
    }
  }

  /** A fork writes the lines that it copies with new times, but each turn keeps its own id and start. */
  private idOf(content: string): string {
    if (!this.turn) return this.recorder.idOf(content);
    return `${this.turn}:${this.position++}:${contentId(content)}`;
  }
}
