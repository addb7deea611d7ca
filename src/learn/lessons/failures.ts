// A command that was itself wrong, and failed in the same way more than once, is a lesson.
import type { Entry } from '../../hosts/transcripts/types.js';
import { FAILURE_PREFIX, idOfFailure } from '../../notice/retro/lesson-ids.js';
import { countConversations, momentsOf, type Seen } from '../../notice/retro/scan/conversations.js';
import { dayOf } from '../../syntax/dates.js';
import { groupBy } from '../../syntax/groups.js';
import { safeLine } from '../../syntax/secrets.js';
import { conversationsOf, describeEntries, entriesOf } from './conversations.js';
import { type Lesson, type LessonSource, type Study, WORTH } from './lesson.js';

const QUOTE_CHARS = 200;
const SHOWN_OCCASIONS = 8;

export const failureLessons: LessonSource = {
  prefix: FAILURE_PREFIX,
  options: ['transcripts'],
  async list(context, problems) {
    const errors = momentsOf(await conversationsOf(context, problems), 'error');
    return groupBy(errors, ({ moment }) => idOfFailure(moment)).flatMap((failures) =>
      failures.length > 1 ? toLesson(failures) : [],
    );
  },
  async find(id, context) {
    const [latest, ...others] = momentsOf(await conversationsOf(context), 'error').filter(
      ({ moment }) => idOfFailure(moment) === id,
    );
    return latest && toLesson([latest, ...others]);
  },
};

function toLesson(failures: [Seen<'error'>, ...Seen<'error'>[]]): Lesson {
  const [latest] = failures;
  const evidence = failures.map(({ conversation, moment }) => ({
    date: dayOf(moment.time),
    source: 'transcript' as const,
    ref: conversation.id,
    quote: safeLine(`${moment.label} → ${moment.example}`, QUOTE_CHARS),
  }));
  const occasions = evidence.slice(0, SHOWN_OCCASIONS).map(({ date, quote }) => `${date} ${quote}`);
  return {
    id: idOfFailure(latest.moment) ?? '',
    source: 'transcript',
    ref: latest.conversation.id,
    title: evidence[0]?.quote ?? '',
    worth: WORTH.failure * (countConversations(failures) - 0.5),
    evidence,
    study() {
      const { parts, incident } = studyFailure(failures.find(({ moment }) => moment.recovery) ?? latest);
      const heading = `It failed like this ${failures.length} times`;
      return { parts: [...parts, { heading, text: occasions.join('\n') }], incident };
    },
  };
}

function studyFailure({ conversation, moment }: Seen<'error'>): Study {
  const entries = entriesOf(conversation);
  const hasEnded = (entry: Entry, status: string): boolean => entry.kind === 'call' && entry.result.status === status;
  const at = entries.findIndex((entry) => entry.time === moment.time && hasEnded(entry, 'failed'));
  if (at === -1) return { parts: [] };
  const { recovery } = moment;
  const runs = (entry: Entry): boolean => describeEntries([entry]).some((text) => recovery && text.includes(recovery));
  const before = entries.slice(at, at + 1);
  const redo = [entries.slice(at + 1).find((entry) => hasEnded(entry, 'ok') && runs(entry)) ?? []].flat();
  return {
    parts: [
      { heading: 'What failed', text: describeEntries(before).join('\n') },
      { heading: 'What worked next', text: describeEntries(redo).join('\n') },
    ],
    incident: { kind: 'correction', transcript: conversation, earlier: entries.slice(0, at), before, redo },
  };
}
