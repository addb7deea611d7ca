// How soon the command line answers, in a project with 100 scars.
import { hundredScars } from '../samples.mjs';

const BUDGET = 3;

export default async function startSuite(bench) {
  const cwd = bench.repository('app', hundredScars());
  const cases = {
    '--help': { command: bench.scars('--help'), cwd, expect: /Usage: scars/ },
    list: { command: bench.scars('list'), cwd, expect: /rule-99/ },
  };
  const times = bench.interleave({ node: bench.bareNode, ...cases }, { warmUps: 3 });
  for (const name of Object.keys(cases))
    bench.report(`${name} / node -e 0`, times[name] / times.node, {
      atMost: BUDGET,
      detail: `${times[name].toFixed(0)} ms / ${times.node.toFixed(0)} ms`,
    });
}
