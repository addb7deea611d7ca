// One Markdown file holds all of a project's sessions. Only a session's start is dated, in local time.
import type { Action } from '../../engine/actions.js';
import { resolve } from '../../syntax/paths.js';
import { edit, otherTool } from '../actions.js';
import { readTextLines } from '../transcripts/lines.js';
import { Recorder } from '../transcripts/recorder.js';
import type { Entry, Transcript, TranscriptDamage, TranscriptReader, TranscriptSearch } from '../transcripts/types.js';

const START = /^\s*# aider chat started at (\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)/;
const PREFIX = /^(####|>)(?: |$)/;
const CHAT_COMMAND = /^\/(?:ask|code|architect)\s/;
const COMMAND = /^(?:\/(?!(?:ask|code|architect)\s)[a-z-]+(?:\s|$)|!)/;
const ANSWER = /\(Y\)es\/\(N\)o.*\]:/;

interface Block {
  speaker: 'start' | 'user' | 'aider' | 'model';
  lines: string[];
}

/** A prompt is taken for a copy of the last reply when they share an opening this long... */
const PLAN_OPENING_CHARS = 80;
/** ...and the reply is at most this much longer, so that a person who quotes a part of it still counts. */
const PLAN_GROWTH = 1.2;

interface Reading {
  recorder: Recorder;
  position: number;
  reply: string;
  /** Ctrl-C is also how people leave, so it is an interrupt only while the model works. */
  isWorking: boolean;
}

export const aiderTranscripts: TranscriptReader = {
  sharesFiles: true,
  failedCalls: {
    title: 'The model keeps writing edits that Aider cannot apply',
    fix: 'Start Aider with `--edit-format whole` or `--architect`, or choose a stronger model: each bad edit is paid for twice.',
  },
  *find(search: TranscriptSearch): Generator<Transcript> {
    const [root = '/'] = search.roots;
    const moved = search.env.AIDER_CHAT_HISTORY_FILE;
    const named = moved && search.candidate('aider', resolve(root, moved));
    if (named) yield { ...named, cwd: root };
    for (const folder of search.folders()) {
      const transcript = search.candidateIn('aider', folder, '.aider.chat.history.md');
      if (transcript) yield transcript;
    }
  },
  read(transcript: Transcript, damage: TranscriptDamage): Iterable<Entry> {
    const reading = { recorder: new Recorder(transcript, 'aider'), position: 0, reply: '', isWorking: false };
    return reading.recorder.play(blocksOf(readTextLines(transcript.file, damage)), (block) =>
      readBlock(reading, block),
    );
  },
};

/**
 * Aider ends its own lines and the user's with two spaces, which tells them from a reply's headings and quotes.
 * A session's first such line shows whether an editor has stripped those spaces.
 */
function* blocksOf(lines: Iterable<string>): Generator<Block> {
  let block: Block = { speaker: 'model', lines: [] };
  let keepsSpaces: boolean | undefined;
  for (const line of lines) {
    const prefix = PREFIX.exec(line);
    if (prefix) keepsSpaces ??= line.endsWith('  ');
    const mark = prefix && (!keepsSpaces || line.endsWith('  ')) ? prefix[1] : undefined;
    const speaker = START.test(line) ? 'start' : mark === undefined ? 'model' : mark === '>' ? 'aider' : 'user';
    if (speaker === 'start') keepsSpaces = undefined;
    const followsCommand = speaker === 'user' && COMMAND.test(block.lines[0] ?? '');
    if (speaker !== block.speaker || speaker === 'aider' || speaker === 'start' || followsCommand) {
      yield block;
      block = { speaker, lines: [] };
    }
    block.lines.push(mark ? line.slice(mark.length + 1).trimEnd() : line);
  }
  yield block;
}

function readBlock(reading: Reading, { speaker, lines }: Block): void {
  const text = lines.join('\n').trim();
  if (text === '') return;
  const { recorder } = reading;
  const id = recorder.idOf(`${reading.position++}${text}`);
  if (speaker === 'start') {
    const start = START.exec(text)?.slice(1).join('T');
    recorder.move({ time: start, session: `aider-${start}` });
    Object.assign(reading, { position: 0, reply: '', isWorking: false });
  } else if (speaker === 'user') readUser(reading, id, text);
  else if (speaker === 'aider') readNotice(reading, id, text);
  else {
    reading.reply = text;
    recorder.reply(id, text);
  }
}

function readUser(reading: Reading, id: string, message: string): void {
  const text = message
    .split('\n')
    .filter((line) => !ANSWER.test(line))
    .join('\n')
    .replace(CHAT_COMMAND, '');
  if (text === '/undo') reading.recorder.add(id, { kind: 'interrupt' });
  if (text === '' || text === '<blank>' || COMMAND.test(text)) return;
  reading.isWorking = true;
  // In architect mode one model's plan is logged as the other's prompt.
  const isEcho =
    text.length > PLAN_OPENING_CHARS &&
    reading.reply.includes(text.slice(0, PLAN_OPENING_CHARS)) &&
    reading.reply.length < text.length * PLAN_GROWTH;
  reading.recorder.message(id, isEcho ? '' : text);
}

function readNotice(reading: Reading, id: string, text: string): void {
  const { recorder } = reading;
  const path = /^Applied edit to (.+)/.exec(text)?.[1];
  recorder.move({ model: /^(?:Main model|Model): (\S+)/.exec(text)?.[1] });
  if (path) recorder.whole(id, 'edit', editsIn(reading.reply, path), { status: 'ok', output: text });
  else if (text.startsWith('The LLM did not conform to the edit format'))
    recorder.whole(id, 'edit', [], { status: 'failed', output: text });
  else if (text.startsWith('^C') && reading.isWorking) recorder.add(id, { kind: 'interrupt' });
  if (text.startsWith('^C') || text.startsWith('Tokens: ')) reading.isWorking = false;
}

/** The reply's SEARCH/REPLACE blocks for one file. Each has the file's name on a line of its own just before it. */
function editsIn(reply: string, path: string): Action[] {
  const pieces = reply.split(/^<{5,9} SEARCH\n/m);
  const plain = (text: string): string => text.trim().replaceAll('\\', '/');
  const replacements = pieces.slice(1).flatMap((piece, index) => {
    const isOurs = pieces[index]
      ?.split('\n')
      .slice(-4)
      .some((line) => plain(line) === plain(path));
    const [old, text] = piece.split(/^>{5,9} REPLACE/m)[0]?.split(/^={5,9}\n/m) ?? [];
    return isOurs && old !== undefined && text !== undefined ? [{ old, new: text }] : [];
  });
  const [first] = replacements;
  if (!first) return otherTool('edit', { path });
  return first.old === ''
    ? [{ kind: 'write', path: plain(path), content: first.new }]
    : edit(plain(path), replacements);
}
