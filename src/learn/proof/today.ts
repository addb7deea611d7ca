// What drafts match in the project's files as they are now, and what they pass over.
import { wantedBy } from '../../enforce/check/judge-changes.js';
import { coversPath, isScarData } from '../../engine/coverage.js';
import { judgesFiles } from '../../engine/kinds.js';
import type { Problem } from '../../errors.js';
import type { Config } from '../../project/config.js';
import type { Project } from '../../project/project.js';
import { listProjectFiles } from '../../project/tree.js';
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
import type { FileSighting, TriedDrafts } from './files.js';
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
  const asked = { config, scars, samples };
  // An author comes back with other drafts, and `learn` with other files.
  if (!cache || !isAuthoring) return searchToday(project, asked, paths, cache);
  return cachedToday(project, cache, asked, paths, (due) => searchToday(project, { ...asked, scars: due }, paths));
}

async function searchToday(
  project: Project,
  asked: TriedDrafts,
  files: readonly string[],
  cache?: LearnCache,
): Promise<TriedToday> {
  const { scars, samples } = asked;
  const paths = files.filter(wantedBy(scars.filter(judgesFiles)));
  const { sightings, problems } = await cachedSightings(project, cache, asked, paths);
  const byDraft = scars.map((): FileSighting[] => []);
  for (const sighting of sightings) byDraft[sighting.draft]?.push(sighting);
  const each = scars.map((scar, index): Today => {
    const own = byDraft[index] ?? [];
    const covered = judgesFiles(scar) ? paths.filter((path) => coversPath(scar, path)).length : null;
    const today = { ...countMatches(own, samples), covered };
    return { today, near: bestNear(own, samples), isEverywhere: isEverywhere(scar, own) };
  });
  return { each, problems };
}

function total(files: readonly FileSighting[], key: 'matches' | 'lines' | 'matchedLines' = 'matches'): number {
  return files.reduce((sum, file) => sum + file[key], 0);
}

/** In nearly every file; or, for a draft that names nothing, in most files and on most lines. */
function isEverywhere(scar: Scar, sightings: readonly FileSighting[]): boolean {
  const files = sightings.filter(({ lines }) => lines > 0);
  const [hit, lines] = [files.filter(({ matches }) => matches > 0).length, total(files, 'lines')];
  if (hit >= ENOUGH && hit >= NEARLY_ALL * files.length) return true;
  const isMost = lines >= ENOUGH && 2 * hit > files.length && 2 * total(files, 'matchedLines') > lines;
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
  const places = sightings.flatMap(({ path, near }) =>
    near.flatMap((each, index) =>
      each.rank === top ? { ...each, path, order: index + (isSample(path) ? most : 0) } : [],
    ),
  );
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
