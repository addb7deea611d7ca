import { judgesFiles, judgesMessages } from '../../engine/kinds.js';
import type { Config } from '../../project/config.js';
import type { Project } from '../../project/project.js';
import type { Scar } from '../../scar/types.js';
import { type Judged, judgeChanges, mergeJudged, wantedBy } from './judge-changes.js';
import { judgeMessages, messagesSince } from './messages.js';
import type { SelectedChanges } from './select.js';

/** With fewer files than this, a thread costs more to start than it saves. */
const FILES_FOR_THREADS = 120;

/** Judges the files of a set, and the messages of its commits. */
export async function judgeSelection(
  project: Project,
  config: Config,
  scars: readonly Scar[],
  set: SelectedChanges,
): Promise<Judged> {
  const messages = set.base && scars.some(judgesMessages) ? messagesSince(project, set.base, set.ownCommitsOnly) : [];
  const files = await judgeFiles(project, config, scars.filter(judgesFiles), set);
  return mergeJudged([files, judgeMessages(scars, messages, set.world)]);
}

async function judgeFiles(project: Project, config: Config, scars: Scar[], set: SelectedChanges): Promise<Judged> {
  const paths = set.standing ? set.paths.filter(wantedBy(scars)) : [];
  if (paths.length < FILES_FOR_THREADS) return judgeChanges(scars, set);
  const { judgeInThreads } = await import('./threads.js');
  return judgeInThreads(project, config, scars, paths);
}
