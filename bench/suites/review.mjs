// The whole checklist on a large repository. SCARS_BENCH_CORPUS names a real one to use in place of the made-up files.
import fs from 'node:fs';
import path from 'node:path';
import { sourceTree } from '../samples.mjs';

const SOURCE_FILE = /\.(?:py|[cm]?[jt]sx?|go)$/;

export default async function review(bench) {
  const root = process.env.SCARS_BENCH_CORPUS ?? bench.repository('review', sourceTree(1500));
  const lines = bench
    .git(root, 'ls-files', '-z')
    .split('\0')
    .filter((file) => SOURCE_FILE.test(file))
    .reduce((sum, file) => sum + fs.readFileSync(path.join(root, file), 'latin1').split('\n').length - 1, 0);
  const all = { command: bench.scars('review', '--all'), cwd: root, expect: /findings/ };
  const { ms } = bench.interleave({ ms: all }, { rounds: 5 });
  bench.report('review --all, the whole checklist', (lines / ms) * 1000, {
    unit: 'lines/s',
    atLeast: 100_000,
    detail: `${lines} lines in ${ms.toFixed(0)} ms`,
  });
  bench.report('review --all, peak memory', bench.peakMegabytes(all), { unit: 'MB', atMost: 500 });
}
