// `scars retro` on generated transcripts: 1,000 MB, or SCARS_BENCH_MEGABYTES. Peer: retro, the command of a scanner
// that takes the same flags.
import fs from 'node:fs';
import path from 'node:path';
import { writeTranscripts } from '../transcripts.mjs';

const MEGABYTES = Number(process.env.SCARS_BENCH_MEGABYTES ?? 1000);
const FLAGS = ['--all', '--format', 'json'];

export default async (bench) => {
  const corpus = (name, megabytes) => {
    const folder = path.join(bench.scratch, name);
    const prompts = writeTranscripts(path.join(folder, 'projects'), megabytes);
    // A run counts only if it read every prompt.
    const common = { env: { CLAUDE_CONFIG_DIR: folder }, expect: new RegExp(`"user_msgs": ${prompts},`) };
    const ours = (state) => ({
      ...common,
      command: bench.scars('retro', ...FLAGS),
      env: { ...common.env, SCARS_HOME: state },
    });
    const cold = path.join(folder, 'cold');
    return {
      first: { ...ours(cold), before: () => fs.rmSync(cold, { recursive: true, force: true }) },
      second: ours(path.join(folder, 'warm')),
      ...(bench.peers.retro && {
        peer: { ...common, command: `${bench.peers.retro} ${FLAGS.join(' ')} --limit 1000000` },
      }),
    };
  };
  const whole = corpus('whole', MEGABYTES);
  const ms = bench.interleave({ ...whole, quarter: corpus('quarter', MEGABYTES / 4).first }, { rounds: 3 });

  bench.report(`first run on ${MEGABYTES} MB`, ms.first, { unit: 'ms' });
  bench.report('second run', ms.second, { unit: 'ms' });
  bench.report('first run, against a quarter of the data', ms.first / ms.quarter, { atMost: 4.5 });
  bench.report("first run, times the peer's speed", ms.peer && ms.peer / ms.first, { atLeast: 2.5 });
  bench.report("second run, times the peer's speed", ms.peer && ms.peer / ms.second, { atLeast: 10 });
  bench.report('peak memory of a first run', bench.peakMegabytes(whole.first), { unit: 'MB', atMost: 300 });
};
