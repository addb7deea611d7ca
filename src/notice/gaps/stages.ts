/** The kinds of check that a change passes through, earliest first. */
export const STAGES = [
  'format',
  'lint',
  'types',
  'test',
  'review',
  'ci',
  'bot-review',
  'human-review',
  'production',
  'tooling',
] as const;

export type Stage = (typeof STAGES)[number];

/** What people write in a log instead. */
const OTHER_NAMES = new Map<string, Stage>([
  ['formatter', 'format'],
  ['formatting', 'format'],
  ['linter', 'lint'],
  ['linting', 'lint'],
  ['type', 'types'],
  ['typecheck', 'types'],
  ['type-check', 'types'],
  ['tests', 'test'],
  ['testing', 'test'],
  ['prod', 'production'],
]);

/** A dash or the like, in place of a stage. `â€”` is the dash, read as Windows-1252. */
const NO_STAGE = /^[\s*_`]*(?:[—–-]*|â€”|n\/?a|none|nobody|nothing)[\s*_`]*$/i;

/** No later stage catches a fault of the tooling, which Scar writes as `tooling → —`. It shows itself. */
export function catcherNamed(written: string, shouldHave: Stage | undefined): Stage | undefined {
  return shouldHave === 'tooling' && NO_STAGE.test(written) ? 'tooling' : stageNamed(written);
}

/** Letter case, emphasis and the mark between two words do not matter. */
export function stageNamed(written: string): Stage | undefined {
  const name = (written.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-');
  return STAGES.find((stage) => stage === name) ?? OTHER_NAMES.get(name);
}
