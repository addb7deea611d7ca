import type { AuditCounts } from '../../measure/audit/index.js';
import { plural } from '../../syntax/text.js';
import { problemLines } from '../common.js';
import type { Style } from '../style.js';
import type { DashboardResult } from './index.js';

/** The path stands alone on the last line, where a terminal can open it. */
export function formatDashboard({ file, problems }: DashboardResult, style: Style): string[] {
  return [...problemLines(problems, style), style.plain(file)];
}

export function formatAudit(result: DashboardResult & AuditCounts, style: Style, askedModel: boolean): string[] {
  const { settled, model_labelled: labelled, model_false_alarms: wrong, unknown, moves } = result;
  const ways = askedModel
    ? '`scars label` takes your word'
    : '`scars label` or `scars audit --model HOST` can judge them';
  return [
    settled > 0 ? `Settled ${plural(settled, 'open outcome')}.` : 'The files settle no open outcome.',
    askedModel && `${plural(labelled, 'fire')} model-labelled, ${wrong} of them as false alarms.`,
    unknown > 0 && `Still unknown: ${plural(unknown, 'fire')}. ${ways}.`,
    moves.length > 0 && `Pending: ${plural(moves.length, 'move')}. \`scars promote\` lists and applies them.`,
    ...formatDashboard(result, style),
  ].filter((line) => typeof line === 'string');
}
