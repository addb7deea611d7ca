// `try` on 250,000 lines, and `explain` beside a hook call that starts cold.
import fs from 'node:fs';
import path from 'node:path';
import { CODE_FRONTS, history, scarFiles, sourceTree, TREE_FRONTS } from '../samples.mjs';
import { beforeToolCases, guardedProject } from './hook.mjs';

const DRAFTS = 30;
const PARSING = 'thirty that parse every file';
const BUDGETS = { one: 1, thirty: 3 };
const draftOf = (front) => `---\n${front}\n---\n# A draft\n\n## Bad\n\`\`\`text\nnothing\n\`\`\`\n`;

export default async function proofSuite(bench) {
  const tree = sourceTree(1250);
  const [first] = CODE_FRONTS;
  const cwd = bench.repository('history', { ...tree, ...scarFiles([first]) });
  bench.addCommits(cwd, history(tree, 200));
  const parsing = path.join(bench.scratch, 'parsing');
  bench.git(bench.scratch, 'clone', '-q', cwd, parsing);
  bench.write(parsing, scarFiles([TREE_FRONTS.find((front) => !CODE_FRONTS.includes(front))]));
  const draftsOf = (name, fronts) => {
    const files = Array.from({ length: DRAFTS }, (_, n) => [
      `${name}/${n}.md`,
      draftOf(fronts[n] ?? `match:\n  text: 'legacy_${n}\\('`),
    ]);
    bench.write(bench.scratch, Object.fromEntries(files));
    return files.map(([file]) => `../${file}`);
  };
  const [drafts, needingTrees] = [draftsOf('drafts', CODE_FRONTS), draftsOf('trees', TREE_FRONTS)];
  const cache = path.join(cwd, '.git/scars/cache');
  const forgetProofs = () => {
    for (const name of fs.existsSync(cache) ? fs.readdirSync(cache) : [])
      if (name.startsWith('learn-')) fs.rmSync(path.join(cache, name));
  };
  const tryOf = (files) => ({
    command: bench.scars('try', ...files),
    cwd,
    before: forgetProofs,
    expect: /today[\s\S]*Replayed 200 commits/,
  });
  const ms = bench.interleave(
    {
      one: tryOf(drafts.slice(0, 1)),
      thirty: tryOf(drafts),
      [PARSING]: tryOf(needingTrees),
      'thirty once more': { ...tryOf(drafts), before: () => bench.run(tryOf(drafts)) },
      check: { command: bench.scars('check', '--all'), cwd, expect: /rule-|No findings/ },
      rewind: { command: bench.scars('rewind', '--commits', '200'), cwd, expect: /rule-/ },
      checkParsing: { command: bench.scars('check', '--all'), cwd: parsing, expect: /rule-|No findings/ },
      rewindParsing: { command: bench.scars('rewind', '--commits', '200'), cwd: parsing, expect: /rule-/ },
    },
    { rounds: 7 },
  );
  const { check, rewind, checkParsing, rewindParsing, ...tries } = ms;
  for (const [name, time] of Object.entries(tries)) {
    const detail = `${time.toFixed(0)} ms`;
    bench.report(`try, ${name} / (check --all + rewind)`, time / (check + rewind), { atMost: BUDGETS[name], detail });
  }
  const likeForLike = ms[PARSING] / (checkParsing + rewindParsing);
  bench.report(`try, ${PARSING} / the same for one of them`, likeForLike, { atMost: BUDGETS.thirty });

  const root = guardedProject(bench, 'app', { 'src/index.ts': '' });
  const denied = beforeToolCases(bench, root, 'claude-code')['claude-code: a command that is denied'];
  const { hook, explain } = bench.interleave({
    hook: { ...denied, env: { ...denied.env, SCARS_RESIDENT: 'off' } },
    explain: { command: bench.scars('explain', '--command', 'cd src && npm install zod'), cwd: root, expect: /fires/ },
  });
  bench.report('explain / a cold hook call', explain / hook, { atMost: 2, detail: `${explain.toFixed(0)} ms` });
}
