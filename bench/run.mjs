// npm run bench -- [SUITE...] [--rounds N] [--peer NAME=COMMAND]...
// Each file in suites/ exports `async (bench) => void` and reports its budgets. See docs/figures.md.
import fs from 'node:fs';
import os from 'node:os';
import { parseArgs } from 'node:util';
import { createBench } from './harness.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string' }, peer: { type: 'string', multiple: true, default: [] } },
});
const suites = fs.readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.mjs$/, ''));
const unknown = positionals.find((name) => !suites.includes(name));
if (unknown) {
  console.error(`There is no suite "${unknown}". Choose from: ${suites.join(', ')}.`);
  process.exit(2);
}
const peers = Object.fromEntries(values.peer.map((pair) => pair.split(/=(.*)/s, 2)));

console.log(
  `Node ${process.version}, ${os.availableParallelism()} x ${os.cpus()[0]?.model}, load ${os.loadavg()[0].toFixed(1)}`,
);
for (const name of positionals.length > 0 ? positionals : suites) {
  console.log(`\n${name}`);
  const bench = createBench({ peers, rounds: values.rounds && Number(values.rounds) });
  try {
    await (await import(`./suites/${name}.mjs`)).default(bench);
  } finally {
    bench.cleanUp();
  }
  if (bench.missed > 0) process.exitCode = 1;
}
