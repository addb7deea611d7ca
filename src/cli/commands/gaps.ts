import type { Command } from '@commander-js/extra-typings';
import { gaps } from '../../learn/gaps/index.js';
import type { GapPicks } from '../../learn/gaps/picks.js';
import { formatGaps } from '../../report/gaps.js';
import { formatOption, report, yesOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('gaps')
    .description('show where the pipeline leaks, and the cheapest fix for each cause')
    .option('--apply <groups>', 'make these fixes: all, or as in 1,3:note', picksFrom)
    .option('--resolve <groups>', 'close groups or single gaps that you fixed by hand, as in 1,3.2', picksFrom)
    .option('--note <text>', 'with --resolve: what fixed them')
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async ({ format, apply, resolve, note }) =>
      report(format, await gaps({ apply, resolve, note }), formatGaps),
    );
}

function picksFrom(text: string): GapPicks {
  return text.trim().toLowerCase() === 'all' ? 'all' : text.split(/[\s,]+/).filter(Boolean);
}
