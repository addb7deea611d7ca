import type { Command } from '@commander-js/extra-typings';
import { review } from '../../enforce/review/review.js';
import { formatReview } from '../../report/review.js';
import { reportFindings } from '../findings.js';
import { formatOption, scarFileOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('review')
    .description('review the uncommitted change by the checklist and the scars; exit 1 on a block or critical finding')
    .argument('[paths...]', 'review these files or folders whole')
    .option('--staged', 'review what is staged')
    .option('--since <ref>', 'review everything since the merge base with a revision')
    .option('--all', 'review every file whole')
    .addOption(scarFileOption())
    .addOption(formatOption('sarif', 'github'))
    .action(async (paths, { format, ...options }) =>
      reportFindings(format, await review({ ...options, paths }), formatReview),
    );
}
