// The Markdown that the SpecStory extension saves in a project. Tool calls appear there only as prose.
import { basename, join } from '../../syntax/paths.js';
import { readTextLines } from '../transcripts/lines.js';
import { Recorder } from '../transcripts/recorder.js';
import type { Entry, Transcript, TranscriptDamage, TranscriptSearch } from '../transcripts/types.js';

const HISTORY = '.specstory/history';
const HEADER = /^_\*\*(User|Assistant|Agent|)(?: \((.*)\))?\*\*_\s*$/;
const DATE = /(\d{4}-\d\d-\d\d)[ T_](\d\d)[:-](\d\d)(?:[:-](\d\d)(?!\d))?(Z?)/;
/** It also exports other agents' sessions, which are read from those agents' own files. */
const OTHER_AGENT = /^<!-- (?:Claude Code|Codex CLI|Gemini CLI) Session /i;

interface Section {
  role: string;
  note: string;
  lines: string[];
}

export function* findSpecStories(search: TranscriptSearch): Generator<Transcript> {
  for (const folder of search.folders()) {
    for (const name of search.list(join(folder, HISTORY))) {
      const transcript = name.endsWith('.md') && search.candidateIn('cursor', folder, join(HISTORY, name));
      if (transcript) yield transcript;
    }
  }
}

export function readSpecStory(transcript: Transcript, damage: TranscriptDamage): Iterable<Entry> {
  const session = basename(transcript.file, '.md');
  const recorder = new Recorder(transcript, session);
  recorder.move({ time: dateIn(session) });
  let position = 0;
  return recorder.play(sectionsOf(readTextLines(transcript.file, damage)), (section) => {
    const text = section.lines
      .join('\n')
      .trim()
      .replace(/(?:^|\n)---$/, '')
      .trim();
    recorder.move({ time: dateIn(section.note) });
    // A chat that is renamed is exported again under a name with the same date.
    readSection(recorder, recorder.idOf(`${position++}${text}`), section, text);
  });
}

function readSection(recorder: Recorder, id: string, { role, note }: Section, text: string): void {
  if (role === 'preamble') {
    const title = /^##? (?!SpecStory$)(.+?)(?: \([^()]*\))?$/m.exec(text)?.[1];
    if (title) recorder.add(id, { kind: 'title', text: title });
  } else if (role === 'User') recorder.message(id, note.includes('sidechain') ? '' : text);
  else {
    if (!/^(?:<details|<tool-use|Read file:|Cancelled$)/.test(text)) recorder.reply(id, withoutThoughts(text));
    if (/(?:^|\n)Cancelled$/.test(text)) recorder.add(`${id}:stop`, { kind: 'interrupt' });
  }
}

function withoutThoughts(text: string): string {
  return text.startsWith('<think>') ? (text.split('</think>')[1] ?? '').trim() : text;
}

function* sectionsOf(lines: Iterable<string>): Generator<Section> {
  let section: Section = { role: 'preamble', note: '', lines: [] };
  for (const line of lines) {
    if (section.role === 'preamble' && OTHER_AGENT.test(line)) return;
    const header = HEADER.exec(line);
    if (!header) section.lines.push(line);
    else {
      yield section;
      section = { role: header[1] ?? '', note: header[2] ?? '', lines: [] };
    }
  }
  yield section;
}

function dateIn(text: string): string | undefined {
  const [, day, hours, minutes, seconds = '00', zone] = DATE.exec(text) ?? [];
  return day && `${day}T${hours}:${minutes}:${seconds}${zone}`;
}
