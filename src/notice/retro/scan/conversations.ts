import type { Transcript, TranscriptHost } from '../../../hosts/transcripts/types.js';
import { KeySet } from './key-set.js';
import type { MomentOf, SessionDigest, TranscriptMoment } from './moments.js';

/** A session together with its forks and resumes, as far as it lies in the window. */
export interface Conversation {
  id: string;
  host: TranscriptHost;
  title?: string;
  cwd?: string;
  start: number;
  end: number;
  endsBadly: boolean;
  calls: number;
  moments: TranscriptMoment[];
  /** Where to read the whole of it. */
  transcripts: Transcript[];
}

/** A moment and where it happened. */
export interface Seen<Kind extends TranscriptMoment['kind'] = TranscriptMoment['kind']> {
  moment: MomentOf<Kind>;
  conversation: Conversation;
}

/** Joins digests into conversations, and counts what forks and resumes copied only once. */
export class ConversationBuilder {
  private readonly byId = new Map<string, Conversation>();
  private readonly owners = new Map<number, Conversation>();
  private readonly calls = new KeySet();

  constructor(private readonly since: number) {}

  add(transcript: Transcript, session: SessionDigest): void {
    if (session.end < this.since) return;
    const conversation = this.findOrAdd(transcript.host, session);
    conversation.transcripts.push(transcript);
    conversation.title = session.title ?? conversation.title;
    if (session.end >= conversation.end)
      Object.assign(conversation, { end: session.end, endsBadly: session.endsBadly });
    for (const moment of session.moments) {
      if (this.owners.has(moment.key)) continue;
      this.owners.set(moment.key, conversation);
      if (moment.time < this.since) continue;
      conversation.moments.push(moment);
      conversation.start = Math.min(conversation.start, moment.time);
    }
    for (let at = 0; at < session.calls.length; at += 2) {
      const key = session.calls[at] ?? 0;
      const time = session.calls[at + 1] ?? 0;
      if (time < this.since) continue;
      const isNew = this.calls.add(key);
      if (!isNew) continue;
      conversation.calls++;
      conversation.start = Math.min(conversation.start, time);
    }
  }

  /** Those in which anything happened, latest first. */
  finish(): Conversation[] {
    return [...new Set(this.byId.values())]
      .filter(({ calls, moments }) => calls > 0 || moments.some((moment) => moment.kind === 'prompt'))
      .sort((a, b) => b.end - a.end);
  }

  private findOrAdd(host: TranscriptHost, { id, cwd, end, moments }: SessionDigest): Conversation {
    const copied = moments.find((moment) => this.owners.has(moment.key));
    const name = `${host} ${id}`;
    const known = this.byId.get(name) ?? (copied && this.owners.get(copied.key));
    const conversation = known ?? {
      id,
      host,
      cwd,
      start: end,
      end,
      endsBadly: false,
      calls: 0,
      moments: [],
      transcripts: [],
    };
    this.byId.set(name, conversation);
    return conversation;
  }
}

/** Every moment of one kind, latest first. */
export function momentsOf<Kind extends TranscriptMoment['kind']>(
  conversations: readonly Conversation[],
  kind: Kind,
): Seen<Kind>[] {
  return conversations
    .flatMap((conversation) =>
      conversation.moments
        .filter((moment): moment is MomentOf<Kind> => moment.kind === kind)
        .reverse()
        .map((moment) => ({ moment, conversation })),
    )
    .sort((a, b) => b.moment.time - a.moment.time);
}

export function countConversations(seen: readonly Pick<Seen, 'conversation'>[]): number {
  return new Set(seen.map(({ conversation }) => conversation)).size;
}
