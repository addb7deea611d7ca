import { type LearnOptions, type LearnResult, learn } from '../learn/index.js';
import { formatProposals, formatSettlement, HOW_TO_APPLY, type LearnLayout } from '../report/learn.js';
import { EXIT, isInteractive, print, report, terminalStyle, withProgress } from './terminal.js';

export interface LearnManner extends LearnLayout {
  format: string;
  yes?: boolean;
}

/** Shows the proposals, and applies those that the options or the person at the terminal pick. */
export async function runLearn(options: LearnOptions, { format, yes, ...layout }: LearnManner): Promise<void> {
  const result = await withProgress((onProgress) => learn({ ...options, onProgress }));
  const isPicked = options.apply !== undefined || options.reject !== undefined;
  if (format === 'json' || (isPicked && result.proposals.length > 0)) return conclude(format, result);
  print(formatProposals(result, terminalStyle(), layout));
  if (result.proposals.length === 0) return;
  const asks = isInteractive() && !yes;
  const picks = asks ? await (await import('./learn-questions.js')).askPicks(result.proposals) : undefined;
  if (picks) conclude(format, await learn({ ...options, ...picks }));
  else print(HOW_TO_APPLY);
}

function conclude(format: string, result: LearnResult): void {
  report(format, result, formatSettlement);
  if (result.failed.length > 0) process.exitCode = EXIT.couldNotRun;
}
