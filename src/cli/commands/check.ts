import { type Command, Option } from '@commander-js/extra-typings';
import { check } from '../../enforce/check/check.js';
import { formatCheck } from '../../report/findings.js';
import { reportFindings } from '../findings.js';
import { formatOption, scarFileOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('check')
    .description('judge the uncommitted change by the scars; exit 1 on a block finding')
    .argument('[paths...]', 'judge these files or folders whole')
    .option('--staged', 'judge what is staged')
    .option('--since <ref>', 'judge everything since the merge base with a revision')
    .option('--committed', 'with --since: judge the commits, and nothing that is uncommitted')
    .option('--all', 'judge every file whole')
    .option('--message-file <file>', 'judge a commit message, as a commit-msg hook does')
    .addOption(
      new Option('--fail-on <level>', 'the weakest level that exits 1').choices(['warn', 'ask', 'block'] as const),
    )
    .option('--strict', 'also exit 1 when a scar is broken, or its language pack is missing')
    .addOption(scarFileOption())
    .addOption(formatOption('sarif', 'github'))
    .action(async (paths, { format, ...options }) =>
      reportFindings(format, await check({ ...options, paths }), formatCheck),
    );
}
