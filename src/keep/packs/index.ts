// Packs: scars that several projects share. They are copied in, so a plain clone is guarded and the hook needs no network.
import { distinctProblems, type Problem, ScarsError } from '../../errors.js';
import { openProject, type Project, type ProjectOptions } from '../../project/project.js';
import { displayProblems, loadScars } from '../../project/scars.js';
import { withLock } from '../../project/user-files.js';
import { describePlan, type PackChange } from './changes.js';
import { type PackPlan, planPacks, type WantedPack } from './plan.js';
import { provePacks } from './proof.js';
import { packNames, requirePackName, requireRecord } from './record.js';
import { isSameSource, nameOf, PACK_NAME, parseSource } from './source.js';
import { erasePack, type RemovedPack, writePack } from './write.js';

export interface PackOptions extends ProjectOptions {
  /** Asked once, with all that would change. Without it, nothing is written. */
  approve?: (preview: PacksResult) => boolean | Promise<boolean>;
}

export interface AddPacksOptions extends PackOptions {
  /** Folders, `git+URL[#REF[:FOLDER]]`, or installed packages. */
  sources: readonly string[];
  /** For one source, in place of the last part of its address. */
  name?: string;
}

export interface UpdatePacksOptions extends PackOptions {
  /** Default: every pack. */
  names?: readonly string[];
  /** For one pack from git: the branch, tag or commit to follow from now on. */
  to?: string;
  /** Take the pack's own text of files that were edited or deleted here. The edited ones are set aside. */
  reset?: boolean;
}

export interface PacksResult {
  packs: PackChange[];
  /** `current`: there is nothing to take. `offered`: there is, and it was not approved. */
  status: 'current' | 'offered' | 'applied';
  /** Where edited files now lie. */
  set_aside: string[];
  /** How much history the replays covered. */
  commits: number;
  sessions: number;
  problems: Problem[];
}

const LOCK = 'the packs';

/** Proves the packs' scars here, and copies them in. A source that is here already is updated. */
export async function addPacks(options: AddPacksOptions): Promise<PacksResult> {
  const project = openProject(options);
  if (options.name !== undefined && !PACK_NAME.test(options.name))
    throw new ScarsError(`"${options.name}" cannot be a pack's name.`, 'Use letters, digits and dashes.');
  const wanted: WantedPack[] = [];
  for (const typed of new Set(options.sources)) {
    const source = parseSource(project, typed, project.cwd);
    const name = options.name?.toLowerCase() ?? nameOf(project, source);
    const present = packNames(project).includes(name) ? installed(project, name) : undefined;
    if (wanted.some((other) => other.name === name) || (present && !isSameSource(project, present.source, source))) {
      throw new ScarsError(
        `Another source has given a pack the name ${name}, so nothing has changed.`,
        `Add this one alone with --name, or first run \`scars remove ${name}\`.`,
      );
    }
    wanted.push({ name, source, known: present?.known });
  }
  return offer(project, planPacks(project, wanted), options);
}

/** Fetches each pack again from its source, and proves what differs. Levels and local edits stay. */
export async function updatePacks(options: UpdatePacksOptions = {}): Promise<PacksResult> {
  const project = openProject(options);
  const names = options.names?.length
    ? options.names.map((name) => requirePackName(project, name))
    : packNames(project);
  const wanted = [...new Set(names)].map((name) => installed(project, name));
  if (options.to !== undefined) {
    const [only, ...others] = wanted;
    if (only?.source.kind !== 'git' || others.length > 0)
      throw new ScarsError('--to needs one pack that came from git.', 'Name it.');
    only.source.ref = options.to;
  }
  return offer(project, planPacks(project, wanted, options.reset), options);
}

/** Takes packs out of the project, with their entries under `levels`. */
export async function removePacks(
  options: ProjectOptions & { names: readonly string[] },
): Promise<{ removed: RemovedPack[] }> {
  const project = openProject(options);
  const names = new Set(options.names.map((name) => requirePackName(project, name)));
  const records = [...names].map((name) => ({ name, record: requireRecord(project, name) }));
  return withLock(project, LOCK, () => ({
    removed: records.map(({ name, record }) => erasePack(project, name, record)),
  }));
}

function installed(project: Project, name: string): WantedPack {
  const known = requireRecord(project, name);
  return { name, source: parseSource(project, known.source, project.root), known };
}

async function offer(project: Project, plans: readonly PackPlan[], { approve }: PackOptions): Promise<PacksResult> {
  const { config } = await loadScars(project);
  const { proofs, commits, sessions, problems } = await provePacks(project, config, plans);
  const due = plans.filter(
    ({ files, record, known }) => files.some(({ kept }) => !kept) || JSON.stringify(record) !== JSON.stringify(known),
  );
  const preview: PacksResult = {
    packs: plans.map((plan) => describePlan(project, config, plan, proofs)),
    status: due.length > 0 ? 'offered' : 'current',
    set_aside: [],
    commits,
    sessions,
    problems: displayProblems(project, distinctProblems(problems)),
  };
  if (due.length === 0 || !(await approve?.(preview))) return preview;
  const aside = await withLock(project, LOCK, () => due.flatMap((plan) => writePack(project, plan)));
  return { ...preview, status: 'applied', set_aside: aside };
}
