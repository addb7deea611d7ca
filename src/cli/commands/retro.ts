import type { Command } from '@commander-js/extra-typings';
import { ScarsError } from '../../errors.js';
import { describeSize } from '../../limits.js';
import { retro } from '../../notice/retro/index.js';
import type { ScanProgress } from '../../notice/retro/scan/index.js';
import { retroPage } from '../../report/retro/page.js';
import { prettyRetro } from '../../report/retro/terminal.js';
import { resolve, toPosix } from '../../syntax/paths.js';
import { parseChoice } from '../choice.js';
import { formatOption, positiveInteger, print, report, withProgress, yesOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('retro')
    .description("find what keeps going wrong in your agents' transcripts")
    .argument('[scope...]', 'a window such as 7d, and "all" for every project')
    .option('--project <dir>', 'the project to read (default: the current one)')
    .option('--all', 'read every project on this machine')
    .option('--days <n>', 'the window in days (default: 30)', positiveInteger)
    .option('--limit <n>', 'report on only the latest n conversations', positiveInteger)
    .option('--max-excerpt <n>', 'the most characters of a quote (default: 220)', positiveInteger)
    .option('--patterns <file>', 'a JSON pack of further cues')
    .option('--full', 'do not cap the lists in JSON')
    .option('--pr <n>', 'learn from a pull request instead, as `learn --pr` does')
    .option('--apply <all|1,3>', 'with --pr: write these proposals', parseChoice)
    .addOption(yesOption())
    .addOption(formatOption('html'))
    .action(async (scope, { project, patterns, format, pr, apply, yes, ...flags }) => {
      if (pr !== undefined) {
        if (format === 'html') throw new ScarsError('--pr has no HTML report.', 'Use --format pretty or json.');
        return (await import('../learn-flow.js')).runLearn({ cwd: project, pr, apply }, { format, yes });
      }
      if (apply) throw new ScarsError('--apply goes with --pr.', 'For transcripts, run `scars learn --transcripts`.');
      const options = {
        ...scopeFrom(scope),
        ...flags,
        cwd: project,
        patterns: patterns && resolve(toPosix(process.cwd()), patterns),
      };
      const result = await withProgress((show) =>
        retro({ ...options, onProgress: (progress) => show(statusOf(progress)) }),
      );
      if (format === 'html') print(retroPage(result));
      else report(format, result, prettyRetro);
    });
}

function scopeFrom(words: readonly string[]): { all?: boolean; days?: number } {
  const scope: { all?: boolean; days?: number } = {};
  for (const word of words) {
    const days = /^([1-9]\d{0,5})d?$/i.exec(word)?.[1];
    if (days) scope.days = Number(days);
    else if (word.toLowerCase() === 'all') scope.all = true;
    else
      throw new ScarsError(
        `"${word}" is neither a window nor "all".`,
        'Write a window as 7d, and name a folder with --project.',
      );
  }
  return scope;
}

function statusOf({ files, totalFiles, bytes, totalBytes }: ScanProgress): string {
  return `Reading transcripts: ${files} of ${totalFiles}, ${describeSize(bytes)} of ${describeSize(totalBytes)}`;
}
