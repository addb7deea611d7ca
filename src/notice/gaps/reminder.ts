import type { Project } from '../../project/project.js';
import { readGapLog } from './log.js';

/** Fewer gaps than this rarely show a cause. */
export const GAPS_WORTH_A_LOOK = 5;

export function gapReminder(project: Project): string | undefined {
  const { length } = readGapLog(project).open;
  return length >= GAPS_WORTH_A_LOOK ? `${length} gaps are open. \`scars gaps\` proposes fixes.` : undefined;
}
