import type { Config } from '../../project/config.js';
import type { Project } from '../../project/project.js';
import type { Scar } from '../../scar/types.js';
import { judgesCommits, replayCommits } from './commits.js';
import { Ledger } from './ledger.js';
import { type Commit, readCommits } from './log.js';
import { replayTranscripts } from './transcripts.js';
import type { Replay, TranscriptWindow } from './types.js';

export interface ReplayOptions extends TranscriptWindow {
  /** Default: both. */
  only?: 'commit' | 'transcript';
  /** The window's commits, when they have been read already. */
  log?: readonly Commit[];
}

/** What the scars would have caught, in one pass over commits and one over transcripts. It writes nothing. */
export async function replayScars(
  project: Project,
  config: Config,
  scars: readonly Scar[],
  options: ReplayOptions = {},
): Promise<Replay> {
  const ledger = new Ledger(scars);
  if (options.only !== 'transcript' && scars.some(judgesCommits))
    await replayCommits(project, config, options.log ?? readCommits(project, options), ledger);
  if (options.only !== 'commit' && scars.length > 0) replayTranscripts(project, config, options, ledger);
  return ledger.result();
}
