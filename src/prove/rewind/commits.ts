import { coversPath, isGenerated } from '../../engine/coverage.js';
import type { ChangeEvent } from '../../engine/events.js';
import { judge } from '../../engine/judge.js';
import { judgesFiles, judgesMessages, readsContent } from '../../engine/kinds.js';
import { dueForMessage } from '../../engine/triggers/message.js';
import type { World } from '../../engine/world.js';
import type { Config } from '../../project/config.js';
import type { RawChange } from '../../project/git/changes.js';
import { splitFields, tryGit } from '../../project/git/run.js';
import type { Project } from '../../project/project.js';
import { revisionWorld } from '../../project/worlds/revision.js';
import { remembered } from '../../project/worlds/search.js';
import type { Scar } from '../../scar/types.js';
import { type Globs, matchesGlobs } from '../../syntax/globs.js';
import { isVendored } from '../../syntax/vendored.js';
import { BlobQueue } from './blobs.js';
import type { Ledger } from './ledger.js';
import type { Commit } from './log.js';
import { judgeScreened } from './screen.js';
import type { Moment } from './types.js';

/** One `git cat-file` serves this many changes, which bounds the texts that wait for their second use. */
const CHANGES_PER_BATCH = 2000;

interface Job {
  commit: Commit;
  changes: { change: RawChange; scars: Scar[] }[];
}

/** Judges each commit as `scars check` would have, from git's objects. */
export async function replayCommits(
  project: Project,
  config: Config,
  commits: AsyncIterable<Commit> | Iterable<Commit>,
  ledger: Ledger,
): Promise<void> {
  // A commit does not say whether an agent wrote it.
  const scars = ledger.scars.filter((scar) => !scar.agentOnly);
  const scarsFor = remembered((path: string) => scars.filter((scar) => judgesFiles(scar) && coversPath(scar, path)));
  let batch: Job[] = [];
  let size = 0;
  for await (const commit of commits) {
    if (commit.boundary) ledger.skipped.shallow++;
    else if (commit.parents.length > 1) ledger.skipped.merges++;
    else {
      const job = plan(commit, scarsFor, ledger);
      batch.push(job);
      size += job.changes.length + 1;
    }
    if (size < CHANGES_PER_BATCH) continue;
    await judgeBatch(project, config, batch, scars, ledger);
    [batch, size] = [[], 0];
  }
  await judgeBatch(project, config, batch, scars, ledger);
}

export function judgesCommits(scar: Scar): boolean {
  return !scar.agentOnly && (judgesFiles(scar) || judgesMessages(scar));
}

function plan(commit: Commit, scarsFor: (path: string) => Scar[], ledger: Ledger): Job {
  const changes = commit.changes.flatMap((change) => {
    const { path, from } = change;
    const covering = from === undefined ? scarsFor(path) : [...new Set([...scarsFor(path), ...scarsFor(from)])];
    // A ban on touching such a folder still counts.
    const scars = isVendored(path) ? covering.filter((scar) => !readsContent(scar)) : covering;
    if (scars.length < covering.length) ledger.skipped.vendored++;
    return scars.length > 0 ? { change, scars } : [];
  });
  return { commit, changes };
}

async function judgeBatch(
  project: Project,
  config: Config,
  jobs: readonly Job[],
  scars: readonly Scar[],
  ledger: Ledger,
): Promise<void> {
  const ids = jobs.flatMap(({ changes }) => changes.flatMap(({ change }) => [change.afterBlob, change.beforeBlob]));
  const blobs = new BlobQueue(project, ids);
  const firstWith = firstAppearances(project, jobs);
  try {
    for (const [index, { commit, changes }] of jobs.entries()) {
      const paths = commit.changes.flatMap(({ path, from }) => (from === undefined ? path : [path, from]));
      const hadAny = (globs: Globs): boolean => index <= firstWith(globs);
      const world = { ...revisionWorld(project, config, commit.id, paths), hadAny };
      const moment: Moment = { source: 'commit', ref: commit.id, time: commit.time };
      ledger.commits++;
      const message = { kind: 'message', text: commit.message } as const;
      // A package's scars have no say in a commit that leaves the package alone.
      const isOwn = paths.length > 0 || project.root === project.git?.top;
      if (commit.message && isOwn) ledger.record(judge(dueForMessage(scars, commit.message), message, world), moment);
      for (const { change, scars: covering } of changes) {
        const event = await eventOf(change, blobs, world, ledger);
        ledger.record(judgeScreened(covering, event, world), moment);
      }
    }
  } finally {
    await blobs.close();
  }
}

/** Gives the index of the oldest of `jobs`, which are latest first, by which there had been such a file; or else -1. */
function firstAppearances(project: Project, jobs: readonly Job[]): (globs: Globs) => number {
  const atStart = remembered(() => tryGit(project, ['ls-tree', '-rz', '--name-only', `${jobs.at(-1)?.commit.id}`]));
  return remembered((globs: Globs) => {
    const [listed, isSuch] = [atStart(), (path: string): boolean => matchesGlobs(globs, path)];
    if (listed === undefined || splitFields(listed).some(isSuch)) return jobs.length - 1;
    return jobs.findLastIndex(({ commit }) => commit.changes.some(({ path }) => isSuch(path)));
  });
}

async function eventOf(change: RawChange, blobs: BlobQueue, world: World, ledger: Ledger): Promise<ChangeEvent> {
  const after = await blobs.take(change.afterBlob);
  const before = await blobs.take(change.beforeBlob);
  const fault = after.fault ?? before.fault;
  if (fault) ledger.skipped[fault]++;
  const event = {
    kind: 'change',
    path: change.path,
    from: change.from,
    before: before.text,
    after: after.text,
  } as const;
  // A generated file is most likely its generator's work.
  return { ...event, indirect: isGenerated(event, world) };
}
