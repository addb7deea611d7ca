import { ScarsError } from '../errors.js';
import { type LearnOptions, type LearnResult, showProposals } from '../learn/index.js';
import type { ModelPlan } from '../learn/model/index.js';
import { formatProposals, formatSettlement, HOW_TO_APPLY, type LearnLayout } from '../report/learn.js';
import { plural } from '../syntax/text.js';
import { EXIT, isInteractive, print, report, terminalStyle, withProgress } from './terminal.js';

interface LearnManner extends LearnLayout {
  format: string;
  yes?: boolean;
}

/** Shows the proposals, and applies those that the options or the person at the terminal pick. */
export async function runLearn(options: LearnOptions, { format, yes, ...layout }: LearnManner): Promise<void> {
  if (options.raise && !options.apply)
    throw new ScarsError('--raise goes with --apply.', 'Write `--apply 1,3 --raise 3`.');
  const asks = isInteractive() && !yes && format !== 'json';
  const onPlan = options.onPlan ?? ((plan: ModelPlan) => announce(plan, asks));
  const { shown, pick } = await withProgress((onProgress) => showProposals({ ...options, onProgress, onPlan }));
  const isPicked = options.apply !== undefined || options.reject !== undefined;
  if (format === 'json' || (isPicked && shown.proposals.length > 0)) return conclude(format, await pick(options));
  print(formatProposals(shown, terminalStyle(), layout));
  if (shown.proposals.length === 0) return;
  const picks = asks ? await (await import('./learn-questions.js')).askPicks(shown.proposals) : undefined;
  if (picks) conclude(format, await pick(picks));
  else print(HOW_TO_APPLY);
}

async function announce({ open, lessons, questions: { least, most } }: ModelPlan, asks: boolean): Promise<boolean> {
  const cost = `That is ${least} to ${plural(most, 'question')}, paid for by your account.`;
  const resume = 'You can stop at any time: the next run goes on from there.';
  process.stderr.write(
    `${asks ? '\r\x1b[K' : ''}The model drafts for ${lessons} of ${plural(open, 'open lesson')}. ${cost} ${resume}\n`,
  );
  return !asks || (await (await import('./ask-key.js')).askKey('Go ahead?', { y: 'yes', n: 'no' })) === 'y';
}

function conclude(format: string, result: LearnResult): void {
  report(format, result, formatSettlement);
  if (result.failed.length > 0) process.exitCode = EXIT.couldNotRun;
}
