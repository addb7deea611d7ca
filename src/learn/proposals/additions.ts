import { formatEntry } from '../../notice/gaps/edit.js';
import { gapLogFile } from '../../notice/gaps/log.js';
import type { Project } from '../../project/project.js';
import type { Scar } from '../../scar/types.js';
import { toId, toYaml } from '../../scar/write.js';
import type { Addition } from '../draft.js';
import { permissionFile } from './permission.js';
import type { Change, Proposal } from './proposal.js';

export type Particulars = Pick<Proposal, 'id' | 'title' | 'file' | 'markdown'> & Partial<Proposal> & { change: Change };

/** `scar` is the one that evidence is for. */
export function particularsOf(project: Project, draft: Addition, scar: Scar | undefined): Particulars {
  if (draft.kind === 'evidence') {
    const [title, markdown] = [`More evidence for ${draft.id}`, toYaml({ evidence: draft.evidence })];
    return { change: { kind: 'evidence' }, id: draft.id, title, file: scar?.file ?? '', markdown };
  }
  if (draft.kind === 'gap') {
    const { gap } = draft;
    const [title, markdown] = [`${gap.should_have} → ${gap.caught_by}: ${gap.text}`, `${formatEntry(gap)}\n`];
    return { change: { kind: 'gap', gap }, id: toId(gap.text), title, file: gapLogFile(project), markdown };
  }
  const { list, rule } = draft;
  const file = permissionFile(project, draft.personal === true);
  const [title, markdown] = [`${list} ${rule}`, JSON.stringify({ permissions: { [list]: [rule] } })];
  return { change: { kind: 'permission', file, list, rule }, id: toId(title), title, file, markdown };
}
