// What is said of captured lessons: to the agent about a rule or a repeat, and to the user when many wait.
// The hook loads this only when it may have something to say.
import { isAbout } from '../../notice/capture/reopen.js';
import { sift } from '../../notice/capture/sift.js';
import type { CapturedLesson } from '../../notice/capture/store.js';
import { areAlike, cluster, SAME_COMPLAINT } from '../../notice/retro/cluster.js';
import { topicOfLesson } from '../../notice/retro/conduct.js';
import type { Project } from '../../project/project.js';
import type { Scar } from '../../scar/types.js';
import { DAY_MS } from '../../syntax/dates.js';
import { declineKey, readDecisions } from '../proposals/decision-file.js';

/** Someone who has been offered a scar so often for one thing does not want it. */
const MOST_OFFERS = 3;
/** Fewer are not worth a sitting. */
const WORTH_A_SITTING = 10;
/** Older lessons stay in the queue, and nobody is pressed about them. */
const WAITING_DAYS = 30;

/** Two lines for the agent, when the prompt with this id dictates a rule or repeats a correction. */
export function nudgeFor(project: Project, scars: readonly Scar[], id: string, now: number): string | undefined {
  const { lessons, isStored } = sift(project, scars, now);
  const lesson = lessons.find((each) => each.id === id);
  if (!lesson || !isStored) return undefined;
  const topic = topicOfLesson(lesson);
  const alike = lessons.filter((other) => other !== lesson && areAlike(topicOfLesson(other), topic, SAME_COMPLAINT));
  const decisions = readDecisions(project);
  if (
    alike.some((other) => decisions[declineKey(other)]) ||
    alike.filter(isPressing).length >= MOST_OFFERS ||
    alike.length > MOST_OFFERS
  )
    return undefined;
  const skill = `by the scars remember skill, from \`scars lessons ${id}\``;
  const [narrow] = lesson.reopens ?? [];
  if (narrow) {
    const widen = `Then offer to widen that scar and prove it, ${skill}.`;
    const fault = `The scar ${narrow.id} is meant to stop what the user has just corrected, and was too narrow.`;
    return `${fault} Do what they asked first.\n${widen}`;
  }
  const isRepeat = lesson.repetition || (lesson.correction && alike.some(({ session }) => session !== lesson.session));
  const wasOffered = alike.some((other) => other.session === lesson.session && isPressing(other));
  if (!(lesson.rule || isRepeat) || wasOffered || scars.some((scar) => isAbout(scar, topic))) return undefined;
  const news = lesson.rule ? 'The user has just stated a standing rule.' : 'The user has had to say this before.';
  return `${news} Do what they asked first.\nThen, unless it fits only this task, offer to make it a proven scar, ${skill}.`;
}

function isPressing({ rule, repetition }: CapturedLesson): boolean {
  return rule !== undefined || repetition !== undefined;
}

/** Sifts what was typed since the last look, and says when many lessons wait. */
export function waitingNotice(project: Project, scars: readonly Scar[], now: number): string | undefined {
  const recent = sift(project, scars, now).lessons.filter(({ time }) => now - time <= WAITING_DAYS * DAY_MS);
  const decisions = readDecisions(project);
  const cited = new Set(scars.flatMap(({ evidence }) => evidence.map(({ lesson }) => lesson)));
  const { length } = cluster(recent.toReversed(), topicOfLesson, SAME_COMPLAINT).filter(
    ([latest]) => latest && !cited.has(latest.id) && !decisions[declineKey(latest)],
  );
  return length >= WORTH_A_SITTING
    ? `${length} lessons from your corrections are waiting. ` +
        'Ask your agent to use the scars-learn skill, or see `scars lessons --transcripts`.'
    : undefined;
}
