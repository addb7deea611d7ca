// `try` on 250,000 lines, and `explain` beside a hook call that starts cold.
import { CODE_FRONTS, history, scarFiles, sourceTree } from '../samples.mjs';
import { beforeToolCases, guardedProject } from './hook.mjs';

const DRAFTS = 30;
const draftOf = (front) => `---\n${front}\n---\n# A draft\n\n## Bad\n\`\`\`text\nnothing\n\`\`\`\n`;

export default async function proofSuite(bench) {
  const tree = sourceTree(1250);
  const [first] = CODE_FRONTS;
  const cwd = bench.repository('history', { ...tree, ...scarFiles([first]) });
  bench.addCommits(cwd, history(tree, 200));
  const fronts = Array.from({ length: DRAFTS }, (_, n) => CODE_FRONTS[n] ?? `match:\n  text: 'legacy_${n}\\('`);
  bench.write(bench.scratch, Object.fromEntries(fronts.map((front, n) => [`${n}.md`, draftOf(front)])));
  const tryOf = (count) => ({
    command: bench.scars('try', ...fronts.slice(0, count).map((_, n) => `../${n}.md`)),
    cwd,
    expect: /today[\s\S]*Replayed 200 commits/,
  });
  const ms = bench.interleave(
    {
      one: tryOf(1),
      thirty: tryOf(DRAFTS),
      check: { command: bench.scars('check', '--all'), cwd, expect: /rule-|No findings/ },
      rewind: { command: bench.scars('rewind', '--commits', '200'), cwd, expect: /rule-/ },
    },
    { rounds: 7 },
  );
  for (const [name, atMost] of Object.entries({ one: 1, thirty: 3 })) {
    const detail = `${ms[name].toFixed(0)} ms`;
    bench.report(`try, ${name} / (check --all + rewind)`, ms[name] / (ms.check + ms.rewind), { atMost, detail });
  }

  const root = guardedProject(bench, 'app', { 'src/index.ts': '' });
  const denied = beforeToolCases(bench, root, 'claude-code')['claude-code: a command that is denied'];
  const { hook, explain } = bench.interleave({
    hook: { ...denied, env: { ...denied.env, SCARS_RESIDENT: 'off' } },
    explain: { command: bench.scars('explain', '--command', 'cd src && npm install zod'), cwd: root, expect: /fires/ },
  });
  bench.report('explain / a cold hook call', explain / hook, { atMost: 2, detail: `${explain.toFixed(0)} ms` });
}
