import type { Finding, Judgement } from '../../engine/judge.js';
import { describeProblem, type Problem } from '../../errors.js';
import type { Scar } from '../../scar/types.js';
import { safeQuote } from '../../syntax/secrets.js';
import type { Moment, Replay, ReplayHit, ScarReplay, Skips } from './types.js';

const CODE_CHARS = 200;

/** Adds judgements up, scar by scar. */
export class Ledger {
  /** Copies that are switched on: a replay asks what a scar would do. */
  readonly scars: readonly Scar[];
  readonly skipped: Skips = { merges: 0, shallow: 0, missing: 0, binary: 0, vendored: 0 };
  readonly sessions = new Set<string>();
  commits = 0;
  readonly #accounts: Map<Scar, ScarReplay>;
  readonly #problems = new Map<string, Problem>();

  constructor(scars: readonly Scar[]) {
    this.scars = scars.map((scar) => (scar.level === 'off' ? { ...scar, level: 'shadow' } : { ...scar }));
    this.#accounts = new Map(
      this.scars.map((scar) => [scar, { opportunities: [], unknown: 0, unknownIn: [], hits: [] }]),
    );
  }

  /** With `partial`, the texts were parts of a file. */
  record({ findings, covered, skipped, problems }: Judgement, moment: Moment, partial = false): void {
    const hits = findings.filter(({ mention }) => !mention);
    const [silent, fired] = [false, true].map((flag) => ({ ...moment, fired: flag }));
    for (const scar of new Set(covered)) {
      const account = this.#accounts.get(scar);
      const own = hits.filter((finding) => finding.scar === scar);
      const opportunity = own.length > 0 ? fired : silent;
      if (!account || !opportunity) continue;
      if (own.length === 0 && skipped.includes(scar)) {
        account.unknown++;
        account.unknownIn?.push(moment.ref);
      } else account.opportunities.push(opportunity);
      for (const finding of own) account.hits.push(toHit(finding, moment, partial));
    }
    this.report(problems);
  }

  report(problems: readonly Problem[]): void {
    for (const problem of problems) this.#problems.set(describeProblem(problem), problem);
  }

  result(): Replay {
    const scars = [...this.#accounts.values()];
    for (const { hits } of scars) hits.sort((a, b) => b.time - a.time);
    const { commits, skipped } = this;
    return { scars, commits, sessions: this.sessions.size, skipped, problems: [...this.#problems.values()] };
  }
}

function toHit({ path, line, code, context }: Finding, moment: Moment, partial: boolean): ReplayHit {
  // A slice of a string keeps the whole of it alive, and here the whole is a file.
  const quote = (text: string): string => Buffer.from(safeQuote(text, CODE_CHARS)).toString();
  const hit = { ...moment, path, line: partial ? undefined : line, code: quote(code) };
  const whole = line !== undefined && context && context.length <= CODE_CHARS && quote(context.trim());
  return whole && whole !== hit.code && whole.includes(hit.code) ? { ...hit, context: whole } : hit;
}
