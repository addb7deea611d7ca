import type { Command } from '@commander-js/extra-typings';
import { tryDrafts } from '../../learn/try.js';
import { formatProofs } from '../../report/try.js';
import { withProofOptions } from '../source-options.js';
import { EXIT, formatOption, positiveInteger, report } from '../terminal.js';

export function register(program: Command): void {
  const command = program
    .command('try')
    .description("prove drafts on their lesson's real mistake, today's code and history; exit 1 if one is refuted")
    .argument('<drafts...>', 'scar files that are not in force');
  withProofOptions(command)
    .option('--samples <n>', 'show up to this many hits of each kind, in place of a few', positiveInteger)
    .addOption(formatOption())
    .action(async (drafts, { format, ...options }) => {
      const result = await tryDrafts({ ...options, drafts });
      report(format, result, (proofs, style) => formatProofs(proofs, style, options.samples));
      if (result.drafts.some(({ verdict }) => verdict === 'refuted')) process.exitCode = EXIT.findings;
    });
}
