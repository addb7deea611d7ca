// The database also holds accounts and credentials. Only `session`, `message` and `part` are ever queried.
import { messageOf } from '../../errors.js';
import { userHome } from '../../project/home.js';
import { join, resolve, toPosix } from '../../syntax/paths.js';
import { MESSAGE_MARK } from '../adapter.js';
import { type Fields, fieldsOf, plainText } from '../payload.js';
import { parseObject, stringOf, timeOf } from '../transcripts/json.js';
import { Recorder } from '../transcripts/recorder.js';
import type {
  CallResult,
  Entry,
  Transcript,
  TranscriptDamage,
  TranscriptReader,
  TranscriptSearch,
} from '../transcripts/types.js';
import { opencodeActions } from './tools.js';
import { type Database, openDatabase } from './transcript-database.js';

const SIZE = 'count(*) AS count, total(octet_length(data)) AS bytes';
const FEEDBACK = 'with the following feedback:';

interface Message {
  info: Fields;
  parts: Fields[];
}

export const opencodeTranscripts: TranscriptReader = {
  recordsFeedback: true,
  *find(search: TranscriptSearch): Generator<Transcript> {
    const folder = join(resolve(userHome(search.env), search.env.XDG_DATA_HOME || '.local/share'), 'opencode');
    const file = resolve(folder, search.env.OPENCODE_DB || 'opencode.db');
    const recent = search.candidate('opencode', `${file}-wal`) ?? search.candidate('opencode', file);
    try {
      if (recent) yield* sessionsIn(search, { ...recent, file });
    } catch (error) {
      search.report(file, messageOf(error));
    }
  },
  *read(transcript: Transcript, damage: TranscriptDamage): Generator<Entry> {
    const { session = '' } = transcript;
    const recorder = new Recorder(transcript, session);
    const database = openDatabase(transcript.file);
    try {
      const [row] = database.prepare('SELECT parent_id, title FROM session WHERE id = ?').all([session]);
      if (row?.parent_id) Object.assign(recorder.setting, { agent: session, session: String(row.parent_id) });
      else recorder.add(session, { kind: 'title', text: plainText(row?.title) });
      yield* recorder.play(messagesOf(database, session, damage), (message) => readMessage(recorder, message));
    } finally {
      database.close();
    }
  },
};

function sessionsIn(search: TranscriptSearch, whole: Transcript): Transcript[] {
  const database = openDatabase(whole.file);
  try {
    const messages = database.prepare(`SELECT ${SIZE}, max(time_created) AS last FROM message WHERE session_id = ?`);
    const parts = database.prepare(`SELECT ${SIZE} FROM part WHERE session_id = ?`);
    const sessions = database.prepare('SELECT id, parent_id, directory, title FROM session ORDER BY id').all([]);
    return sessions
      .filter((row) => search.covers(stringOf(row.directory)))
      .map((row) => {
        const [ofMessages, ofParts] = [messages, parts].map((query) => query.all([row.id])[0]);
        return {
          ...whole,
          session: String(row.id),
          cwd: toPosix(plainText(row.directory)),
          subagent: Boolean(row.parent_id),
          bytes: Number(ofParts?.bytes),
          modified: timeOf(ofMessages?.last) ?? 0,
          version: JSON.stringify([row.title, ofMessages, ofParts]),
        };
      });
  } finally {
    database.close();
  }
}

function* messagesOf(database: Database, session: string, damage: TranscriptDamage): Generator<Message> {
  const dataOf = (row: Fields): Fields[] => {
    const data = parseObject(plainText(row.data));
    if (!data) damage.badLines++;
    return data ? [data] : [];
  };
  const parts = database.prepare('SELECT data FROM part WHERE message_id = ? ORDER BY id');
  const messages = database.prepare(
    'SELECT id, time_created, data FROM message WHERE session_id = ? ORDER BY time_created, id',
  );
  for (const row of messages.iterate([session]))
    for (const info of dataOf(row))
      yield { info: { time: { created: row.time_created }, ...info }, parts: parts.all([row.id]).flatMap(dataOf) };
}

// A fork gives its copies new ids and keeps their times, so entries are named by time and content.
function readMessage(recorder: Recorder, { info, parts }: Message): void {
  recorder.move({ time: fieldsOf(info.time).created, cwd: fieldsOf(info.path).cwd, model: info.modelID });
  const isText = (part: Fields): boolean => part.type === 'text' && !part.synthetic && !part.ignored;
  if (info.role === 'user') {
    const text = plainText(parts.filter(isText));
    if (parts.some((part) => part.type === 'compaction'))
      recorder.add(recorder.idOf('compaction'), { kind: 'compaction' });
    else recorder.message(recorder.idOf(text), text);
    return;
  }
  for (const [index, part] of parts.entries()) {
    const id = recorder.idOf(`${index}${plainText(part.text ?? part.callID)}`);
    if (isText(part) && info.summary !== true) recorder.reply(id, plainText(part.text));
    else if (part.type === 'tool') readCall(recorder, id, plainText(part.tool), fieldsOf(part.state));
  }
  if (fieldsOf(info.error).name === 'MessageAbortedError') recorder.add(recorder.idOf('abort'), { kind: 'interrupt' });
}

function readCall(recorder: Recorder, id: string, tool: string, state: Fields): void {
  const output = plainText(state.error ?? state.output);
  const result: CallResult = { status: statusOf(state, output), output };
  const { exists, filediff } = fieldsOf(state.metadata);
  result.original = exists === false ? null : stringOf(fieldsOf(filediff).before);
  recorder.whole(id, tool, opencodeActions(tool, state.input), result);
  if (result.status === 'refused')
    recorder.message(`${id}:feedback`, output.split(FEEDBACK)[1] ?? '', { via: 'refusal' });
}

function statusOf({ status, metadata }: Fields, output: string): CallResult['status'] {
  const { exit } = fieldsOf(metadata);
  if (status === 'completed')
    return exit === null && output.includes('User aborted') ? 'cancelled' : exit ? 'failed' : 'ok';
  if (status !== 'error') return 'unknown';
  if (/^(?:Error: )?The user (?:rejected permission|dismissed)/.test(output)) return 'refused';
  if (output.startsWith('Tool execution aborted')) return 'cancelled';
  return output.includes(MESSAGE_MARK) || output.includes('The user has specified a rule') ? 'denied' : 'failed';
}
