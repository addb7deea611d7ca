// What drafts match in the project's files as they are now, and what they pass over.
import { coversPath, isScarData } from '../../engine/coverage.js';
import { judgesFiles } from '../../engine/kinds.js';
import type { Problem } from '../../errors.js';
import type { Config } from '../../project/config.js';
import type { Project } from '../../project/project.js';
import { listProjectFiles } from '../../project/tree.js';
import { remembered } from '../../project/worlds/search.js';
import type { Scar } from '../../scar/types.js';
import { groupBy } from '../../syntax/groups.js';
import { dirname } from '../../syntax/paths.js';
import { safeLine } from '../../syntax/secrets.js';
import { isVendored } from '../../syntax/vendored.js';
import { cachedSightings } from '../cache/files.js';
import type { LearnCache } from '../cache/tables.js';
import { cachedToday } from '../cache/today.js';
import type { Instance } from '../draft.js';
import { isTestFile } from '../fixes/fix.js';
import type { LearnContext } from '../learner.js';
import type { FileSighting, TriedDrafts, TriedFile } from './files.js';
import { soughtBy } from './near.js';

export interface TodaysMatches {
  matches: number;
  /** How many files hold them. */
  files: number;
  /** How many files lie within the draft's paths and language. Null when it judges no files. */
  covered: number | null;
  /** Most matches first. */
  folders: { folder: string; matches: number }[];
  /** How many of the matches are in tests, fixtures or examples. */
  in_tests: number;
  /** From as many files as there are. */
  samples: Instance[];
}

export interface Today {
  today: TodaysMatches;
  near: Instance[];
  /** It matches nearly everything that it covers. */
  isEverywhere?: boolean;
}

export type TriedToday = { each: Today[]; problems: Problem[] };

const SAMPLES = 12;
/** A share of fewer files or lines than this says little. */
const ENOUGH = 20;
const NEARLY_ALL = 0.9;
const FOLDERS = 8;
const FOLDER_DEPTH = 2;
const CODE_CHARS = 160;
const SAMPLE_FOLDER = /(?:^|\/)(?:_*fixtures?_*|testdata|testing|bench(?:es|marks?)?|examples?|samples?|demos?)\//i;

/** One pass over the working tree serves all the drafts. */
export async function tryOnToday(
  project: Project,
  config: Config,
  drafts: readonly Scar[],
  samples = SAMPLES,
  { cache, isAuthoring }: Partial<Pick<LearnContext, 'cache' | 'isAuthoring'>> = {},
): Promise<TriedToday> {
  const scars = drafts.map((draft): Scar => ({ ...draft, level: 'warn', once: undefined }));
  const files = scars.some(judgesFiles) ? listProjectFiles(project) : [];
  const paths = files.filter((path) => !isVendored(path) && !isScarData(path));
  const inScope = remembered((scope: Pick<Scar, 'paths' | 'languages'>) =>
    paths.filter((path) => coversPath(scope, path)),
  );
  const coveredBy = (scar: Scar): string[] => inScope({ paths: scar.paths, languages: scar.languages });
  const search = (due: Scar[], kept?: LearnCache): Promise<TriedToday> =>
    searchToday(project, { config, scars: due, samples }, { paths, coveredBy }, kept);
  // An author comes back with other drafts, and `learn` with other files.
  return cache && isAuthoring
    ? cachedToday(project, cache, { config, scars, samples }, coveredBy, search)
    : search(scars, cache);
}

async function searchToday(
  project: Project,
  asked: TriedDrafts,
  { paths: all, coveredBy }: { paths: readonly string[]; coveredBy(scar: Scar): string[] },
  cache?: LearnCache,
): Promise<TriedToday> {
  const { scars, samples } = asked;
  const wanted = new Set([...new Set(scars.filter(judgesFiles).map(coveredBy))].flat());
  const paths = all.filter((path) => wanted.has(path));
  const { files: tried, problems } = await cachedSightings(project, cache, asked, paths);
  const byDraft = scars.map((): FileSighting[] => []);
  for (const { sightings } of tried) for (const sighting of sightings) byDraft[sighting.draft]?.push(sighting);
  const each = scars.map((scar, index): Today => {
    const own = byDraft[index] ?? [];
    const covered = judgesFiles(scar) ? coveredBy(scar).length : null;
    const today = { ...countMatches(own, samples), covered };
    const judged = tried.filter(({ drafts, lines }) => lines > 0 && drafts.includes(index));
    return { today, near: bestNear(own, samples), isEverywhere: isEverywhere(scar, own, judged) };
  });
  return { each, problems };
}

function total(files: readonly FileSighting[], key: 'matches' | 'matchedLines' = 'matches'): number {
  return files.reduce((sum, file) => sum + file[key], 0);
}

/** In nearly every file; or, for a draft that names nothing, in most files and on most lines. */
function isEverywhere(scar: Scar, sightings: readonly FileSighting[], files: readonly TriedFile[]): boolean {
  const hit = sightings.filter(({ matches }) => matches > 0).length;
  const lines = files.reduce((sum, file) => sum + file.lines, 0);
  if (hit >= ENOUGH && hit >= NEARLY_ALL * files.length) return true;
  const isMost = lines >= ENOUGH && 2 * hit > files.length && 2 * total(sightings, 'matchedLines') > lines;
  return isMost && soughtBy(scar).length === 0;
}

function countMatches(sightings: readonly FileSighting[], most: number): Omit<TodaysMatches, 'covered'> {
  const files = sightings.filter(({ matches }) => matches > 0);
  const folderOf = ({ path }: FileSighting): string => dirname(path).split('/', FOLDER_DEPTH).join('/');
  const places = files.flatMap(({ samples }) => (files.length >= most ? samples.slice(0, 1) : samples));
  return {
    matches: total(files),
    files: files.length,
    folders: groupBy(files, folderOf)
      .map((group) => ({ folder: folderOf(group[0]), matches: total(group) }))
      .sort((a, b) => b.matches - a.matches)
      .slice(0, FOLDERS),
    in_tests: total(files.filter(({ path }) => isSample(path))),
    samples: spread(places, most),
  };
}

function isSample(path: string): boolean {
  return isTestFile(path) || SAMPLE_FOLDER.test(path);
}

/** Only the lines of the highest rank, each text once. The product's own come first, and one of each file before a second. */
function bestNear(sightings: readonly FileSighting[], most: number): Instance[] {
  const top = sightings.reduce((best, { near }) => Math.max(best, near[0]?.rank ?? 0), 0);
  const places: (Instance & { order: number })[] = [];
  for (const { path, near } of sightings) {
    const first = near[0]?.rank === top && isSample(path) ? most : 0;
    for (const [index, { line, code, rank }] of near.entries())
      if (rank === top) places.push({ path, line, code, order: first + index });
  }
  const distinct = groupBy(
    places.sort((a, b) => a.order - b.order),
    ({ code }) => code.trim(),
  ).map(([first]) => first);
  const best = groupBy(distinct, ({ order }) => order).flatMap((peers) => spread(peers, most));
  return best.slice(0, most);
}

/** An even sample, so that one folder does not stand for all. */
function spread(places: readonly Instance[], most: number): Instance[] {
  const step = Math.max(1, places.length / most);
  return Array.from({ length: Math.min(most, places.length) }, (_, index) => places[Math.floor(index * step)])
    .filter((place) => place !== undefined)
    .map(({ path, line, code }) => ({ path, line, code: safeLine(code, CODE_CHARS) }));
}
