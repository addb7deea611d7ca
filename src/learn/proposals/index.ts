// From drafts to numbered proposals: sifted, proven, and given their starting levels.
import { distinctProblems, type Problem } from '../../errors.js';
import { takenIds } from '../../project/scar-files.js';
import { displayPath, displayProblems } from '../../project/scars.js';
import { addEvidence, setKey } from '../../scar/edit.js';
import { isNote, type Scar } from '../../scar/types.js';
import { toId } from '../../scar/write.js';
import { join } from '../../syntax/paths.js';
import { plural } from '../../syntax/text.js';
import type { Addition, Declined, WrittenDraft } from '../draft.js';
import type { LearnContext } from '../learner.js';
import { type DraftProof, isMostlyInTests, proveDrafts } from '../proof/index.js';
import { type Particulars, particularsOf } from './additions.js';
import { newEvidence } from './cover.js';
import type { ListedProposal } from './proposal.js';
import { Sieve, type SiftedDraft } from './sift.js';

export interface Findings {
  list: ListedProposal[];
  declined: Pick<Declined, 'what' | 'reason'>[];
  /** How many lessons existing scars cover already. */
  covered: number;
  /** How much history the replays covered. */
  commits: number;
  sessions: number;
  problems: Problem[];
}

const MOST_EVIDENCE = 8;

/** It changes no file of the user's. `problems` are those that were met on the way to the drafts. */
export async function makeProposals(
  context: LearnContext,
  drafts: readonly (WrittenDraft | Addition)[],
  problems: readonly Problem[] = [],
): Promise<Findings> {
  const { project, catalog, past, options } = context;
  const sieve = new Sieve(project, catalog, options.again === true);
  for (const draft of drafts) sieve.add(draft);
  const written = sieve.kept.flatMap(({ draft }) => ('markdown' in draft ? draft : []));
  const { proofs, problems: unread } = await proveDrafts(context, written);
  const taken = takenIds(project);
  const declined = [...sieve.declined];
  const list = sieve.kept.flatMap((sifted): ListedProposal[] => {
    const { draft, key, scar } = sifted;
    draft.evidence = draft.evidence.slice(0, MOST_EVIDENCE);
    const proof = proofs[written.indexOf(draft as WrittenDraft)];
    const fault = proof && scar && faultOf(proof, scar, draft as WrittenDraft);
    if (fault) declined.push(fault);
    if (fault) return [];
    const { change, ...own } =
      'markdown' in draft
        ? particularsOfScar(context, sifted, proof as DraftProof, taken)
        : particularsOf(project, draft, scar);
    const { kind, source, reason, evidence } = draft;
    const defaults = { reason, level: null, evidence, examples: [], replay: null, instances: [] };
    return [
      { key, change, proposal: { n: 0, kind, source, ...defaults, ...own, file: displayPath(project, own.file) } },
    ];
  });
  const { commits, sessions, problems: unplayed } = past.extent;
  return {
    list: numbered(brokenRulesFirst(list)),
    declined,
    covered: sieve.covered,
    commits,
    sessions,
    problems: displayProblems(project, distinctProblems([...catalog.problems, ...problems, ...unread, ...unplayed])),
  };
}

export function numbered(list: readonly ListedProposal[], first = 1): ListedProposal[] {
  return list.map((listed, index) => ({ ...listed, proposal: { ...listed.proposal, n: first + index } }));
}

function faultOf(
  { verdict, reasons, today, noise }: DraftProof,
  scar: Scar,
  { id, isBuiltIn, source }: WrittenDraft,
): Declined | undefined {
  const what = isBuiltIn ? scar.title : id;
  if (verdict === 'refuted') return { what, reason: `The proof refutes it. ${reasons.join(' ')}` };
  // Nobody stated a rule that is read off a fix, so a loud one has been misread.
  if (isBuiltIn && source === 'commit' && noise) return { what, reason: `${noise} So it is too broad.` };
  if (!isBuiltIn || !isMostlyInTests(today, scar)) return undefined;
  return { what, reason: `${today.in_tests} of its ${today.matches} matches are in tests, so it is too broad.` };
}

function particularsOfScar(
  { project }: LearnContext,
  sifted: SiftedDraft,
  proof: DraftProof,
  taken: Set<string>,
): Particulars {
  const { draft, scar, examples, replaced } = sifted as Required<SiftedDraft> & { draft: WrittenDraft };
  const { personal = false } = draft;
  const { verdict, reasons, cautions, noise, today, replay } = proof;
  const keepsName = !draft.isBuiltIn && !taken.has(draft.id.toLowerCase());
  const id = replaced?.id ?? (keepsName ? draft.id : toId(draft.id, taken));
  taken.add(id.toLowerCase());
  const isCheck = !isNote(scar);
  const level = noise ? 'shadow' : scar.level;
  const leveled = noise ? setKey(draft.markdown, 'level', level) : draft.markdown;
  const evidence = newEvidence([...(replaced?.evidence ?? []), ...draft.evidence], scar.evidence);
  return {
    change: { kind: 'scar', personal, ...(noise && { asked: scar.level }), replaces: replaced?.version },
    kind: isCheck ? 'check' : 'note',
    id,
    title: scar.title,
    reason: [draft.reason, describeRecord(proof)].filter(Boolean).join(' '),
    level: isCheck ? level : null,
    file: replaced?.file ?? join(personal ? project.home : project.scarsDir, `${id}.md`),
    ...(scar.paths && { paths: scar.paths.patterns }),
    ...(replaced && { replaces: true }),
    markdown: addEvidence(leveled, evidence),
    examples: examples.map(({ expect, text, path }) => ({ expect, text, path })),
    replay: isCheck ? replay : null,
    instances: today.samples,
    ...(isCheck && { proof: { verdict, reasons, cautions, noise, today } }),
  };
}

function describeRecord({ noise, breaches, replay }: DraftProof): string {
  if (noise) return `${noise} So it starts in shadow, where it only logs, unless you raise it as you pick it.`;
  if (breaches === null || replay.fired === 0) return '';
  return `Since that was written, it has ${breaches > 0 ? `been broken ${plural(breaches, 'time')}` : 'been kept'}.`;
}

/** Written rules that were broken lead. Those that never were follow the other lessons, and noisy checks come last. */
function brokenRulesFirst(list: readonly ListedProposal[]): ListedProposal[] {
  const rank = ({ proposal: { source, level, replay } }: ListedProposal): number => {
    if (level === 'shadow') return -2;
    return source === 'instructions' && replay ? replay.fired || -1 : 0;
  };
  return list.toSorted((a, b) => rank(b) - rank(a));
}
