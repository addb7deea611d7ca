// Joins the captured lessons to the conversations that were read from transcripts, so that each is there once.
import type { TranscriptHost } from '../../hosts/transcripts/types.js';
import { type Conversation, momentsOf, type Seen } from '../retro/scan/conversations.js';
import type { CapturedLesson } from './store.js';
import { promptId } from './trail.js';

/** A hook and a transcript date one prompt a little apart: a refusal, for one, by its call and by its answer. */
const SAME_MOMENT_MS = 3_600_000;

/** Latest first. A lesson whose transcript is gone gets a conversation of its own. */
export function withCaptured(
  conversations: readonly Conversation[],
  lessons: readonly CapturedLesson[],
): Conversation[] {
  const byId = new Map(conversations.map((conversation) => [conversation.id, conversation]));
  const all = [...conversations];
  const prompts = lessons.length > 0 ? momentsOf(conversations, 'prompt') : [];
  for (const lesson of lessons) {
    const { id, session, host, cwd, time, text, terms, correction, repetition, rule } = lesson;
    const read = { terms, correction, repetition, rule, captured: lesson };
    // A resumed conversation goes by its first id in the transcripts, and by its new one in the hook.
    const isNear = ({ conversation, moment }: Seen<'prompt'>): boolean =>
      conversation.id === session || Math.abs(moment.time - time) < SAME_MOMENT_MS;
    const twin = prompts
      .filter((seen) => !seen.moment.captured && isNear(seen) && promptId(session, seen.moment.text) === id)
      .find(
        ({ conversation }) =>
          conversation.id === session ||
          !lessons.some((other) => other.session === conversation.id && other.text === text),
      );
    if (twin) {
      Object.assign(twin.moment, read);
      continue;
    }
    const known = byId.get(session);
    const empty = { start: time, end: time, endsBadly: false, calls: 0, moments: [], transcripts: [] };
    const conversation: Conversation = known ?? { id: session, host: host as TranscriptHost, cwd, ...empty };
    conversation.moments.push({ kind: 'prompt', key: 0, time, text, ...read });
    conversation.end = Math.max(conversation.end, time);
    if (!known) all.push(conversation);
    byId.set(session, conversation);
  }
  return all.sort((a, b) => b.end - a.end);
}
