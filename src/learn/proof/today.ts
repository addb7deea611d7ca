// What drafts match in the project's files as they are now, and what they pass over.
import { judgeChanges } from '../../enforce/check/judge-changes.js';
import type { ReportedFinding } from '../../enforce/check/result.js';
import { type ChangeSource, standingFiles } from '../../enforce/check/select.js';
import { coversPath, isScarData } from '../../engine/coverage.js';
import { judgesFiles } from '../../engine/kinds.js';
import type { Problem } from '../../errors.js';
import type { Config } from '../../project/config.js';
import type { Project } from '../../project/project.js';
import { listProjectFiles } from '../../project/tree.js';
import type { Scar } from '../../scar/types.js';
import { groupBy, largestFirst } from '../../syntax/groups.js';
import { dirname } from '../../syntax/paths.js';
import { safeLine } from '../../syntax/secrets.js';
import { isVendored } from '../../syntax/vendored.js';
import type { Instance } from '../draft.js';
import { isTestFile } from '../fixes/fix.js';
import { NearPlaces } from './near.js';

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

const SAMPLES = 12;
const FOLDERS = 8;
const FOLDER_DEPTH = 2;
const CODE_CHARS = 160;
const SAMPLE_FOLDER = /(?:^|\/)(?:_*fixtures?_*|testdata|examples?|samples?|demos?)\//i;

/** One pass over the working tree serves all the drafts. */
export async function tryOnToday(
  project: Project,
  config: Config,
  drafts: readonly Scar[],
  samples = SAMPLES,
): Promise<{ each: { today: TodaysMatches; near: Instance[] }[]; problems: Problem[] }> {
  // Findings name their scar by id, and two drafts may share one.
  const scars = drafts.map((draft, index): Scar => ({ ...draft, id: `${index}`, level: 'warn', once: undefined }));
  const files = scars.some(judgesFiles) ? listProjectFiles(project) : [];
  const paths = files.filter((path) => !isVendored(path) && !isScarData(path));
  const nears = scars.map((scar) => new NearPlaces(scar));
  const standing = standingFiles(project, config, paths);
  const watched: ChangeSource = {
    ...standing,
    *changes(wanted, problems) {
      for (const change of standing.changes(wanted, problems)) {
        for (const near of nears) near.look(change.path, change.after ?? '');
        yield change;
      }
    },
  };
  const { findings, problems } = await judgeChanges(scars, watched);
  const each = scars.map((scar, index) => {
    const own = findings.filter((finding) => finding.scar === scar.id);
    const covered = judgesFiles(scar) ? paths.filter((path) => coversPath(scar, path)).length : null;
    return {
      today: { ...countMatches(own, samples), covered },
      near: spread(nears[index]?.beyond(own) ?? [], samples),
    };
  });
  return { each, problems };
}

function countMatches(findings: readonly ReportedFinding[], samples: number): Omit<TodaysMatches, 'covered'> {
  const places = findings.map(({ path, line, code, context }) => ({
    path: path ?? '',
    line: line ?? 1,
    code: context ?? code,
  }));
  const folderOf = ({ path }: Instance): string => dirname(path).split('/', FOLDER_DEPTH).join('/');
  return {
    matches: places.length,
    files: new Set(places.map(({ path }) => path)).size,
    folders: largestFirst(groupBy(places, folderOf))
      .slice(0, FOLDERS)
      .map((group) => ({ folder: folderOf(group[0]), matches: group.length })),
    in_tests: places.filter(({ path }) => isTestFile(path) || SAMPLE_FOLDER.test(path)).length,
    samples: spread(places, samples),
  };
}

/** An even sample, so that one file or folder does not stand for all. */
function spread(places: readonly Instance[], most: number): Instance[] {
  const firsts = groupBy(places, ({ path }) => path).map(([first]) => first);
  const pool = firsts.length >= most ? firsts : places;
  const step = Math.max(1, pool.length / most);
  return Array.from({ length: Math.min(most, pool.length) }, (_, index) => pool[Math.floor(index * step)])
    .filter((place) => place !== undefined)
    .map(({ path, line, code }) => ({ path, line, code: safeLine(code, CODE_CHARS) }));
}
