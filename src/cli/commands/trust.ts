import type { Command } from '@commander-js/extra-typings';
import { type ScarScriptFile, type TrustResult, trust } from '../../keep/trust.js';
import { problemLines } from '../../report/common.js';
import type { Style } from '../../report/style.js';
import { EXIT, formatOption, isInteractive, print, report, terminalStyle, yesOption } from '../terminal.js';

export function register(program: Command): void {
  program
    .command('trust')
    .description('read the scripts of script scars, and let them run until they change')
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async ({ format, yes }) => {
      const result = await trust({
        approve: yes ? () => true : isInteractive() && format === 'pretty' ? ask : undefined,
      });
      report(format, result, formatTrust);
      process.exitCode =
        result.problems.length > 0 || result.scripts.some(({ trusted }) => !trusted) ? EXIT.findings : EXIT.clean;
    });
}

async function ask({ scar, files }: ScarScriptFile): Promise<boolean> {
  const { confirm } = await import('@clack/prompts');
  const style = terminalStyle();
  print(files.flatMap(({ path, text }) => [style.bold(path), style.plain(text)]));
  return (
    (await confirm({
      message: `Let ${style.cyan(scar)} run this, with your rights, on every action that it covers?`,
      initialValue: false,
    })) === true
  );
}

function formatTrust({ scripts, problems }: TrustResult, style: Style): string[] {
  if (scripts.length + problems.length === 0) return ['No scar here has a script.'];
  const lines = scripts.map(({ scar, files, trusted }) => {
    const status = trusted ? style.green('trusted') : style.yellow('not trusted');
    return `${status} ${style.cyan(scar)} ${style.plain(files.map(({ path }) => path).join(', '))}`;
  });
  const advice = scripts.every(({ trusted }) => trusted)
    ? []
    : ['Read them, then run `scars trust` in a terminal, or `scars trust --yes`.'];
  return [...lines, ...problemLines(problems, style), ...advice];
}
