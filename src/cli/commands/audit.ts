import { type Command, Option } from '@commander-js/extra-typings';
import { audit } from '../../audit.js';
import { MODEL_HOSTS } from '../../hosts/model.js';
import { formatAudit } from '../../report/dashboard/terminal.js';
import { formatOption, report, withProgress, yesOption } from '../terminal.js';
import { daysOption, periodOption } from '../window-options.js';

export function register(program: Command): void {
  program
    .command('audit')
    .description('settle open outcomes, then write the dashboard')
    .addOption(new Option('--model <host>', 'let your own agent judge what is still unknown').choices(MODEL_HOSTS))
    .option('--out <file>', 'where to write the dashboard (default: beside the log)')
    .addOption(daysOption())
    .addOption(periodOption())
    .addOption(yesOption())
    .addOption(formatOption())
    .action(async ({ format, model, out, period, days = period || undefined }) => {
      const result = await withProgress((onProgress) => {
        onProgress('Reading the log and the history…');
        return audit({ model, out, days, onProgress, ...(days && !out && { markdown: true }) });
      });
      report(format, result, (_, style) => formatAudit(result, style, model !== undefined));
    });
}
