// What the learn stage takes from the person's own words.
import type { TranscriptHost } from '../../hosts/transcripts/types.js';
import { bestWording, standingLessons } from './repeats.js';
import { type Conversation, countConversations, momentsOf } from './scan/conversations.js';

export interface RepeatedCorrection {
  /** A rule was dictated at least once. A correction was made in at least two conversations. */
  kind: 'rule' | 'correction';
  /** The person's clearest wording, masked. */
  text: string;
  conversations: number;
  /** Latest first. */
  evidence: { ts: string; session: string; host: TranscriptHost; cwd?: string; quote: string }[];
}

/** Dictated rules and repeated corrections, most often said first. */
export function lessonsIn(conversations: readonly Conversation[]): RepeatedCorrection[] {
  return standingLessons(momentsOf(conversations, 'prompt'))
    .sort((a, b) => b.length - a.length)
    .map((group) => ({
      kind: group.some(({ moment }) => moment.rule) ? 'rule' : 'correction',
      text: bestWording(group).text,
      conversations: countConversations(group),
      evidence: group.map(({ moment, conversation: { id, host, cwd }, phrase }) => ({
        ts: new Date(moment.time).toISOString(),
        session: id,
        host,
        cwd,
        quote: phrase.text,
      })),
    }));
}
