// Proves drafts, and sets aside those that the project has, or that the user has turned down.
import type { Project } from '../project/project.js';
import { hasPage } from '../project/scar-files.js';
import { remembered } from '../project/worlds/search.js';
import type { Scar } from '../scar/types.js';
import { toId } from '../scar/write.js';
import { fingerprint } from '../syntax/text.js';
import { findCover, keyOfScar, newEvidence } from './cover.js';
import { type Decision, type Decisions, lessonKey, readDecisions, removedInHistory } from './decisions.js';
import type { Declined, Draft, EvidenceDraft, ScarDraft } from './draft.js';
import { proveDraft } from './proof.js';

export interface SiftedDraft {
  draft: Draft;
  key: string;
  /** The draft compiled, or for evidence the scar that it is for. */
  scar?: Scar;
}

export class Sieve {
  readonly candidates: SiftedDraft[] = [];
  readonly declined: Declined[] = [];
  /** How many drafts an existing scar covers. */
  covered = 0;
  readonly #existing: readonly Scar[];
  readonly #decisions: Decisions;
  readonly #removed: () => Set<string>;
  readonly #again: boolean;

  /** With `again`, what was rejected or removed is proposed once more. */
  constructor(project: Project, existing: readonly Scar[], again: boolean) {
    this.#existing = existing;
    this.#again = again;
    this.#decisions = readDecisions(project);
    this.#removed = remembered(() => removedInHistory(project));
  }

  add(draft: Draft): void {
    if (draft.kind === 'evidence') this.#addEvidence(draft);
    else if (draft.kind === 'instruction') this.#keep({ draft, key: `line ${fingerprint(draft.line)}` }, draft.line);
    else if (draft.kind === 'permission') this.#keep({ draft, key: `${draft.list} ${draft.rule}` }, draft.rule);
    else if (draft.kind === 'gap') this.#keep({ draft, key: `gap ${fingerprint(draft.gap.text)}` }, draft.gap.text);
    else this.#addScar(draft);
  }

  #addScar(draft: ScarDraft): void {
    const { title } = draft.scar;
    const { scar, fault } = proveDraft(draft.scar);
    if (!scar) {
      this.declined.push({ what: title, reason: `The draft failed its own examples. ${fault}` });
      return;
    }
    const id = toId(draft.id ?? title);
    const cover = this.#editedSince(keyOfScar(scar), id, draft) ?? findCover(this.#existing, scar, draft.scar);
    const earlier = cover ? undefined : this.#earlierTwin(scar, draft);
    if (cover) {
      this.covered++;
      const reason = `${draft.reason} The scar covers it already.`;
      this.#addEvidence({ kind: 'evidence', id: cover.id, source: draft.source, evidence: draft.evidence, reason });
    } else if (earlier) earlier.evidence = [...earlier.evidence, ...newEvidence(draft.evidence, earlier.evidence)];
    else this.#keep({ draft, key: keyOfScar(scar), scar }, title, id);
  }

  /** A scar that came from this very draft, whatever its check says now. */
  #editedSince(key: string, id: string, { evidence }: ScarDraft): Scar | undefined {
    const decision = this.#decisions[key];
    const sharesEvidence = (scar: Scar): boolean => newEvidence(evidence, scar.evidence).length < evidence.length;
    return this.#existing.find(
      (scar) =>
        (decision?.verdict === 'applied' && scar.id === decision.id) || (scar.id === id && sharesEvidence(scar)),
    );
  }

  /** A source tells its own drafts apart, unless they are the same check. */
  #earlierTwin(scar: Scar, draft: ScarDraft): Draft | undefined {
    const rivals = this.candidates.filter(
      (each) => each.draft.kind === draft.kind && (each.key === keyOfScar(scar) || each.draft.source !== draft.source),
    );
    const twin = findCover(
      rivals.flatMap((each) => each.scar ?? []),
      scar,
      draft.scar,
    );
    return twin && rivals.find((each) => each.scar === twin)?.draft;
  }

  #addEvidence(draft: EvidenceDraft): void {
    const scar = this.#existing.find(({ id }) => id === draft.id);
    if (!scar || scar.level === 'off' || !hasPage(scar)) return;
    const earlier = this.candidates.find((each) => each.scar === scar)?.draft;
    const evidence = newEvidence(draft.evidence, [...scar.evidence, ...(earlier?.evidence ?? [])]);
    if (earlier) earlier.evidence = [...earlier.evidence, ...evidence];
    else if (evidence.length > 0) {
      const key = `evidence ${scar.id} ${fingerprint(JSON.stringify(evidence))}`;
      this.#keep({ draft: { ...draft, evidence }, key, scar }, `More evidence for ${scar.id}`);
    }
  }

  #keep(candidate: SiftedDraft, what: string, id?: string): void {
    if (this.candidates.some(({ key }) => key === candidate.key)) return;
    const refusal = this.#again ? undefined : this.#refusalOf(candidate, id);
    if (refusal) this.declined.push({ what, reason: `${refusal} --again proposes it once more.` });
    else this.candidates.push({ ...candidate, draft: { ...candidate.draft } });
  }

  #refusalOf({ key, draft }: SiftedDraft, id: string | undefined): string | undefined {
    const lesson = lessonKey(draft.evidence);
    const isRedrafted = (each?: Decision): boolean =>
      each?.verdict === 'rejected' && each.id === id && each.lesson === lesson;
    const verdict = (this.#decisions[key] ?? Object.values(this.#decisions).find(isRedrafted))?.verdict;
    if (verdict) return verdict === 'rejected' ? 'You rejected it.' : 'It was applied once and then removed.';
    const isGone = id !== undefined && this.#removed().has(id) && !this.#existing.some((scar) => scar.id === id);
    return isGone ? `A commit removed the scar ${id}.` : undefined;
  }
}
