// Reads and replays only the commits that the last run did not see.
import { conditionsOf } from '../../engine/kinds.js';
import type { Config } from '../../project/config.js';
import { tryGit } from '../../project/git/run.js';
import type { Project } from '../../project/project.js';
import { type Commit, DEFAULT_COMMITS, readCommits } from '../../prove/rewind/log.js';
import { replayScars } from '../../prove/rewind/replay.js';
import type { Replay, ReplayHit, ReplayWindow, ScarReplay } from '../../prove/rewind/types.js';
import type { Scar } from '../../scar/types.js';
import { groupBy } from '../../syntax/groups.js';
import { digestOf, type LearnCache } from './tables.js';

interface History {
  project: Project;
  config: Config;
  cache: LearnCache;
}

/** What one scar did in one commit: a letter for each opportunity, and then the hits. */
type Outcome = [letters: string, ...hits: ReplayHit[]];
/** By commit. */
type Outcomes = Record<string, Outcome>;
const LETTER = { fired: 'f', silent: 's', unknown: 'u' };
/** Reading fewer commits again costs less than storing the whole log anew. */
const LEAST_NEW_SHARE = 0.01;

/** As `readCommits`. */
export async function cachedCommits({ project, cache }: History, window: ReplayWindow): Promise<Commit[]> {
  const table = cache.table<Commit>('commits');
  // With the parents, because the edge of a shallow clone has none until it is deepened.
  const args = ['rev-list', '--parents', `--max-count=${window.commits ?? DEFAULT_COMMITS}`, 'HEAD', '--'];
  const listed = project.git && window.days === undefined ? tryGit(project, args) : undefined;
  const known = listed?.match(/.+/g)?.map((key) => table.get(key));
  const unread = known ? known.lastIndexOf(undefined) + 1 : window.commits;
  const commits: Commit[] = [];
  for await (const commit of readCommits(project, { ...window, commits: unread })) commits.push(commit);
  if (commits.length >= LEAST_NEW_SHARE * (known?.length ?? 0))
    for (const commit of commits) table.set([commit.id, ...commit.parents].join(' '), commit);
  return [...commits, ...((known?.slice(unread) ?? []) as Commit[])];
}

/** As `replayScars` on the commits of `log`. */
export async function cachedReplay(
  { project, config, cache }: History,
  scars: readonly Scar[],
  log: readonly Commit[],
): Promise<Pick<Replay, 'scars' | 'commits' | 'sessions' | 'problems'>> {
  const table = cache.table<Outcomes>('replays');
  const judged = log.filter(({ boundary, parents }) => !boundary && parents.length < 2);
  const jobs = scars.map((scar) => {
    const key = digestOf(JSON.stringify([scar.id, scar.version, scar.triggers, config]));
    const stored = table.get(key) ?? {};
    return { scar, key, outcomes: stored, unseen: judged.filter(({ id }) => !stored[id]) };
  });
  const problems: Replay['problems'] = [];
  const due = jobs.filter(({ unseen }) => unseen.length > 0);
  for (const group of groupBy(due, ({ unseen }) => unseen.map(({ id }) => id).join())) {
    const [{ unseen }] = group;
    const asked = group.map(({ scar }) => scar);
    const replay = await replayScars(project, config, asked, { only: 'commit', log: unseen });
    problems.push(...replay.problems);
    const isFinal = replay.problems.length === 0 && replay.skipped.missing === 0;
    for (const [index, job] of group.entries()) {
      const all = { ...job.outcomes, ...toOutcomes(replay.scars[index] as ScarReplay, unseen) };
      job.outcomes = Object.fromEntries(judged.map(({ id }) => [id, all[id] as Outcome]));
      if (isFinal && !mayChangeItsMind(job.scar)) table.set(job.key, job.outcomes);
    }
  }
  const replays = jobs.map(({ outcomes }) => fromOutcomes(outcomes, judged));
  return { scars: replays, commits: judged.length, sessions: 0, problems };
}

/** A script may answer otherwise the next time, and the default branch may have moved. */
function mayChangeItsMind(scar: Scar): boolean {
  return (
    scar.triggers.some(({ kind }) => kind === 'script') || conditionsOf(scar).some(({ kind }) => kind === 'in_base')
  );
}

function toOutcomes({ opportunities, unknownIn = [], hits }: ScarReplay, commits: readonly Commit[]): Outcomes {
  const outcomes: Outcomes = Object.fromEntries(commits.map(({ id }) => [id, ['']]));
  const of = (id: string): Outcome => outcomes[id] as Outcome;
  for (const { ref, fired } of opportunities) of(ref)[0] += fired ? LETTER.fired : LETTER.silent;
  for (const ref of unknownIn) of(ref)[0] += LETTER.unknown;
  for (const hit of hits) of(hit.ref).push(hit);
  return outcomes;
}

function fromOutcomes(outcomes: Outcomes, commits: readonly Commit[]): ScarReplay {
  const replay: ScarReplay = { opportunities: [], unknown: 0, hits: [] };
  for (const { id, time } of commits) {
    const [letters, ...hits] = outcomes[id] as Outcome;
    for (const letter of letters) {
      if (letter === LETTER.unknown) replay.unknown++;
      else replay.opportunities.push({ source: 'commit', ref: id, time, fired: letter === LETTER.fired });
    }
    for (const hit of hits) replay.hits.push(hit);
  }
  replay.hits.sort((a, b) => b.time - a.time);
  return replay;
}
