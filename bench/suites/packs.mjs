// The hook in a project with ten packs of 50 scars, against the budgets that hold for 100 scars.
// It takes the peer `release`, as the suite `hook` does.
import path from 'node:path';
import { hundredScars } from '../samples.mjs';
import { beforeToolCases, guardedProject, releaseCases, reportAgainstNode, withResident } from './hook.mjs';

const PACKS = 10;
const WARM_UPS = 10;

/** The hundred, and four more of each that look for other words. */
function fiveHundredScars() {
  const varied = (text, round) =>
    text
      .replace(/(code: ')(?:\$[A-Z]+\.)?/, `$1api${round}.`)
      .replace(/legacy|total|task/, `$&${round}x`)
      .replace('npm install', `npm script${round}`);
  const texts = Object.values(hundredScars());
  return [0, 1, 2, 3, 4].flatMap((round) =>
    texts.map((text) => (round === 0 ? text : varied(text, round).replace('.$A as', ' as'))),
  );
}

export default async function packsSuite(bench) {
  const root = guardedProject(bench, 'app', { 'src/index.ts': '' }, {});
  const folders = Array.from({ length: PACKS }, (_, index) => path.join(bench.scratch, `pack-${index}`));
  for (const [index, text] of fiveHundredScars().entries())
    bench.write(folders[index % PACKS], { [`rule-${index}.md`]: text });
  bench.write(root, { '.scars/config.yml': 'levels: { rule-499: warn }\n' });
  const { ms } = bench.run({ command: bench.scars('add', '--yes', ...folders), cwd: root, expect: /Done/ });
  bench.report('adding them, with their proofs', ms / 1000, { unit: 's' });
  const cases = beforeToolCases(bench, root, 'claude-code');
  for (const [name, cold] of Object.entries(cases)) cases[`resident, ${name}`] = withResident(cold);
  Object.assign(cases, releaseCases(bench, root));
  reportAgainstNode(bench, bench.interleave({ node: bench.bareNode, ...cases }, { warmUps: WARM_UPS }));
}
