import type { Command } from '@commander-js/extra-typings';
import { logGap } from '../../notice/gaps/add.js';
import { STAGES } from '../../notice/gaps/stages.js';
import { formatGap } from '../../report/gaps.js';
import { formatOption, report, yesOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('gap')
    .description('log what a later stage caught and an earlier one should have')
    .argument('<should-have>', `the stage that missed it: ${STAGES.join(', ')}`)
    .argument('<caught-by>', 'the stage that caught it')
    .argument('<text...>', 'what happened, and why it was missed')
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async (shouldHave, caughtBy, words, { format }) =>
      report(format, await logGap({ shouldHave, caughtBy, text: words.join(' ') }), formatGap),
    );
}
