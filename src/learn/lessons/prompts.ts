// Everything that the user typed can be a lesson. Those that sound like a correction or a rule are listed.
import type { Entry } from '../../hosts/transcripts/types.js';
import { cluster, topicOf } from '../../notice/retro/cluster.js';
import { countConversations, momentsOf, type Seen } from '../../notice/retro/scan/conversations.js';
import { dayOf } from '../../syntax/dates.js';
import { safeLine } from '../../syntax/secrets.js';
import type { CorrectedAgent } from '../proof/incident.js';
import { conversationsOf, describeEntries, entriesOf } from './conversations.js';
import { type Lesson, type LessonSource, type Study, WORTH } from './lesson.js';
import { shortHash } from './sections.js';

const PREFIX = 'said';
const QUOTE_CHARS = 200;
/** People word a complaint anew each time, so half of the terms in common make a repeat. */
const SAME_COMPLAINT = 0.5;
/** A mistake is often noticed a turn late. */
const TURNS_OBJECTED_TO = 2;
const SHOWN = { before: 16, redo: 10, occasions: 10 };

export function promptId(session: string, text: string): string {
  return `${PREFIX}-${shortHash(`${session}\n${safeLine(text, QUOTE_CHARS)}`)}`;
}

export const promptLessons: LessonSource = {
  prefix: PREFIX,
  options: ['transcripts'],
  async list(context, problems) {
    const prompts = momentsOf(await conversationsOf(context, problems), 'prompt');
    return repeatsIn(prompts.filter(({ moment }) => moment.rule || moment.correction)).map(toLesson);
  },
  async find(id, context) {
    const prompts = momentsOf(await conversationsOf(context), 'prompt');
    const named = prompts.find((seen) => idOf(seen) === id);
    const alike = named && repeatsIn([named, ...prompts.filter((seen) => seen !== named)])[0];
    return alike && toLesson(alike);
  },
};

type Occasions = [Seen<'prompt'>, ...Seen<'prompt'>[]];

function idOf({ conversation, moment }: Seen<'prompt'>): string {
  return promptId(conversation.id, moment.text);
}

/** Each group is led by the first of `prompts` that is in it. */
function repeatsIn(prompts: readonly Seen<'prompt'>[]): Occasions[] {
  return cluster(prompts, ({ moment }) => topicOf((moment.rule ?? moment).terms), SAME_COMPLAINT) as Occasions[];
}

function toLesson(occasions: Occasions): Lesson {
  const [first] = occasions;
  const evidence = occasions.map(({ conversation, moment }) => ({
    date: dayOf(moment.time),
    source: 'transcript' as const,
    ref: conversation.id,
    quote: safeLine((moment.rule ?? moment).text, QUOTE_CHARS),
  }));
  const repeats = countConversations(occasions) - 1;
  const others = occasions.map((seen, index) => `${idOf(seen)} ${evidence[index]?.date} ${evidence[index]?.quote}`);
  return {
    id: idOf(first),
    source: 'transcript',
    ref: first.conversation.id,
    title: evidence[0]?.quote ?? '',
    // Most corrections that are made once are about that one task.
    worth: repeats > 0 ? WORTH.repeat + repeats : first.moment.rule ? WORTH.correction : WORTH.correction / 4,
    evidence,
    study() {
      const { conversation, moment } = first;
      const entries = entriesOf(conversation);
      const at = entries.findIndex(
        (entry) => entry.kind === 'prompt' && promptId(conversation.id, entry.text) === this.id,
      );
      const mayBeUnprovoked = moment.rule !== undefined && !moment.correction;
      const { parts, incident } = studyCorrection(entries, at, { transcript: conversation, mayBeUnprovoked });
      const again = { heading: 'Much the same was said in', text: others.slice(1, SHOWN.occasions).join('\n') };
      return { parts: [...parts, again], incident };
    },
  };
}

/** `entries[at]` is the prompt. */
export function studyCorrection(
  entries: readonly Entry[],
  at: number,
  facts: Pick<CorrectedAgent, 'transcript' | 'mayBeUnprovoked'>,
): Study {
  const prompt = entries[at];
  if (prompt?.kind !== 'prompt') return { parts: [] };
  const start = startOfWork(entries, at);
  const end = entries.findIndex((entry, index) => index > at && entry.kind === 'prompt');
  const [before, redo] = [entries.slice(start, at), entries.slice(at, end === -1 ? undefined : end)];
  const parts = [
    { heading: 'What came before', text: describeEntries(before).slice(-SHOWN.before).join('\n') },
    { heading: 'What the user said', text: prompt.text },
    { heading: 'What the agent did next', text: describeEntries(redo.slice(1)).slice(0, SHOWN.redo).join('\n') },
  ];
  const hasActed = before.some(({ kind }) => kind === 'call' || kind === 'reply');
  const incident = { kind: 'correction' as const, ...facts, earlier: entries.slice(0, start), before, redo };
  return { parts, incident: hasActed ? incident : undefined };
}

/** Goes back over the last turns in which the agent called a tool. */
function startOfWork(entries: readonly Entry[], at: number): number {
  let start = at;
  for (let turns = 0; turns < TURNS_OBJECTED_TO && start > 0; turns++) {
    const call = entries.findLastIndex(({ kind }, index) => index < start && kind === 'call');
    start = Math.max(
      0,
      entries.findLastIndex(({ kind }, index) => index < call && kind === 'prompt'),
    );
  }
  return start;
}
