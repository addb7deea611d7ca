// A first `learn`, and one after a further commit.
// --peer "release=COMMAND" starts the program of release 0.1, as in "node ../scars-0.1/dist/scars.cjs".
// LEARN_REPOSITORY names a git repository to clone, in place of the generated one.
import fs from 'node:fs';
import path from 'node:path';
import { history, sourceTree } from '../samples.mjs';

const COMMITS = 600;
/** Every third commit says that it is a fix. */
const FIX_EVERY = 3;

function generated(bench) {
  const tree = sourceTree(500);
  const root = bench.repository('project', { ...tree, 'AGENTS.md': '- Never use `console.log`.\n' });
  const commits = history(tree, COMMITS).map(([subject, files], n) => [n % FIX_EVERY ? subject : `Fix ${n}`, files]);
  bench.addCommits(root, commits);
  return root;
}

function cloned(bench, source) {
  bench.git(bench.scratch, 'clone', '-q', '--shared', path.resolve(source), 'project');
  return path.join(bench.scratch, 'project');
}

export default async function learnSuite(bench) {
  const cwd = process.env.LEARN_REPOSITORY ? cloned(bench, process.env.LEARN_REPOSITORY) : generated(bench);
  const state = path.join(cwd, '.git/scars');
  const [kept, remove] = [
    path.join(bench.scratch, 'kept'),
    (folder) => fs.rmSync(folder, { recursive: true, force: true }),
  ];
  const first = { command: bench.scars('learn'), cwd, expect: /propos/, before: () => remove(state) };

  const head = bench.git(cwd, 'rev-parse', 'HEAD').trim();
  bench.git(cwd, 'checkout', '-q', 'HEAD~1');
  bench.run(first);
  fs.renameSync(state, kept);
  bench.git(cwd, 'checkout', '-q', head);
  const restore = () => {
    remove(state);
    fs.cpSync(kept, state, { recursive: true });
  };

  const { release } = bench.peers;
  const ms = bench.interleave(
    {
      first,
      next: { ...first, before: restore },
      ...(release && { release: { ...first, command: `${release} learn` } }),
    },
    { rounds: 5, warmUps: 0 },
  );
  const detail = (...names) => names.map((name) => `${ms[name]?.toFixed(0)} ms`).join(' / ');
  bench.report('learn after one more commit / a first learn', ms.next / ms.first, {
    atMost: 0.2,
    detail: detail('next', 'first'),
  });
  bench.report("a first learn / the release's", release && ms.first / ms.release, {
    atMost: 0.5,
    detail: release && detail('first', 'release'),
  });
}
