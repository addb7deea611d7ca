import type { Command } from '@commander-js/extra-typings';
import { type Move, promote } from '../../keep/promote/index.js';
import { describeMove, formatApplied, formatMoves, howToApply } from '../../report/moves.js';
import { parseChoice } from '../choice.js';
import { formatOption, isInteractive, print, report, terminalStyle, withProgress, yesOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('promote')
    .description('propose which scars to raise, lower, merge or retire')
    .option('--apply <moves>', 'apply these: all, or numbers as in 1,3', parseChoice)
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async ({ format, apply, yes }) => {
      const run = (picks: typeof apply): ReturnType<typeof promote> =>
        withProgress((show) => {
          show('Reading the log and the history…');
          return promote({ apply: picks });
        });
      const result = await run(apply);
      if (format === 'json' || apply) return report(format, result, formatApplied);
      report(format, result, formatMoves);
      const picks = isInteractive() && !yes ? await askPicks(result.moves) : [];
      if (picks.length > 0) report(format, await run(picks), formatApplied);
      else print(howToApply(result.moves));
    });
}

async function askPicks(moves: readonly Move[]): Promise<number[]> {
  const { askHowToPick, askKey } = await import('../ask-key.js');
  const manner = moves.length > 1 ? await askHowToPick() : 'each';
  if (manner !== 'each') return manner === 'all' ? moves.map(({ n }) => n) : [];
  const picks: number[] = [];
  for (const move of moves) {
    const question = terminalStyle().plain(`Apply ${move.n}? ${move.scar}: ${describeMove(move)}`);
    const answer = await askKey(question, { y: 'yes', n: 'not now' });
    // Ctrl-C takes back the earlier answers too.
    if (answer === undefined) return [];
    if (answer === 'y') picks.push(move.n);
  }
  return picks;
}
