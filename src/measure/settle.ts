// Outcomes that the hook left open, as when a conversation was closed in the middle of a turn.

import { type Judgement, judge } from '../engine/judge.js';
import { triggerKindNamed } from '../engine/kinds.js';
import { identityOf } from '../engine/novelty.js';
import { statOf } from '../project/files.js';
import { type Outcome, recordOutcomes } from '../project/fire-log.js';
import { blobName, readBlobs } from '../project/git/objects.js';
import { tryGit } from '../project/git/run.js';
import type { Layer } from '../project/layers.js';
import type { Project } from '../project/project.js';
import { remembered } from '../project/worlds/search.js';
import { workingTree } from '../project/worlds/working-tree.js';
import type { Scar } from '../scar/types.js';
import { join } from '../syntax/paths.js';
import { findFires } from './log/index.js';
import type { Fire } from './log/read.js';

/** A turn that fired less long ago may still be going on. */
const QUIET_MS = 30 * 60_000;
/** The fires of one call are stamped within this time. */
const SAME_CALL_MS = 100;
/** One audit looks at so many open fires, the newest. */
const MOST_OPEN = 5000;

interface Settled {
  /** How many fires got an outcome. */
  settled: number;
  /** Those that still have neither an outcome nor a label, newest first. */
  open: Fire[];
}

/** Judges by the files as they are now, and by the fires that followed. What neither can show stays unknown. */
export function settleOpenFires(project: Project, layers: readonly Layer[]): Settled {
  const { fires } = findFires(project, (fire) => fire.outcome === 'unknown' && !fire.labelled_by, MOST_OPEN);
  const inFiles = layers.map((layer) => ({ layer, outcomeIn: fileJudge(layer) }));
  const outcomeOf = (fire: Fire): Outcome => {
    const { action, trigger, scar_id: id, folder } = fire;
    if (action === 'logged' || Date.now() - Date.parse(fire.timestamp) < QUIET_MS) return 'unknown';
    const holders = inFiles.filter(({ layer }) => layer.scars.some((scar) => scar.id === id));
    const home =
      holders.find(({ layer }) => layer.project.root === join(project.git?.top ?? project.root, folder ?? '.')) ??
      holders[0];
    const scar = home?.layer.scars.find((each) => each.id === id);
    // What came of a reminder shows only in the calls that followed it, which the hook alone has seen.
    if (scar?.once) return 'unknown';
    const { about } = triggerKindNamed(trigger) ?? {};
    if (about === 'content' && fire.path) {
      const isSame = scar && scar.level !== 'off' && scar.version === fire.scar_version;
      return isSame && home ? home.outcomeIn(fire, scar, fire.path) : 'unknown';
    }
    if (about === undefined || about === 'prompt' || about === 'reply' || !fire.tool_name) return 'unknown';
    // Once a call is denied, it has not run. One that has run cannot be taken back, so only a repeat says anything.
    if (action === 'blocked') return 'heeded';
    return action === 'injected' && fires.some((later) => isRepeatOf(fire, later)) ? 'ignored' : 'unknown';
  };
  const judged = fires.map((fire) => ({ ...fire, outcome: outcomeOf(fire) }));
  const known = judged.filter(({ outcome }) => outcome !== 'unknown');
  recordOutcomes(
    project,
    known.map(({ event_id, outcome }) => ({ settles: event_id, outcome })),
  );
  return { settled: known.length, open: judged.filter(({ outcome }) => outcome === 'unknown') };
}

function isRepeatOf(fire: Fire, later: Fire): boolean {
  if (later.session_id !== fire.session_id || later.scar_id !== fire.scar_id) return false;
  const gap = Date.parse(later.timestamp) - Date.parse(fire.timestamp);
  return gap > SAME_CALL_MS && gap < QUIET_MS;
}

/** Gives the outcome of a fire on a file's content. */
function fileJudge({ project, config }: Layer): (fire: Fire, scar: Scar, path: string) => Outcome {
  const world = workingTree(project, config);
  const isOnSomeBranch = remembered((path: string) => {
    const tips = tryGit(project, ['for-each-ref', '--format=%(objectname)', 'refs/heads'])?.match(/\w+/g) ?? [];
    return readBlobs(
      project,
      tips.map((tip) => blobName(tip, path)),
    ).some((text) => text !== null);
  });
  const judgements = new Map<string, Judgement>();
  /** Whether the mistake is in the file: the code that was added is there, or the code that was removed is not. */
  const stands = (
    { trigger, trigger_match: quote }: Fire,
    scar: Scar,
    path: string,
    text: string,
  ): boolean | undefined => {
    const start = identityOf(quote.split(/…|\[masked\]/)[0] ?? '');
    if (triggerKindNamed(trigger)?.side === 'before')
      return start === '' ? undefined : !identityOf(text).includes(start);
    const key = `${scar.id}\0${path}`;
    const judgement =
      judgements.get(key) ?? judge([scar], { kind: 'change', path, before: null, after: text, standing: true }, world);
    judgements.set(key, judgement);
    if (judgement.skipped.length + judgement.problems.length > 0) return undefined;
    return judgement.findings.some(({ code }) => identityOf(code).startsWith(start));
  };
  return (fire, scar, path) => {
    const text = world.read?.(path);
    const wasStopped = fire.action !== 'injected' && fire.tool_name !== null;
    const changedAt = statOf(join(project.root, path))?.ctimeMs ?? Number.POSITIVE_INFINITY;
    if (wasStopped && changedAt < Date.parse(fire.timestamp) - SAME_CALL_MS) return 'heeded';
    // A file that is gone may only be on another branch.
    if (text === undefined || (text === null && isOnSomeBranch(path))) return 'unknown';
    const isThere = stands(fire, scar, path, text ?? '');
    if (!isThere) return isThere === false ? 'heeded' : 'unknown';
    if (!wasStopped) return 'ignored';
    // What the user approved was not the agent's choice, and code that is there may be older than its denial.
    return fire.action === 'blocked' && triggerKindNamed(fire.trigger)?.side === 'before' ? 'evaded' : 'unknown';
  };
}
