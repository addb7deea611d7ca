import type { Problem } from '../../errors.js';
import { findTranscripts } from '../../hosts/transcripts/index.js';
import { readText } from '../../project/files.js';
import type { Project } from '../../project/project.js';
import { join } from '../../syntax/paths.js';
import { createSignals, type Signals } from '../signals/index.js';
import { DigestCache, loadDigest } from './cache.js';
import { type Conversation, ConversationBuilder } from './conversations.js';
import { runJob } from './jobs.js';
import type { Digest } from './moments.js';
import { Pool } from './pool.js';

export const DEFAULT_DAYS = 30;
const DAY_MS = 86_400_000;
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
  // Hosts that write local times make a digest depend on the time zone.
  const settings = [reader.quoteChars, new Date(0).getTimezoneOffset(), patternsFile && readText(patternsFile)];
  const cache = new DigestCache(join(project.stateDir, 'retro', 'cache'), settings.join());
  const jobs = transcripts
    .filter((transcript) => !transcript.subagent)
    .map((transcript) => ({ transcript, cacheFile: cache.fileFor(transcript) }));
  const totalBytes = jobs.reduce((sum, { transcript }) => sum + transcript.bytes, 0);
  const progress = { files: 0, totalFiles: jobs.length, bytes: 0, totalBytes };
  const pool = new Pool(
    jobs.filter((job) => !cache.has(job.cacheFile)),
    reader,
    patternsFile,
  );
  const builder = new ConversationBuilder(since);
  let badLines = 0;
  try {
    for (const job of jobs) {
      const { host, file, bytes } = job.transcript;
      const digest: Digest = cache.has(job.cacheFile)
        ? (loadDigest(job.cacheFile) ?? JSON.parse(runJob(job, reader)))
        : JSON.parse(await pool.resultOf(job));
      for (const session of digest.sessions) builder.add(host, session);
      badLines += digest.badLines;
      if (digest.unreadable) problems.push({ file, message: digest.unreadable });
      progress.files++;
      progress.bytes += bytes;
      onProgress?.({ ...progress });
    }
  } finally {
    pool.close();
  }
  cache.prune(jobs.map((job) => job.cacheFile));
  return { conversations: builder.finish(), badLines, problems, signals: reader.signals };
}
