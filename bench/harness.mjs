import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const BIN = path.resolve(import.meta.dirname, '../dist/scars.cjs');
const GNU_TIME = '/usr/bin/time';

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/**
 * A case is `{ command, cwd, input, env, before, expect }`. `command` is an argument list, or a string for a shell.
 * `before` runs untimed ahead of each round; `input` may be a function; `expect` is a regex for the output, so that a
 * fast failure is never timed as a success.
 */
export function createBench({ peers, rounds: forcedRounds }) {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'scars-bench-')));
  const home = path.join(scratch, 'home');
  fs.mkdirSync(home);
  const identity = { NAME: 'bench', EMAIL: 'bench@example.com' };
  const env = {
    PATH: [path.dirname(process.execPath), process.env.PATH].join(path.delimiter),
    HOME: home,
    ...Object.fromEntries(
      ['AUTHOR', 'COMMITTER'].flatMap((role) =>
        Object.entries(identity).map(([key, value]) => [`GIT_${role}_${key}`, value]),
      ),
    ),
  };

  function run({ command, cwd = scratch, input = '', env: extra, before, expect }, prefix = []) {
    before?.();
    const [program, ...args] = [...prefix, ...(typeof command === 'string' ? ['sh', '-c', command] : command)];
    const options = {
      cwd,
      env: { ...env, ...extra },
      input: typeof input === 'function' ? input() : input,
      maxBuffer: 2 ** 30,
    };
    const start = performance.now();
    const { status, stdout, stderr, error } = spawnSync(program, args, options);
    const ms = performance.now() - start;
    if (error || status > 2 || status === null || (expect ? !expect.test(String(stdout)) : status === 2)) {
      throw new Error(
        `${[command].flat().join(' ')} ended with ${status}: ${error ?? `${stdout}${stderr}`.slice(0, 2000)}`,
      );
    }
    return { ms, stdout: String(stdout), stderr: String(stderr) };
  }

  const bench = {
    scratch,
    home,
    env,
    /** Shell commands by name, from `--peer NAME=COMMAND`. */
    peers,
    /** From `--rounds`. */
    rounds: forcedRounds,
    missed: 0,
    run,
    scars: (...args) => [process.execPath, BIN, ...args],
    bareNode: { command: [process.execPath, '-e', '0'] },

    write(root, files) {
      for (const [file, text] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
        fs.writeFileSync(path.join(root, file), text);
      }
    },

    git: (root, ...args) => execFileSync('git', args, { cwd: root, env, encoding: 'utf8', maxBuffer: 2 ** 30 }),

    /** A repository with `files` committed. */
    repository(name, files = {}) {
      const root = path.join(scratch, name);
      bench.write(root, { '.gitignore': 'node_modules\n', ...files });
      for (const args of [
        ['init', '-q', '-b', 'main'],
        ['config', 'gc.auto', '0'],
        ['add', '-A'],
        ['commit', '-q', '-m', 'Begin'],
      ])
        bench.git(root, ...args);
      return root;
    },

    /** Adds commits, each `[subject, files]`, an hour apart and ending now. */
    addCommits(root, commits) {
      const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
      const stream = commits.map(([subject, files], index) => {
        const time = Math.floor(Date.now() / 1000) - (commits.length - index) * 3600;
        const head = `commit refs/heads/main\ncommitter bench <bench@example.com> ${time} +0000\n${data(subject)}`;
        const changes = Object.entries(files).map(([file, text]) => `M 644 inline ${file}\n${data(text)}`);
        return `${head}${index === 0 ? 'from refs/heads/main^0\n' : ''}${changes.join('')}`;
      });
      execFileSync('git', ['fast-import', '--quiet'], { cwd: root, env, input: stream.join('') });
      bench.git(root, 'reset', '-q', '--hard');
      bench.git(root, 'repack', '-adfq');
    },

    /** The median wall time of each case in ms. Each round runs them all, in a new order. */
    interleave(cases, { rounds = 21, warmUps = 1 } = {}) {
      const times = Object.fromEntries(Object.keys(cases).map((name) => [name, []]));
      for (let round = -warmUps; round < (forcedRounds ?? rounds); round++) {
        const order = Object.keys(cases)
          .map((name) => [Math.random(), name])
          .sort(([a], [b]) => a - b);
        for (const [, name] of order) {
          const { ms } = run(cases[name]);
          if (round >= 0) times[name].push(ms);
        }
      }
      return Object.fromEntries(Object.entries(times).map(([name, list]) => [name, median(list)]));
    },

    /** The most memory that a case held, in MB. Undefined without GNU time. */
    peakMegabytes(benchCase) {
      if (process.platform !== 'linux' || !fs.existsSync(GNU_TIME)) return undefined;
      return Number(run(benchCase, [GNU_TIME, '-f', '%M']).stderr.trim().split('\n').at(-1)) / 1024;
    },

    /** Prints a figure. With `atMost` or `atLeast` it is a budget, and a miss makes the run exit 1. */
    report(label, value, { unit = 'x', atMost, atLeast, detail = '' } = {}) {
      const holds = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
      const budget = atMost === undefined ? (atLeast === undefined ? '' : `>= ${atLeast}`) : `<= ${atMost}`;
      const verdict = value === undefined ? 'not measured' : budget && (holds ? 'holds' : 'MISSED');
      if (verdict === 'MISSED') bench.missed++;
      const figure = value === undefined ? '' : `${value.toFixed(value < 20 ? 2 : 0)} ${unit}`;
      console.log(
        `  ${label.padEnd(62)} ${figure.padStart(16)}  ${budget.padEnd(10)} ${verdict.padEnd(7)} ${detail}`.trimEnd(),
      );
    },

    cleanUp: () => fs.rmSync(scratch, { recursive: true, force: true }),
  };
  return bench;
}
