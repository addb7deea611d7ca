import { describeProblem, distinctProblems, type Problem, ScarsError } from '../../errors.js';
import type { TranscriptHost } from '../../hosts/transcripts/types.js';
import { LIMITS } from '../../limits.js';
import { readText, realPath } from '../../project/files.js';
import { layerOf, loadLayers, mergeLayers, pathIn } from '../../project/layers.js';
import { openProject, type Project, type ProjectOptions } from '../../project/project.js';
import { requireScar } from '../../project/scar-files.js';
import { type Catalog, displayProblems } from '../../project/scars.js';
import { parseScar } from '../../scar/parse.js';
import { isNote, type Scar } from '../../scar/types.js';
import { dayOf } from '../../syntax/dates.js';
import { resolve } from '../../syntax/paths.js';
import { replayScars } from './replay.js';
import type { Replay, ReplayHit, ReplayWindow, ScarReplay, Skips } from './types.js';
import { checkWindow } from './window.js';

export interface RewindOptions extends ProjectOptions, ReplayWindow {
  /** Ids, or the paths of draft scar files. Default: every check that is not off. */
  scars?: readonly string[];
}

export interface RewindHit {
  source: 'commit' | 'transcript';
  /** The commit's id, shortened, or the session's. */
  ref: string;
  /** `YYYY-MM-DD`, in UTC. */
  date: string;
  path: string | null;
  line: number | null;
  code: string;
  /** Its whole line, where that says more. */
  context?: string;
  host?: TranscriptHost;
}

export interface Rewound {
  /** The actions that it covers and that could be judged. */
  opportunities: number;
  /** Those of them at which it fires. One may hold several hits. */
  fired: number;
  /** The actions that it covers and for which a fact was not recorded. */
  unknown: number;
  /** Latest first. */
  hits: RewindHit[];
}

export interface RewindResult {
  scars: (Rewound & { id: string; title: string })[];
  commits: number;
  sessions: number;
  skipped: Skips;
  problems: Problem[];
}

const SHORT_ID = 10;

/** What scars would have caught in past commits and transcripts. Nothing is written to the fire log. */
export async function rewind(options: RewindOptions = {}): Promise<RewindResult> {
  checkWindow(options);
  const project = openProject(options);
  const layers = await loadLayers(project);
  const catalog = mergeLayers(layers);
  const named = options.scars?.map((name) => checkNamed(project, catalog, name)) ?? [];
  const scars = named.length > 0 ? named : catalog.scars.filter((scar) => !isNote(scar) && scar.level !== 'off');
  const { commits, days, all } = options;
  const replayed = new Map<Scar, ScarReplay[]>();
  const replays: Replay[] = [];
  for (const layer of layers) {
    const own = scars.filter((scar) => layerOf(layers, scar) === layer);
    if (own.length === 0 && layer !== layers[0]) continue;
    const replay = await replayScars(layer.project, layer.config, own, { commits, days, all });
    const local = (hit: ReplayHit): ReplayHit => ({
      ...hit,
      path: hit.path && pathIn(project, layer.project, hit.path),
    });
    for (const [index, each] of replay.scars.entries())
      replayed.set(own[index] as Scar, [{ ...each, hits: each.hits.map(local) }]);
    replays.push(replay);
  }
  const widest = replays.reduce((a, b) => (b.commits + b.sessions > a.commits + a.sessions ? b : a));
  const problems = [...(named.length > 0 ? [] : catalog.problems), ...replays.flatMap((replay) => replay.problems)];
  return {
    ...widest,
    commits: Math.max(...replays.map((replay) => replay.commits)),
    sessions: Math.max(...replays.map((replay) => replay.sessions)),
    scars: scars.map((scar) => ({ id: scar.id, title: scar.title, ...summarize(replayed.get(scar) ?? []) })),
    problems: displayProblems(project, distinctProblems(problems)),
  };
}

/** One scar's replays, as they are reported. */
export function summarize(replays: readonly ScarReplay[]): Rewound {
  const opportunities = replays.flatMap((replay) => replay.opportunities);
  return {
    opportunities: opportunities.length,
    fired: opportunities.filter(({ fired }) => fired).length,
    unknown: replays.reduce((sum, { unknown }) => sum + unknown, 0),
    hits: replays
      .flatMap(({ hits }) => hits)
      .sort((a, b) => b.time - a.time)
      .map(toRewindHit),
  };
}

function toRewindHit({ source, ref, time, path, line, code, context, host }: ReplayHit): RewindHit {
  const shown = source === 'commit' ? ref.slice(0, SHORT_ID) : ref;
  const place = { path: path ?? null, line: line ?? null, code, ...(context && { context }) };
  return { source, ref: shown, date: dayOf(time), ...place, ...(host && { host }) };
}

function checkNamed(project: Project, catalog: Catalog, name: string): Scar {
  const scar = readDraft(project, name) ?? requireScar(project, catalog, name);
  if (isNote(scar))
    throw new ScarsError(`"${scar.id}" is a note, so there is nothing to replay.`, 'Give it a `match` first.');
  return scar;
}

function readDraft(project: Project, name: string): Scar | undefined {
  const isPath = /[/\\]/.test(name);
  if (!isPath && !/\.md$/i.test(name)) return undefined;
  const file = realPath(resolve(project.cwd, name));
  const text = readText(file, LIMITS.scarBytes);
  if (text === null && !isPath) return undefined;
  if (typeof text !== 'string')
    throw new ScarsError(`${name} does not exist or is not text.`, 'Name a scar or its file.');
  const { scar, problems } = parseScar(text, file);
  if (scar) return scar;
  throw new ScarsError(
    `${name} is not a valid scar.`,
    displayProblems(project, problems).map(describeProblem).join('\n'),
  );
}
