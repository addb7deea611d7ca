// Ten times the files, commits, scars or transcripts costs at most about ten times the time.
import fs from 'node:fs';
import path from 'node:path';
import { history, scarFiles, sourceTree, TREE_FRONTS } from '../samples.mjs';
import { writeTranscripts } from '../transcripts.mjs';

const ABOUT_TEN = 12;
const forget = (folder) => () => fs.rmSync(folder, { recursive: true, force: true });

/** Each makes its case for a size of 1 or 10. */
const GROWTHS = {
  'files, for check --all (500 to 5,000)': (bench, size) => ({
    command: bench.scars('check', '--all'),
    cwd: bench.repository(`files-${size}`, { ...sourceTree(500 * size), ...scarFiles(TREE_FRONTS) }),
    expect: /20 scars/,
  }),

  'commits, for rewind (500 to 5,000)'(bench, size) {
    const tree = sourceTree(300);
    const cwd = bench.repository(`commits-${size}`, { ...tree, ...scarFiles(TREE_FRONTS) });
    bench.addCommits(cwd, history(tree, 500 * size));
    return { command: bench.scars('rewind', '--commits', String(500 * size)), cwd, expect: /rule-\d+/ };
  },

  'scars, compiled afresh for check (400 to 4,000)'(bench, size) {
    const fronts = Array.from({ length: 400 * size }, (_, n) =>
      n % 5 ? `match:\n  text: '\\border${n}\\('` : `language: python\nmatch:\n  code: load_order_${n}($$$)`,
    );
    const cwd = bench.repository(`scars-${size}`, { ...sourceTree(20), ...scarFiles(fronts) });
    return { command: bench.scars('check', '--all'), cwd, before: forget(`${cwd}/.git/scars`), expect: /00 scars/ };
  },

  'transcripts, for a first retro (50 to 500 MB)'(bench, size) {
    const home = path.join(bench.scratch, `home-${size}`);
    writeTranscripts(path.join(home, '.claude/projects'), 50 * size);
    const env = { HOME: home, SCARS_HOME: path.join(home, 'scars') };
    return {
      command: bench.scars('retro', 'all'),
      cwd: home,
      env,
      before: forget(env.SCARS_HOME),
      expect: /Corrections/,
    };
  },
};

export default async function scalingSuite(bench) {
  for (const [name, make] of Object.entries(GROWTHS)) {
    const { one, ten } = bench.interleave({ one: make(bench, 1), ten: make(bench, 10) }, { rounds: 3 });
    const detail = `${ten.toFixed(0)} ms / ${one.toFixed(0)} ms`;
    bench.report(`ten times the ${name}`, ten / one, { atMost: ABOUT_TEN, detail });
  }
}
