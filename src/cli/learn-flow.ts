import { messageOf } from '../errors.js';
import { type LearnOptions, type LearnResult, propose } from '../learn/index.js';
import { formatProposals, formatSettlement, HOW_TO_APPLY, type LearnLayout } from '../report/learn.js';
import { EXIT, isInteractive, print, report, terminalStyle, withProgress } from './terminal.js';

const SHOWN_AFTER_INIT = 3;

interface LearnManner extends LearnLayout {
  format: string;
  yes?: boolean;
}

/** Shows the proposals, and applies those that the options or the person at the terminal pick. */
export async function runLearn(options: LearnOptions, { format, yes, ...layout }: LearnManner): Promise<void> {
  const { shown, pick } = await withProgress((onProgress) => propose({ ...options, onProgress }));
  const isPicked = options.apply !== undefined || options.reject !== undefined;
  if (format === 'json' || (isPicked && shown.proposals.length > 0)) return conclude(format, await pick(options));
  print(formatProposals(shown, terminalStyle(), layout));
  if (shown.proposals.length === 0) return;
  const asks = isInteractive() && !yes;
  const picks = asks ? await (await import('./learn-questions.js')).askPicks(shown.proposals) : undefined;
  if (picks) conclude(format, await pick(picks));
  else print(HOW_TO_APPLY);
}

/** The end of `init`, which has done its work by now and must not fail. */
export async function learnAfterInit(asks: boolean): Promise<void> {
  const style = terminalStyle();
  print(`\n${style.bold("What this project's rules and recent history teach")}\n\n`);
  try {
    await runLearn({ quick: true }, { format: 'pretty', yes: !asks, inFull: SHOWN_AFTER_INIT });
    print(style.dim('`scars learn` looks further back.'));
  } catch (error) {
    print(style.plain(`That could not be read: ${messageOf(error)} \`scars learn\` tries again.`));
  }
  process.exitCode = EXIT.clean;
}

function conclude(format: string, result: LearnResult): void {
  report(format, result, formatSettlement);
  if (result.failed.length > 0) process.exitCode = EXIT.couldNotRun;
}
