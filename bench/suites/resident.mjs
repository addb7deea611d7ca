// A resident after a long day's work, against one that has just begun. Each has a home folder of its own.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { beforeToolCases, guardedProject, hookCase, withResident } from './hook.mjs';

const CALLS = { young: 100, old: Number(process.env.SCARS_BENCH_CALLS ?? 10_000) };
const CALLS_PER_TURN = 20;
const CALLS_PER_CONVERSATION = 500;
/** The tenth is the noise of two medians. */
const BUDGETS = { megabytes: 100, slowdown: 1.1 };

function residentIn(home) {
  const base = path.join(home, '.cache/scars');
  const folder = path.join(
    base,
    fs.readdirSync(base).find((name) => name.includes('-')),
  );
  const read = (name) => JSON.parse(fs.readFileSync(path.join(folder, name), 'utf8'));
  return { pid: read('resident.json').pid, calls: read('count') };
}

export default async function residentSuite(bench) {
  const timed = {};
  const homes = {};
  for (const age of ['old', 'young']) {
    const root = guardedProject(bench, age, { 'src/index.ts': '' });
    homes[age] = path.join(bench.scratch, `home-${age}`);
    fs.mkdirSync(homes[age]);
    const inSession = (benchCase, session_id) => ({
      ...withResident(benchCase, { HOME: homes[age] }),
      input: () => JSON.stringify({ ...JSON.parse(benchCase.input()), session_id }),
    });
    const prompt = hookCase(bench, root, 'claude-code', () => ({
      cwd: root,
      hook_event_name: 'UserPromptSubmit',
      prompt: 'Go on.',
    }));
    const tools = Object.entries(beforeToolCases(bench, root, 'claude-code'));
    for (let call = 0; call <= CALLS[age]; call++) {
      const next = call % CALLS_PER_TURN === 0 ? prompt : tools[call % tools.length][1];
      bench.run(inSession(next, `day-${Math.floor(call / CALLS_PER_CONVERSATION)}`));
    }
    for (const [name, tool] of tools) timed[`${age} ${name}`] = inSession(tool, 'timed');
  }
  const { pid, calls } = residentIn(homes.old);
  // One that was replaced on the way would prove nothing.
  bench.report('calls that one resident answered', calls, { unit: '', atLeast: CALLS.old * 0.99 });
  const kilobytes = Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' }));
  bench.report('its memory', kilobytes / 1024, { unit: 'MB', atMost: BUDGETS.megabytes });
  const times = bench.interleave(timed);
  for (const name of Object.keys(times).filter((each) => each.startsWith('old '))) {
    const young = times[name.replace('old', 'young')];
    bench.report(`${name} / after ${CALLS.young} calls`, times[name] / young, {
      atMost: BUDGETS.slowdown,
      detail: `${times[name].toFixed(1)} ms / ${young.toFixed(1)} ms`,
    });
  }
}
