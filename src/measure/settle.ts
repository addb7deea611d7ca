// Outcomes that the hook left open, as when a conversation was closed in the middle of a turn.

import { judge } from '../engine/judge.js';
import { triggerKindNamed } from '../engine/kinds.js';
import { identityOf } from '../engine/novelty.js';
import { type Outcome, recordOutcomes } from '../project/fire-log.js';
import type { Project } from '../project/project.js';
import type { Catalog } from '../project/scars.js';
import { remembered } from '../project/worlds/search.js';
import { workingTree } from '../project/worlds/working-tree.js';
import { findFires } from './log/index.js';
import type { Fire } from './log/read.js';

/** A turn that fired less long ago may still be going on. */
const QUIET_MS = 30 * 60_000;
/** One audit looks at so many open fires, the newest. */
const MOST_OPEN = 5000;

interface Settled {
  /** How many fires got an outcome. */
  settled: number;
  /** Those that still have neither an outcome nor a label, newest first. */
  open: Fire[];
}

/** Judges by the files as they are now. What they cannot show stays unknown. */
export function settleOpenFires(project: Project, { scars, config }: Catalog): Settled {
  const world = workingTree(project, config);
  const standing = remembered((id: string, path: string): string[] | undefined => {
    const after = world.read?.(path);
    const scar = scars.filter((each) => each.id === id && each.level !== 'off');
    // A file that is gone may only be on another branch.
    if (typeof after !== 'string' || scar.length === 0) return undefined;
    const { findings, skipped, problems } = judge(
      scar,
      { kind: 'change', path, before: null, after, standing: true },
      world,
    );
    return skipped.length + problems.length > 0 ? undefined : findings.map(({ code }) => identityOf(code));
  });
  const outcomeOf = (fire: Fire): Outcome => {
    const { action, trigger, path, scar_id: id, trigger_match: quote } = fire;
    if (action === 'logged' || action === 'asked' || Date.now() - Date.parse(fire.timestamp) < QUIET_MS)
      return 'unknown';
    // What came of a reminder shows only in the calls that followed it, which the hook alone has seen.
    if (scars.some((scar) => scar.id === id && scar.once)) return 'unknown';
    const { about, side } = triggerKindNamed(trigger) ?? {};
    // Once a call is denied, it has not run.
    if (about === 'call' || about === 'file') return action === 'blocked' && fire.tool_name ? 'heeded' : 'unknown';
    if (side !== 'after' || !path) return 'unknown';
    const codes = scars.some((scar) => scar.id === id && scar.version === fire.scar_version)
      ? standing(id, path)
      : undefined;
    if (!codes) return 'unknown';
    const start = identityOf(quote.split(/…|\[masked\]/)[0] ?? '');
    if (!codes.some((code) => code.startsWith(start))) return 'heeded';
    // After a denial, the same code in the file may just as well be older than the fire.
    return action === 'injected' ? 'ignored' : 'unknown';
  };
  const { fires } = findFires(project, (fire) => fire.outcome === 'unknown' && !fire.labelled_by, MOST_OPEN);
  const judged = fires.map((fire) => ({ ...fire, outcome: outcomeOf(fire) }));
  const known = judged.filter(({ outcome }) => outcome !== 'unknown');
  recordOutcomes(
    project,
    known.map(({ event_id, outcome }) => ({ settles: event_id, outcome })),
  );
  return { settled: known.length, open: judged.filter(({ outcome }) => outcome === 'unknown') };
}
