import type { Group } from '../../../notice/gaps/causes.js';
import type { Project } from '../../../project/project.js';
import { createScarFile, updateScarFile } from '../../../project/scar-files.js';
import { displayPath, loadScars } from '../../../project/scars.js';
import { proveScar } from '../../../prove/examples.js';
import { addEvidence } from '../../../scar/edit.js';
import { parseScar } from '../../../scar/parse.js';
import type { Evidence } from '../../../scar/types.js';
import { safeQuote } from '../../../syntax/secrets.js';
import type { FixKind, GapFix, Surroundings } from './fix.js';

/** The latest gaps are kept, so that a scar's front matter stays readable. */
const MOST_EVIDENCE = 10;
const QUOTE_CHARS = 300;

interface ScarFix {
  kind: FixKind;
  text: string;
  id: string;
  markdown: string;
}

/** A fix that adds a scar. Undefined when the project has that scar already, or when its examples do not prove it. */
export function scarFix(
  { kind, text, id, markdown }: ScarFix,
  group: Group,
  { project, taken }: Surroundings,
): GapFix | undefined {
  const { scar, examples } = parseScar(markdown, `${id}.md`);
  if (taken.has(id) || !scar || !['proven', 'note'].includes(proveScar(scar, examples).status)) return undefined;
  return { kind, text, apply: () => saveScar(project, id, markdown, evidenceOf(group)) };
}

/** Two groups may be given one fix, and the second then adds its evidence. */
async function saveScar(project: Project, id: string, markdown: string, evidence: Evidence[]): Promise<string> {
  const earlier = (await loadScars(project)).scars.find((scar) => scar.id === id);
  if (earlier) updateScarFile(project, earlier, (text) => addEvidence(text, evidence));
  return displayPath(project, earlier?.file ?? createScarFile(project, id, addEvidence(markdown, evidence)));
}

function evidenceOf({ gaps }: Group): Evidence[] {
  return gaps.slice(-MOST_EVIDENCE).map(({ date, should_have, caught_by, text }) => ({
    ...(date && { date }),
    source: 'gap',
    ref: `${should_have} → ${caught_by}`,
    quote: safeQuote(text, QUOTE_CHARS),
  }));
}
