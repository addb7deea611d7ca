/** Why a turn counts as a correction, strongest first. */
export const REASONS = [
  'after_success_claim',
  'frustration',
  'post_interrupt',
  'failure_report',
  'correction',
  'redo',
  'repeat_paste',
] as const;
export type Reason = (typeof REASONS)[number];

/** Kinds of wording that speak for or against friction. Each has one weight, which every language shares. */
export const WORDINGS = {
  rejection: 'correction',
  correction: 'correction',
  blame: 'correction',
  challenge: 'correction',
  why: 'correction',
  unwanted: 'correction',
  criticism: 'correction',
  expectation: 'correction',
  substitution: 'correction',
  objection: 'correction',
  contrast: undefined,
  negation: undefined,
  failure_report: 'failure_report',
  symptom: 'failure_report',
  persistence: undefined,
  trouble: undefined,
  observation: undefined,
  remark: undefined,
  finding: 'correction',
  frustration: 'frustration',
  undo: 'redo',
  redo: 'redo',
  approval: undefined,
  decline: undefined,
  request: undefined,
  inquiry: undefined,
  hypothetical: undefined,
  own_fault: undefined,
} as const satisfies Record<string, Reason | undefined>;
export type Wording = keyof typeof WORDINGS;

/** Facts about a turn's shape and place, the same in every language. */
export const CIRCUMSTANCES = {
  pasted_error: 'failure_report',
  pasted_output: undefined,
  repeated_paste: 'repeat_paste',
  image: undefined,
  shouting: 'frustration',
  terse: undefined,
  lengthy: undefined,
  asks: undefined,
  complains_first: undefined,
  after_interrupt: 'post_interrupt',
  after_denial: 'post_interrupt',
  after_success_claim: undefined,
  after_question: undefined,
} as const satisfies Record<string, Reason | undefined>;
export type Circumstance = keyof typeof CIRCUMSTANCES;

export type Cue = Wording | Circumstance;

/** Lists in a pack that decide alone and have no weight. */
const DETECTORS = ['rule_request', 'repetition', 'nudge', 'continuation', 'admission', 'success_claim'] as const;

export type Family = Wording | (typeof DETECTORS)[number];
export const FAMILIES: readonly Family[] = [...(Object.keys(WORDINGS) as Wording[]), ...DETECTORS];
