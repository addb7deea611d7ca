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

/** Letter case, emphasis and the mark between two words do not matter. */
export function stageNamed(written: string): Stage | undefined {
  const name = (written.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-');
  return STAGES.find((stage) => stage === name) ?? OTHER_NAMES.get(name);
}
