import { InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { createStyle, type Style } from '../report/style.js';

export const EXIT = { clean: 0, findings: 1, couldNotRun: 2 } as const;

export function terminalStyle(stream: NodeJS.WriteStream = process.stdout): Style {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR || process.argv.includes('--no-color')) return createStyle(false);
  return createStyle(FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY === true && TERM !== 'dumb');
}

/** Whether there is a person to ask. */
export function isInteractive(): boolean {
  return process.stdin.isTTY === true && process.stdout.isTTY === true;
}

export function print(lines: string | readonly string[]): void {
  const text = typeof lines === 'string' ? lines : lines.join('\n');
  if (text !== '') process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

/** Prints `result` as JSON, or as `pretty` lays it out. */
export function report<Result>(
  format: string,
  result: Result,
  pretty: (result: Result, style: Style) => string | readonly string[],
): void {
  print(format === 'json' ? JSON.stringify(result, null, 2) : pretty(result, terminalStyle()));
}

/** `--format pretty|json`, with any further formats of one command. */
export function formatOption<const Extra extends string = never>(...extra: Extra[]) {
  return new Option('--format <format>', 'how to print the result')
    .choices(['pretty', 'json', ...extra] as ('pretty' | 'json' | Extra)[])
    .default('pretty' as const);
}

/** Every command that changes files takes it, so that scripts can pass it without knowing which would ask. */
export function yesOption() {
  return new Option('-y, --yes', 'do not ask');
}

export function scarFileOption() {
  return new Option('--scar-file <file>', 'a file of recorded misses (default: review_scars.jsonl)');
}

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError('Give a whole number above zero.');
  return Number(text);
}

/** Runs `work` with a status line on stderr, which only a terminal gets. */
export async function withProgress<Result>(work: (show: (status: string) => void) => Promise<Result>): Promise<Result> {
  const { stderr } = process;
  if (!stderr.isTTY) return work(() => {});
  try {
    return await work((status) => stderr.write(`\r\x1b[K${status.slice(0, (stderr.columns || 80) - 1)}`));
  } finally {
    stderr.write('\r\x1b[K');
  }
}
