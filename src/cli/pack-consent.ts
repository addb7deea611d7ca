import type { PackOptions, PacksResult } from '../keep/packs/index.js';
import { formatPackChanges, formatPackOutcome } from '../report/packs.js';
import { isInteractive, print, terminalStyle } from './terminal.js';

/** Shows the proofs, and then takes the packs only with --yes, or if the person at the terminal agrees. */
export async function withPackConsent(
  { format, yes, dryRun }: { format: string; yes?: boolean; dryRun?: boolean },
  run: (approve: PackOptions['approve']) => Promise<PacksResult>,
): Promise<PacksResult> {
  const [isPretty, style] = [format === 'pretty', terminalStyle()];
  const result = await run(async (preview) => {
    if (isPretty) print([...formatPackChanges(preview, style), '\n']);
    if (yes || dryRun || !isPretty || !isInteractive()) return yes === true && !dryRun;
    const { confirm } = await import('@clack/prompts');
    return (await confirm({ message: 'Take these scars?' })) === true;
  });
  if (isPretty)
    print([
      ...(result.status === 'current' ? formatPackChanges(result, style) : []),
      ...formatPackOutcome(result, style),
    ]);
  return result;
}
