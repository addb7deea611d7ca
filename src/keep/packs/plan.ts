// What taking a version of a pack would change. Each file is compared three ways: as the record has it, as it is here,
// and as the source has it. Nothing is written.
import { type Problem, ScarsError } from '../../errors.js';
import { LIMITS } from '../../limits.js';
import { assertInside, readInside } from '../../project/links.js';
import { packFolder, packOf } from '../../project/packs.js';
import type { Project } from '../../project/project.js';
import { displayPath } from '../../project/scars.js';
import { listSources } from '../../project/sources.js';
import { idOf } from '../../scar/parse.js';
import { groupBy } from '../../syntax/groups.js';
import { join } from '../../syntax/paths.js';
import { isScarPath, type PackContents, readContents, refuseFaults } from './contents.js';
import { withGitTree } from './git-tree.js';
import { digestOf, type PackRecord } from './record.js';
import { describeSource, folderOf, type PackSource } from './source.js';
import { folderTree, type SourceTree } from './tree.js';

export interface WantedPack {
  name: string;
  source: PackSource;
  /** Undefined for a pack that is new here. */
  known: PackRecord | undefined;
}

export interface PlannedFile {
  /** Within the pack. */
  path: string;
  file: string;
  /** Null for a file that is not there. */
  local: string | null;
  offered: string | null;
  isEdited: boolean;
  /** Why the offered text is not taken. */
  kept?: string;
}

export interface PackPlan extends WantedPack {
  record: PackRecord;
  /** Only those that differ. */
  files: PlannedFile[];
  skipped: string[];
  newerTags: string[];
}

const SHORT_ID_CHARS = 7;

/** With `reset`, local edits give way. It throws a `ScarsError` when any of the packs cannot be taken. */
export function planPacks(project: Project, wanted: readonly WantedPack[], reset = false): PackPlan[] {
  const existing = listSources(project).sources.flatMap(({ kind, origin, file }) =>
    kind === 'scar' && origin === 'project' ? file : [],
  );
  const plans = wanted.map((pack) => planPack(project, pack, reset));
  const taken = plans.flatMap(({ files }) => files.filter(({ kept, path }) => !kept && isScarPath(path)));
  const staying = existing.filter((file) => !taken.some((each) => each.file === file && each.offered === null));
  for (const plan of plans) staying.push(...settleIds(project, plan, staying));
  if (staying.length > LIMITS.scars)
    throw new ScarsError(
      `The project would have more scars than the limit of ${LIMITS.scars}, so nothing has changed.`,
    );
  return plans;
}

function planPack(project: Project, pack: WantedPack, reset: boolean): PackPlan {
  const { name, source, known } = pack;
  const read = (tree: SourceTree): PackContents & Pick<SourceTree, 'commit' | 'newerTags'> => ({
    ...readContents(tree, name),
    commit: tree.commit,
    newerTags: tree.newerTags,
  });
  const {
    texts,
    version,
    skipped,
    commit,
    newerTags = [],
  } = source.kind === 'git' ? withGitTree(project.env, source, read) : read(folderTree(folderOf(project, source)));
  const digests = new Map([...texts].map(([path, text]) => [path, digestOf(text)]));
  const recorded = new Map(Object.entries(known?.files ?? {}));
  const files = [...new Set([...texts.keys(), ...recorded.keys()])].sort().flatMap((path): PlannedFile[] => {
    const file = join(packFolder(project, name), path);
    assertInside(project, file);
    const [local, offered] = [readInside(project, file), texts.get(path) ?? null];
    if (local === undefined) throw new ScarsError(`${displayPath(project, file)} is not a text file.`, 'Move it away.');
    const isEdited = (local === null ? undefined : digestOf(local)) !== recorded.get(path);
    if (local === offered || (digests.get(path) === recorded.get(path) && !reset)) return [];
    const kept = isEdited && !reset ? `it was ${local === null ? 'deleted' : 'edited'} here` : undefined;
    return [{ path, file, local, offered, isEdited, kept }];
  });
  // A file that is held back keeps its old digest, so that each later update offers it again.
  for (const { path } of files.filter(({ kept, offered }) => kept && offered !== null)) {
    const old = recorded.get(path);
    if (old) digests.set(path, old);
    else digests.delete(path);
  }
  const pin = source.kind === 'git' && source.ref && !commit?.startsWith(source.ref) ? `${source.ref} at ` : '';
  const shortId = (commit ?? digestOf(JSON.stringify([...texts]))).slice(0, SHORT_ID_CHARS);
  const record = {
    ...known,
    source: describeSource(source),
    version: commit ? `${pin}${shortId}` : (version ?? shortId),
    commit,
    files: Object.fromEntries(digests),
  };
  return { ...pack, record, files, skipped, newerTags };
}

/** An id names one scar. The project's own stays, and two packs may not share one. Returns the files that are new. */
function settleIds(project: Project, plan: PackPlan, staying: readonly string[]): string[] {
  const keyOf = (file: string): string => idOf(file).toLowerCase();
  const owners = new Map(staying.map((file) => [keyOf(file), file]));
  const fresh = plan.files.filter(({ path, local, kept }) => local === null && !kept && isScarPath(path));
  const faults: Problem[] = groupBy(Object.keys(plan.record.files).filter(isScarPath), keyOf).flatMap(
    ([first, second]) => (second ? { file: second, message: `${first} has the same id. Rename one.` } : []),
  );
  for (const planned of fresh) {
    const twin = owners.get(keyOf(planned.file));
    if (twin === undefined) continue;
    const other = packOf(project, twin);
    if (other !== undefined && other !== plan.name) {
      const message = `The pack ${other} has a scar "${idOf(twin)}" too. Rename it in one source, or run \`scars remove ${other}\`.`;
      faults.push({ file: planned.path, message });
    }
    planned.kept = `${displayPath(project, twin)} has its id`;
    delete plan.record.files[planned.path];
  }
  refuseFaults(plan.name, faults);
  return fresh.flatMap(({ file, kept }) => (kept ? [] : file));
}
