// Everything that the user typed can be a lesson. Those that sound like a correction or a rule are listed.
import type { Entry } from '../../hosts/transcripts/types.js';
import { workAround } from '../../notice/capture/entries.js';
import { entriesOfCaptured } from '../../notice/capture/store.js';
import { PROMPT_PREFIX, promptId } from '../../notice/capture/trail.js';
import { cluster, SAME_COMPLAINT } from '../../notice/retro/cluster.js';
import { isAboutConduct, topicOfLesson } from '../../notice/retro/conduct.js';
import { idOfPrompt } from '../../notice/retro/lesson-ids.js';
import { countConversations, momentsOf, type Seen } from '../../notice/retro/scan/conversations.js';
import type { Project } from '../../project/project.js';
import { dayOf } from '../../syntax/dates.js';
import { MASK, safeLine } from '../../syntax/secrets.js';
import type { CorrectedAgent } from '../proof/incident.js';
import { conversationsOf, describeEntries, entriesOf } from './conversations.js';
import { type Lesson, type LessonSource, type Study, WORTH } from './lesson.js';

const QUOTE_CHARS = 200;
const SHOWN = { before: 16, redo: 10, occasions: 10 };

export const promptLessons: LessonSource = {
  prefix: PROMPT_PREFIX,
  options: ['transcripts'],
  async list(context, problems) {
    const prompts = momentsOf(await conversationsOf(context, problems), 'prompt');
    return repeatsIn(prompts.filter(({ moment }) => moment.rule || moment.correction)).map((occasions) =>
      toLesson(context.project, occasions),
    );
  },
  async find(id, context) {
    const prompts = momentsOf(await conversationsOf(context), 'prompt');
    const named = prompts.find((seen) => idOfPrompt(seen) === id);
    const alike = named && repeatsIn([named, ...prompts.filter((seen) => seen !== named)])[0];
    return alike && toLesson(context.project, alike);
  },
};

type Occasions = [Seen<'prompt'>, ...Seen<'prompt'>[]];

/** Each group is led by the first of `prompts` that is in it. */
function repeatsIn(prompts: readonly Seen<'prompt'>[]): Occasions[] {
  return cluster(prompts, ({ moment }) => topicOfLesson(moment), SAME_COMPLAINT) as Occasions[];
}

function toLesson(project: Project, occasions: Occasions): Lesson {
  const [first] = occasions;
  const evidence = occasions.map(({ conversation, moment }) => ({
    date: dayOf(moment.time),
    source: 'transcript' as const,
    ref: conversation.id,
    quote: safeLine((moment.rule ?? moment).text, QUOTE_CHARS),
  }));
  const reopens = first.moment.captured?.reopens;
  const times = Math.max(countConversations(occasions) - 1, Number(Boolean(first.moment.repetition || reopens)));
  const repeats = occasions.some(({ moment }) => isAboutConduct(moment)) ? times : 0;
  const others = occasions.map(
    (seen, index) => `${idOfPrompt(seen)} ${evidence[index]?.date} ${evidence[index]?.quote}`,
  );
  return {
    id: idOfPrompt(first),
    source: 'transcript',
    ref: first.conversation.id,
    title: evidence[0]?.quote ?? '',
    // Most corrections that are made once are about that one task.
    worth: repeats > 0 ? WORTH.repeat + repeats : first.moment.rule ? WORTH.correction : WORTH.correction / 4,
    evidence,
    reopens,
    study() {
      const { conversation, moment } = first;
      const mayBeUnprovoked = moment.rule !== undefined && !moment.correction;
      const { entries, at, isCut } = recordOf(project, first);
      const { parts, incident } = studyCorrection(entries, at, { transcript: conversation, mayBeUnprovoked, isCut });
      const narrow = {
        heading: 'Too narrow',
        text: (reopens ?? [])
          .map(({ id }) => `The scar ${id} was in force, and did not fire on this. Widen it.`)
          .join('\n'),
      };
      const again = { heading: 'Much the same was said in', text: others.slice(1, SHOWN.occasions).join('\n') };
      return { parts: [narrow, ...parts, again], incident };
    },
  };
}

/** The host's transcript has the most to say. Where it lacks the prompt, the hook's own trail stands in. */
function recordOf(
  project: Project,
  { conversation, moment }: Seen<'prompt'>,
): { entries: Entry[]; at: number; isCut?: boolean } {
  const whole = conversation.transcripts.length > 0 ? entriesOf(conversation) : [];
  const id = promptId(conversation.id, moment.text);
  const at = whole.findIndex((entry) => entry.kind === 'prompt' && promptId(conversation.id, entry.text) === id);
  if (at !== -1 || !moment.captured) return { entries: whole, at };
  const entries = entriesOfCaptured(project, moment.captured);
  const said = entries.findIndex((entry) => entry.id === moment.captured?.id);
  const objectedTo = entries.slice(workAround(entries, said).start, said);
  const actions = JSON.stringify(objectedTo.map((entry) => entry.kind === 'call' && entry.actions));
  return { entries, at: said, isCut: actions.includes('…"') || actions.includes(MASK) };
}

/** `entries[at]` is the prompt. */
function studyCorrection(
  entries: readonly Entry[],
  at: number,
  facts: Pick<CorrectedAgent, 'transcript' | 'mayBeUnprovoked' | 'isCut'>,
): Study {
  const prompt = entries[at];
  if (prompt?.kind !== 'prompt') return { parts: [] };
  const { start, end } = workAround(entries, at);
  const [before, redo] = [entries.slice(start, at), entries.slice(at, end)];
  const parts = [
    { heading: 'What came before', text: describeEntries(before).slice(-SHOWN.before).join('\n') },
    { heading: 'What the user said', text: prompt.text },
    { heading: 'What the agent did next', text: describeEntries(redo.slice(1)).slice(0, SHOWN.redo).join('\n') },
  ];
  const hasActed = before.some(({ kind }) => kind === 'call' || kind === 'reply');
  const incident = { kind: 'correction' as const, ...facts, earlier: entries.slice(0, start), before, redo };
  return { parts, incident: hasActed ? incident : undefined };
}
