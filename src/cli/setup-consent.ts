import { ScarsError } from '../errors.js';
import { changeLines } from '../report/setup.js';
import type { Style } from '../report/style.js';
import type { SetupResult } from '../setup/init.js';
import { isInteractive, print, terminalStyle } from './terminal.js';

export function listOfNames(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').filter((name) => name.trim() !== '')];
}

export function withConsent(
  flags: { yes?: boolean; dryRun?: boolean },
  run: (dryRun: boolean) => Promise<SetupResult>,
): Promise<SetupResult | undefined> {
  return withPreview(flags, run, (plan, style) => (plan.changes.length > 0 ? changeLines(plan, style) : []));
}

/** Runs `run` for real only with --yes, or once the person at the terminal has seen the changes and agreed. */
export async function withPreview<Result>(
  flags: { yes?: boolean; dryRun?: boolean },
  run: (dryRun: boolean) => Promise<Result>,
  changesOf: (plan: Result, style: Style) => string[],
): Promise<Result | undefined> {
  if (flags.yes || flags.dryRun) return run(flags.dryRun === true);
  const plan = await run(true);
  if (changesOf(plan, terminalStyle()).length === 0) return run(false);
  if (!isInteractive()) {
    const changes = changesOf(plan, terminalStyle(process.stderr)).join('\n');
    throw new ScarsError(
      `Nothing was changed, because there is no terminal to ask on. It would:\n${changes}`,
      'Add --yes to go ahead.',
    );
  }
  print(['', ...changesOf(plan, terminalStyle()), '']);
  const { confirm } = await import('@clack/prompts');
  return (await confirm({ message: 'Make these changes?' })) === true ? run(false) : undefined;
}
