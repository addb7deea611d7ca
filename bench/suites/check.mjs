// `check` at a commit, and on a whole repository beside the ast-grep CLI: --peer ast-grep=/path/to/ast-grep
import {
  hundredScars,
  needingTrees,
  PYTHON_PATTERNS,
  pythonFile,
  sourceTree,
  TYPESCRIPT_PATTERNS,
  typescriptFile,
} from '../samples.mjs';

export default async function check(bench) {
  staged(bench);
  whole(bench);
}

function staged(bench) {
  const files = (seed) =>
    Object.fromEntries(
      Array.from({ length: 10 }, (_, index) =>
        index % 2 ? [`src/m${index}.py`, pythonFile(200, seed)] : [`src/m${index}.ts`, typescriptFile(200, seed)],
      ),
    );
  const root = bench.repository('staged', { ...hundredScars(), ...files(0) });
  bench.write(root, files(1));
  bench.git(root, 'add', '-A');
  const times = bench.interleave({
    node: bench.bareNode,
    check: { command: bench.scars('check', '--staged'), cwd: root, expect: /10 files, 100 scars/ },
  });
  bench.report('check --staged, 10 files and 100 scars, to node -e 0', times.check / times.node, {
    atMost: 4,
    detail: `${times.check.toFixed(0)} ms`,
  });
}

function whole(bench) {
  const rules = [
    ...needingTrees(TYPESCRIPT_PATTERNS).map((pattern) => ({ language: 'typescript', pattern })),
    ...needingTrees(PYTHON_PATTERNS).map((pattern) => ({ language: 'python', pattern })),
  ];
  const ruleFiles = rules.flatMap(({ language, pattern }, index) => [
    [`.scars/rule-${index}.md`, `---\nlanguage: ${language}\nmatch:\n  code: '${pattern}'\n---\n# A lesson\n`],
    [
      `rules/rule-${index}.yml`,
      `id: rule-${index}\nlanguage: ${language}\nseverity: warning\nrule:\n  pattern: '${pattern}'\n`,
    ],
  ]);
  const cwd = bench.repository('whole', {
    ...sourceTree(1500),
    ...Object.fromEntries(ruleFiles),
    'sgconfig.yml': 'ruleDirs: [rules]\n',
    'src/planted.py': 'os.system(command)\n',
  });
  const peer = bench.peers['ast-grep'];
  const expect = /planted\.py/;
  const times = bench.interleave(
    {
      check: { command: bench.scars('check', '--all', '--format', 'json'), cwd, expect },
      ...(peer ? { peer: { command: `${peer} scan --json=compact`, cwd, expect } } : {}),
    },
    { rounds: 5 },
  );
  bench.report('check --all, 20 patterns, to the ast-grep CLI', peer && times.check / times.peer, {
    atMost: 1.3,
    detail: `${times.check.toFixed(0)} ms for 300,000 lines`,
  });
}
