import { basename, dirname } from '../../syntax/paths.js';
import type { Environment } from '../home.js';
import { tryGit } from './run.js';

interface LineOrigin {
  /** When its author wrote it, in milliseconds. */
  time: number;
  /** It comes from the oldest commit here, so in a shallow clone it may be older. */
  isBoundary: boolean;
}

const BLAME_MS = 10_000;

/** Where each of `lines` of the absolute `file` comes from. A line that is not committed has no entry. */
export function blameLines(file: string, lines: readonly number[], env: Environment): Map<number, LineOrigin> {
  const ranges = [...new Set(lines)].flatMap((line) => ['-L', `${line},${line}`]);
  const args = ['blame', '--line-porcelain', '--no-textconv', '-w', '-M', ...ranges, '--', basename(file)];
  const output = tryGit({ root: dirname(file), env }, args, { timeoutMs: BLAME_MS }) ?? '';
  const origins = new Map<number, LineOrigin>();
  // The line's own text, which starts with a tab, ends each record.
  for (const record of output.split(/^\t[^\n]*\n/m)) {
    const line = /^(?!0{40})[0-9a-f]{40,64} \d+ (\d+)/.exec(record)?.[1];
    const seconds = /^author-time (\d{1,11})$/m.exec(record)?.[1];
    if (line && seconds)
      origins.set(Number(line), { time: Number(seconds) * 1000, isBoundary: /^boundary$/m.test(record) });
  }
  return origins;
}
