import { messageOf, type Problem, ScarsError } from '../../errors.js';
import { addGap, isLogged } from '../../notice/gaps/add.js';
import type { Project } from '../../project/project.js';
import { createScarFile, updateScarFile } from '../../project/scar-files.js';
import { loadScars } from '../../project/scars.js';
import { addEvidence } from '../../scar/edit.js';
import type { Scar } from '../../scar/types.js';
import { keyOfScar, newEvidence } from './cover.js';
import { readDecisions } from './decision-file.js';
import { recordDecision, withDecisions } from './decisions.js';
import { addInstruction } from './instruction.js';
import { RELIST } from './listings.js';
import { addPermission } from './permission.js';
import type { ListedProposal, Proposal } from './proposal.js';

export type Settled = Pick<Proposal, 'n' | 'kind' | 'id' | 'file' | 'level'>;

export interface Settlement {
  applied: Settled[];
  rejected: Settled[];
  /** The picked proposals that could not be written. Their files are as they were. */
  failed: Problem[];
}

/** Writes what was picked and remembers it. It throws a `ScarsError`, with nothing written, when the list is stale. */
export function settle(
  project: Project,
  apply: readonly ListedProposal[],
  reject: readonly ListedProposal[],
): Promise<Settlement> {
  return withDecisions(project, async () => {
    const { scars } = await loadScars(project);
    for (const listed of apply) assertStillFits(project, listed, scars);
    const settlement: Settlement = { applied: [], rejected: reject.map(toSettled), failed: [] };
    for (const listed of reject) recordDecision(project, listed, 'rejected');
    for (const listed of apply) {
      try {
        await write(project, listed, scars);
        settlement.applied.push(toSettled(listed));
        recordDecision(project, listed, 'applied');
      } catch (error) {
        if (!(error instanceof ScarsError)) throw error;
        settlement.failed.push({ file: listed.proposal.file, message: messageOf(error) });
      }
    }
    return settlement;
  });
}

function assertStillFits(project: Project, { proposal, change, key }: ListedProposal, scars: readonly Scar[]): void {
  const { n, id } = proposal;
  const scar = scars.find((each) => each.id === id);
  if (change.kind === 'evidence' && !scar)
    throw new ScarsError(`Proposal ${n} is for the scar ${id}, which is gone since it was shown.`, RELIST);
  const isAnother = change.kind === 'scar' && scar && keyOfScar(scar) !== key && scar.version !== change.replaces;
  if (isAnother && readDecisions(project)[key]?.verdict !== 'applied')
    throw new ScarsError(`Another scar has taken the id of proposal ${n}, ${id}, since it was shown.`, RELIST);
}

/** Applying twice is applying once. */
async function write(project: Project, { proposal, change }: ListedProposal, scars: readonly Scar[]): Promise<void> {
  const scar = scars.find(({ id }) => id === proposal.id);
  if (change.kind === 'instruction') addInstruction(project, change.file, proposal.markdown);
  else if (change.kind === 'permission') addPermission(project, change.file, change.list, change.rule);
  else if (change.kind === 'gap' && !isLogged(project, change.gap)) await addGap(project, change.gap);
  else if (change.kind === 'scar' && !scar) createScarFile(project, proposal.id, proposal.markdown, change);
  else if (change.kind === 'scar' && scar && scar.version === change.replaces)
    updateScarFile(project, scar, () => proposal.markdown);
  else if (change.kind === 'evidence' && scar)
    updateScarFile(project, scar, (text) => addEvidence(text, newEvidence(proposal.evidence, scar.evidence)));
}

function toSettled({ proposal: { n, kind, id, file, level } }: ListedProposal): Settled {
  return { n, kind, id, file, level };
}
