// Sets aside the drafts that fail their own examples, that the project has, or that the user has turned down.
import type { Project } from '../../project/project.js';
import { hasPage, takenIds } from '../../project/scar-files.js';
import type { Catalog } from '../../project/scars.js';
import { remembered } from '../../project/worlds/search.js';
import type { Example } from '../../scar/page.js';
import type { Scar } from '../../scar/types.js';
import { fingerprint } from '../../syntax/text.js';
import type { Addition, Declined, EvidenceDraft, WrittenDraft } from '../draft.js';
import { readDraft } from '../proof/examples.js';
import { findCover, keyOfScar, newEvidence } from './cover.js';
import { type Decision, type Decisions, readDecisions } from './decision-file.js';
import { lessonKey, removedInHistory } from './decisions.js';

export interface SiftedDraft {
  draft: WrittenDraft | Addition;
  key: string;
  /** The draft compiled, or for evidence the scar that it is for. */
  scar?: Scar;
  examples?: Example[];
  /** The scar whose place it takes. */
  replaced?: Scar;
}

export class Sieve {
  readonly kept: SiftedDraft[] = [];
  readonly declined: Declined[] = [];
  /** How many drafts an existing scar covers. */
  covered = 0;
  readonly #existing: readonly Scar[];
  readonly #config: Catalog['config'];
  readonly #decisions: Decisions;
  readonly #removed: () => Set<string>;
  readonly #taken: () => Set<string>;
  readonly #again: boolean;

  /** With `again`, what was rejected or removed is proposed once more. */
  constructor(project: Project, { scars, config }: Catalog, again: boolean) {
    this.#existing = scars;
    this.#config = config;
    this.#again = again;
    this.#decisions = readDecisions(project);
    this.#removed = remembered(() => removedInHistory(project));
    this.#taken = remembered(() => takenIds(project));
  }

  add(draft: WrittenDraft | Addition): void {
    if (draft.kind === 'evidence') this.#addEvidence(draft);
    else if (draft.kind === 'permission') this.#keep({ draft, key: `${draft.list} ${draft.rule}` }, draft.rule);
    else if (draft.kind === 'gap') this.#keep({ draft, key: `gap ${fingerprint(draft.gap.text)}` }, draft.gap.text);
    else this.#addScar(draft);
  }

  #addScar(draft: WrittenDraft): void {
    const { id, mayReplace } = draft;
    const { scar, examples, faults } = readDraft(draft.markdown, id, this.#config.commands);
    const what = scar && draft.isBuiltIn ? scar.title : id;
    if (!scar || faults.length > 0) {
      this.declined.push({ what, reason: `The proof refutes it. ${faults.join(' ')}` });
      return;
    }
    const sifted = { draft, key: keyOfScar(scar), scar, examples };
    const namesake = this.#existing.find((each) => each.id.toLowerCase() === id.toLowerCase());
    const isAnother = this.#taken().has(id.toLowerCase()) && (!namesake || keyOfScar(namesake) !== sifted.key);
    if (mayReplace && namesake && hasPage(namesake)) this.kept.push({ ...sifted, replaced: namesake });
    else if (mayReplace === false && isAnother)
      this.declined.push({
        what,
        reason: 'A scar has this id. Rename the draft, or give --replace to take its place.',
      });
    else this.#addNew(sifted, what);
  }

  #addNew(sifted: Required<Omit<SiftedDraft, 'replaced'>> & { draft: WrittenDraft }, what: string): void {
    const { draft, key, scar, examples } = sifted;
    const cover = this.#editedSince(key, draft) ?? findCover(this.#existing, scar, examples);
    const earlier = cover ? undefined : this.#earlierTwin(scar, examples, draft);
    if (cover) {
      this.covered++;
      const reason = `${draft.reason} The scar ${cover.id} covers it already.`;
      this.#addEvidence({ kind: 'evidence', id: cover.id, source: draft.source, evidence: draft.evidence, reason });
    } else if (earlier) earlier.evidence = [...earlier.evidence, ...newEvidence(draft.evidence, earlier.evidence)];
    else this.#keep(sifted, what, draft.id);
  }

  /** A scar that came from this very draft, whatever its check says now. */
  #editedSince(key: string, { id, evidence }: WrittenDraft): Scar | undefined {
    const decision = this.#decisions[key];
    const sharesEvidence = (scar: Scar): boolean => newEvidence(evidence, scar.evidence).length < evidence.length;
    return this.#existing.find(
      (scar) =>
        (decision?.verdict === 'applied' && scar.id === decision.id) || (scar.id === id && sharesEvidence(scar)),
    );
  }

  /** A source tells its own drafts apart, unless they are the same check. */
  #earlierTwin(scar: Scar, examples: readonly Example[], draft: WrittenDraft): SiftedDraft['draft'] | undefined {
    const rivals = this.kept.filter(
      (each) => each.draft.kind === draft.kind && (each.key === keyOfScar(scar) || each.draft.source !== draft.source),
    );
    const scars = rivals.flatMap((each) => each.scar ?? []);
    const twin = findCover(scars, scar, examples);
    return twin && rivals.find((each) => each.scar === twin)?.draft;
  }

  #addEvidence(draft: EvidenceDraft): void {
    const scar = this.#existing.find(({ id }) => id === draft.id);
    if (!scar || scar.level === 'off' || !hasPage(scar)) return;
    const earlier = this.kept.find((each) => each.scar === scar)?.draft;
    const evidence = newEvidence(draft.evidence, [...scar.evidence, ...(earlier?.evidence ?? [])]);
    if (earlier) earlier.evidence = [...earlier.evidence, ...evidence];
    else if (evidence.length > 0) {
      const key = `evidence ${scar.id} ${fingerprint(JSON.stringify(evidence))}`;
      this.#keep({ draft: { ...draft, evidence }, key, scar }, `More evidence for ${scar.id}`);
    }
  }

  #keep(sifted: SiftedDraft, what: string, id?: string): void {
    if (this.kept.some(({ key }) => key === sifted.key)) return;
    const refusal = this.#again ? undefined : this.#refusalOf(sifted, id);
    if (refusal) this.declined.push({ what, reason: `${refusal} --again proposes it once more.` });
    else this.kept.push({ ...sifted, draft: { ...sifted.draft } });
  }

  #refusalOf({ key, draft }: SiftedDraft, id: string | undefined): string | undefined {
    const lesson = lessonKey(draft.evidence);
    // A learner's check changes as history grows. An author who changes a rejected draft means to.
    const isRedrafted = (each?: Decision): boolean =>
      'isBuiltIn' in draft && each?.verdict === 'rejected' && each.id === id && each.lesson === lesson;
    const verdict = (this.#decisions[key] ?? Object.values(this.#decisions).find(isRedrafted))?.verdict;
    if (verdict) return verdict === 'rejected' ? 'You rejected it.' : 'It was applied once and then removed.';
    const isGone = id !== undefined && this.#removed().has(id) && !this.#existing.some((scar) => scar.id === id);
    return isGone ? `A commit removed the scar ${id}.` : undefined;
  }
}
