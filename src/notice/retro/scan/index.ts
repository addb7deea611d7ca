import type { Problem } from '../../../errors.js';
import { findTranscripts } from '../../../hosts/transcripts/index.js';
import type { Transcript } from '../../../hosts/transcripts/types.js';
import { readText } from '../../../project/files.js';
import type { Project } from '../../../project/project.js';
import { DAY_MS } from '../../../syntax/dates.js';
import { join } from '../../../syntax/paths.js';
import { fingerprint } from '../../../syntax/text.js';
import { createSignals, type Signals } from '../signals/index.js';
import { DigestCache } from './cache.js';
import { type Conversation, ConversationBuilder } from './conversations.js';
import { packedDigest } from './jobs.js';
import type { Digest } from './moments.js';
import { Pool } from './pool.js';
import type { Reader } from './prompts.js';

export const DEFAULT_DAYS = 30;
/** Kept of each text whatever the excerpt's length, so that a shorter one needs no new scan. */
const QUOTE_CHARS = 300;

export interface ScanProgress {
  files: number;
  totalFiles: number;
  bytes: number;
  totalBytes: number;
}

export interface ScanOptions {
  all?: boolean;
  days?: number;
  maxExcerpt?: number;
  /** Absolute. */
  patternsFile?: string;
  onProgress?: (progress: ScanProgress) => void;
}

export interface Scan {
  /** Latest first. */
  conversations: Conversation[];
  badLines: number;
  problems: Problem[];
  signals: Signals;
}

export async function scan(project: Project, options: ScanOptions): Promise<Scan> {
  const { all, days = DEFAULT_DAYS, maxExcerpt = 0, patternsFile, onProgress } = options;
  const reader = { signals: createSignals({ patternsFile }), quoteChars: Math.max(QUOTE_CHARS, maxExcerpt) };
  const since = Date.now() - days * DAY_MS;
  const { transcripts, problems } = findTranscripts(project, { all, since });
  const wanted = transcripts.filter((transcript) => !transcript.subagent);
  const totalBytes = wanted.reduce((sum, { bytes }) => sum + bytes, 0);
  const progress = { files: 0, totalFiles: wanted.length, bytes: 0, totalBytes };
  const builder = new ConversationBuilder(since);
  let badLines = 0;
  for await (const [transcript, digest] of digestsOf(project, wanted, reader, patternsFile)) {
    const { file, bytes } = transcript;
    for (const session of digest.sessions) builder.add(transcript, session);
    badLines += digest.badLines;
    if (digest.unreadable) problems.push({ file, message: digest.unreadable });
    progress.files++;
    progress.bytes += bytes;
    onProgress?.({ ...progress });
  }
  return { conversations: builder.finish(), badLines, problems, signals: reader.signals };
}

async function* digestsOf(
  project: Project,
  transcripts: readonly Transcript[],
  reader: Reader,
  patternsFile: string | undefined,
): AsyncGenerator<[Transcript, Digest]> {
  // Hosts that write local times make a digest depend on the time zone.
  const settings = [
    reader.quoteChars,
    new Date(0).getTimezoneOffset(),
    patternsFile && fingerprint(readText(patternsFile) ?? ''),
  ];
  const cache = new DigestCache(join(project.stateDir, 'retro', 'digests'), settings.join());
  const unread = new Set(transcripts.filter((transcript) => !cache.has(transcript)));
  const pool = new Pool([...unread], reader, patternsFile);
  const keep = (transcript: Transcript, packed: string): Digest => {
    const digest: Digest = JSON.parse(packed);
    // It may be readable next time.
    if (!digest.unreadable) cache.store(transcript, packed);
    return digest;
  };
  try {
    for (const transcript of transcripts) {
      if (unread.has(transcript)) yield [transcript, keep(transcript, await pool.takeDigest(transcript))];
      else yield [transcript, cache.load(transcript) ?? keep(transcript, packedDigest(transcript, reader))];
    }
  } finally {
    pool.close();
    cache.close();
  }
}
