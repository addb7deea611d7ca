// A plan as the user sees it.
import { structuredPatch } from 'diff';
import type { Config } from '../../project/config.js';
import { withLocalLevel } from '../../project/packs.js';
import type { Project } from '../../project/project.js';
import { displayPath } from '../../project/scars.js';
import { parseScar } from '../../scar/parse.js';
import type { Level } from '../../scar/types.js';
import { weakening } from '../../scar/weakening.js';
import { isScarPath } from './contents.js';
import type { PackPlan, PlannedFile } from './plan.js';
import type { PackProof } from './proof.js';

export interface PackFileChange {
  file: string;
  change: 'added' | 'changed' | 'removed' | 'kept';
  /** Why it is kept, or how the change weakens the scar. */
  why?: string;
  /** For a scar. The level is the one that would hold here. */
  id?: string;
  title?: string;
  level?: Level;
  /** For a scar that is added or changed. */
  proof?: PackProof;
  /** From the file here to the pack's, where both exist. */
  diff?: string[];
}

export interface PackChange {
  name: string;
  source: string;
  /** Null for a pack that is new here. */
  from: string | null;
  version: string;
  files: PackFileChange[];
  /** The source's links, and its Markdown files that are no scars. */
  skipped: string[];
  /** For a pack that is pinned to a tag: later ones, latest first. */
  newer_tags: string[];
}

export function describePlan(
  project: Project,
  config: Config,
  plan: PackPlan,
  proofs: ReadonlyMap<string, PackProof>,
): PackChange {
  const { name, record, known, skipped, newerTags } = plan;
  const files = plan.files.map((planned) => ({
    ...describeFile(project, config, planned),
    proof: proofs.get(planned.file),
  }));
  return {
    name,
    source: record.source,
    from: known?.version ?? null,
    version: record.version,
    files,
    skipped,
    newer_tags: newerTags,
  };
}

function describeFile(
  project: Project,
  { levels }: Config,
  { path, file, local, offered, kept }: PlannedFile,
): PackFileChange {
  const [before, after] = [local, offered].map((text) => {
    const scar = text !== null && isScarPath(path) ? parseScar(text, file).scar : undefined;
    return scar && withLocalLevel(project, scar, levels);
  });
  const scar = kept ? (before ?? after) : (after ?? before);
  const weaker = before && after && weakening(before, after);
  return {
    file: displayPath(project, file),
    change: kept ? 'kept' : local === null ? 'added' : offered === null ? 'removed' : 'changed',
    why: kept ?? (weaker && `it ${weaker}`),
    ...(scar && { id: scar.id, title: scar.title, level: scar.level }),
    diff:
      local === null || offered === null
        ? undefined
        : structuredPatch('', '', local, offered, '', '', { context: 0 }).hunks.flatMap(({ lines }) => lines),
  };
}
