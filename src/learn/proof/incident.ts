// Tries a draft on what really happened: it must fire on the mistake, and stay silent on the fix.
import { coversPath } from '../../engine/coverage.js';
import type { FileText } from '../../engine/events.js';
import { combine, type Finding, judge } from '../../engine/judge.js';
import { cancel } from '../../engine/novelty.js';
import type { World } from '../../engine/world.js';
import type { Entry, Transcript } from '../../hosts/transcripts/types.js';
import type { Config } from '../../project/config.js';
import type { Project } from '../../project/project.js';
import { revisionWorld } from '../../project/worlds/revision.js';
import { workingTree } from '../../project/worlds/working-tree.js';
import { Ledger } from '../../prove/rewind/ledger.js';
import { sessionOpener } from '../../prove/rewind/transcripts.js';
import type { Scar } from '../../scar/types.js';
import { MASK, safeLine } from '../../syntax/secrets.js';

/** A mistake that was really made, and what mended it. Plain JSON. */
export type Incident = (FixedCode | CorrectedAgent) & { lesson?: string };

export interface FixedCode {
  kind: 'fix';
  files: { path: string; before: FileText; after: FileText }[];
  /** The commit that made the fix, when this clone has it. */
  commit?: string;
  /** In milliseconds. */
  time?: number;
}

export interface CorrectedAgent {
  kind: 'correction';
  transcript: Pick<Transcript, 'host' | 'cwd'>;
  /** The conversation so far, for conditions such as `ran`. */
  earlier: Entry[];
  /** The work that was objected to. The mistake is somewhere in it. */
  before: Entry[];
  /** The correction, and what the agent did about it. */
  redo: Entry[];
  /** The user may have stated a rule that nothing had broken yet. */
  mayBeUnprovoked?: boolean;
  /** The record lacks a part of the work that was objected to: the end of a long text, or a secret. */
  isCut?: boolean;
}

/** `plausible`: the record cannot say. With no verdict, the lesson has no mistake of its own. */
export interface IncidentResult {
  verdict?: 'proven' | 'plausible' | 'refuted';
  reason: string;
}

type Place = Pick<Finding, 'path' | 'line' | 'code'>;

const CODE_CHARS = 120;
const NAMED_FILES = 3;

export function tryOnIncident(project: Project, config: Config, draft: Scar, incident: Incident): IncidentResult {
  // A reminder is meant to come up again when the work is redone, and it must not be spent earlier in the conversation.
  const scar: Scar = { ...draft, level: 'warn', once: undefined };
  const { mistakes, fixes, silence } =
    incident.kind === 'fix'
      ? playFix(project, config, scar, incident)
      : playCorrection(project, config, scar, incident);
  const [[mistake], [fix]] = [mistakes, draft.once ? [] : fixes];
  if (fix) {
    const advice = mistake
      ? 'Narrow it by what the fix changed.'
      : 'It has to describe the mistake, and not the remedy.';
    return { verdict: 'refuted', reason: `It fires on the real fix: ${describePlace(fix)}. ${advice}` };
  }
  if (!mistake) return silence();
  const quiet = draft.once ? '' : ', and is silent on the fix';
  return { verdict: 'proven', reason: `It fires on the real mistake (${describePlace(mistake)})${quiet}.` };
}

interface Played {
  mistakes: Place[];
  fixes: Place[];
  /** What it means that the draft did not fire on the mistake. */
  silence(): IncidentResult;
}

/** Making the mistake is the fix played backwards. */
function playFix(project: Project, config: Config, scar: Scar, { files, commit }: FixedCode): Played {
  const paths = files.map(({ path }) => path);
  const worldAt = (suffix: string): World =>
    commit ? revisionWorld(project, config, commit + suffix, paths) : workingTree(project, config);
  const [old, mended] = [worldAt('^'), worldAt('')];
  const findingsIn = (world: World, changes: FixedCode['files']): Finding[] =>
    combine(changes.map((change) => judge([scar], { kind: 'change', ...change }, world))).findings;
  const undone = files.map(({ path, before, after }) => ({ path, before: after, after: before }));
  return {
    mistakes: findingsIn(old, undone),
    fixes: findingsIn(mended, files),
    silence() {
      const masks = (text: FileText): number => (text ?? '').split(MASK).length;
      if (!commit && files.some(({ before, after }) => masks(before) > masks(after)))
        return { verdict: 'plausible', reason: 'The fix removed a secret, which the record holds only masked.' };
      const standing = files.map((file) => ({ ...file, before: null }));
      const reason = whySilentOnFix(scar, paths, findingsIn(mended, standing), commit);
      return { verdict: 'refuted', reason: `It is silent on the real mistake. ${reason}` };
    },
  };
}

function whySilentOnFix(scar: Scar, paths: string[], [survivor]: Finding[], commit: string | undefined): string {
  const covered = paths.filter((path) => coversPath(scar, path));
  if (covered.length === 0)
    return `Its paths and language cover none of the fixed files, such as ${paths.slice(0, NAMED_FILES).join(', ')}.`;
  const tree = `scars explain --tree FILE:LINE${commit ? ` --at ${commit.slice(0, 9)}^` : ''}`;
  const unmatched = `Nothing that the fix changed matches: \`${tree}\` shows how that code is parsed.`;
  if (!survivor) return unmatched;
  const kept = `What it matches is still there after the fix (${describePlace(survivor)}).`;
  return `${kept} If that is the mended code, make the draft depend on what the fix changed. If not: ${unmatched}`;
}

function playCorrection(project: Project, config: Config, scar: Scar, incident: CorrectedAgent): Played {
  const { transcript, earlier, before, redo, mayBeUnprovoked } = incident;
  const ledger = new Ledger([scar]);
  const session = sessionOpener(project, config, ledger)(transcript, before[0]?.cwd);
  const play = (entries: readonly Entry[], counts: (entry: Entry) => boolean) => {
    for (const entry of entries) session.play(entry, counts(entry));
    session.endTurn();
    return structuredClone(ledger.result().scars[0]);
  };
  for (const entry of earlier) session.play(entry, false);
  const early = play(before, () => true);
  // The correction itself may quote the mistake.
  const all = play(redo, ({ kind }) => kind !== 'prompt');
  const mistakes = early?.hits ?? [];
  return {
    mistakes,
    fixes: cancel(all?.hits ?? [], mistakes, (hit) => JSON.stringify(hit))[0],
    silence() {
      if (mayBeUnprovoked) return { reason: 'It fires on nothing that the agent did before this was said.' };
      if (early?.unknown || incident.isCut)
        return { verdict: 'plausible', reason: 'The conversation did not record all that the draft needs.' };
      const why = early?.opportunities.length
        ? '`scars explain` says which part of the draft fails on an action.'
        : 'None of those actions is of a kind, a program or a path that the draft covers.';
      return { verdict: 'refuted', reason: `It is silent on the real mistake, which the brief shows. ${why}` };
    },
  };
}

function describePlace({ path, line, code }: Place): string {
  return `${path ? `${path}${line ? `:${line}` : ''} ` : ''}\`${safeLine(code, CODE_CHARS)}\``;
}
