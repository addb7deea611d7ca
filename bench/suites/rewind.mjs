// `rewind` and `learn --commit` on 250,000 lines. SCARS_BENCH_CORPUS names a real clone to replay as well.
import { CODE_FRONTS, history, scarFiles, sourceTree } from '../samples.mjs';

const COMMITS = 1000;
const SCARS = scarFiles(CODE_FRONTS);

export default async function rewindSuite(bench) {
  const tree = sourceTree(1250);
  const cwd = bench.repository('history', { ...tree, ...SCARS });
  const reading = (options) => `import yaml\n\ndef settings(path):\n    return yaml.${options}(open(path))\n`;
  bench.addCommits(cwd, [
    ...history(tree, COMMITS),
    ['Read the settings', { 'src/settings.py': reading('full_load') }],
    ['Fix reading the settings', { 'src/settings.py': reading('safe_load') }],
  ]);
  const learn = { command: bench.scars('learn', '--commit', 'HEAD'), cwd, expect: /full_load/ };
  const check = { command: bench.scars('check', '--all'), cwd, expect: /rule-/ };
  const ms = bench.interleave({ ...replayCases(bench, cwd), learn, check }, { rounds: 5 });
  reportReplay(bench, 'rewind, 20 scars and 1,000 commits', ms);
  bench.report('learn --commit / (check --all + rewind)', ms.learn / (ms.check + ms.rewind), {
    atMost: 1,
    detail: `${ms.learn.toFixed(0)} ms`,
  });
  for (const [name, one] of Object.entries({ rewind: replayCases(bench, cwd).rewind, 'learn --commit': learn }))
    bench.report(`${name}, peak memory`, bench.peakMegabytes(one), { unit: 'MB', atMost: 500 });

  if (!process.env.SCARS_BENCH_CORPUS) return;
  // As personal scars, so that the clone is left as it is.
  bench.write(bench.home, SCARS);
  const real = replayCases(bench, process.env.SCARS_BENCH_CORPUS, { SCARS_HOME: `${bench.home}/.scars` });
  reportReplay(bench, 'the same on the real clone', bench.interleave(real, { rounds: 5 }));
}

function replayCases(bench, cwd, env) {
  return {
    rewind: { command: bench.scars('rewind', '--commits', String(COMMITS)), cwd, env, expect: /rule-\d+/ },
    log: { command: ['git', 'log', '-p', '--no-merges', `-${COMMITS}`], cwd, expect: /^commit/ },
  };
}

function reportReplay(bench, label, { rewind, log }) {
  const detail = `${rewind.toFixed(0)} ms / ${log.toFixed(0)} ms`;
  bench.report(`${label} / git log -p`, rewind / log, { atMost: 3, detail });
}
