// A log of a million records (or SCARS_BENCH_RECORDS), none of them rolled up: what it costs the hook, and `stats`.
import fs from 'node:fs';
import path from 'node:path';
import { beforeToolCases, guardedProject, hookCase } from './hook.mjs';

const RECORDS = Number(process.env.SCARS_BENCH_RECORDS ?? 1_000_000);
const DAYS = 100;
const DAY_MS = 86_400_000;
/** Where the product seals a file. */
const SEGMENT_BYTES = 2 << 20;
/** Two medians of the same work differ by up to this. */
const NOISE = 1.1;
const AGENTS = [
  { host: 'claude-code', model: 'large' },
  { host: 'codex', model: 'small' },
];

const PARSE_ONCE = `
const fs = require('node:fs');
let records = 0;
for (const name of fs.readdirSync('.git/scars').filter((name) => name.endsWith('.jsonl')))
  for (const line of fs.readFileSync('.git/scars/' + name, 'utf8').split('\\n')) if (line && JSON.parse(line)) records++;
console.log(records);`;

export default async function measureSuite(bench) {
  const empty = guardedProject(bench, 'empty');
  const full = guardedProject(bench, 'full');
  const counts = writeLog(full);

  const stats = {
    command: bench.scars('stats', '--format', 'json'),
    cwd: full,
    expect: new RegExp(`"totals": {\\s+"opportunities": \\d+,\\s+"fires": ${counts.fires},`),
  };
  const parse = { command: [process.execPath, '-e', PARSE_ONCE], cwd: full, expect: new RegExp(`^${counts.all}\n`) };
  const ms = bench.interleave({ stats, parse }, { rounds: 3 });
  const detail = `${ms.stats.toFixed(0)} ms / ${ms.parse.toFixed(0)} ms`;
  bench.report(`stats on ${counts.all} records / parsing them once`, ms.stats / ms.parse, { atMost: 2, detail });
  bench.report('peak memory of stats', bench.peakMegabytes(stats), { unit: 'MB', atMost: 300 });

  const casesIn = (root) => Object.entries(beforeToolCases(bench, root, 'claude-code')).slice(0, 2);
  const [withNone, withAll] = [casesIn(empty), casesIn(full)];
  for (const [index, [name, none]] of withNone.entries()) {
    const times = bench.interleave({ none, all: withAll[index][1] }, { warmUps: 10 });
    bench.report(`${name}, full log / empty log`, times.all / times.none, {
      atMost: NOISE,
      detail: `${times.all.toFixed(0)} ms / ${times.none.toFixed(0)} ms`,
    });
  }

  // Last, since each start rolls a part of the log up.
  let sessions = 0;
  const start = (cwd) => {
    const payload = () => ({ session_id: `s${sessions++}`, cwd, hook_event_name: 'SessionStart', source: 'startup' });
    return hookCase(bench, cwd, 'claude-code', payload, /^/);
  };
  const starts = bench.interleave({ none: start(empty), all: start(full) }, { rounds: 5 });
  bench.report("added to a session's start, while it has a backlog to roll up", starts.all - starts.none, {
    unit: 'ms',
  });
  bench.run({ command: bench.scars('audit'), cwd: full });
  bench.report('the log on disk after an audit', megabytesIn(path.join(full, '.git/scars')), {
    unit: 'MB',
    atMost: 32,
  });
}

/** A third each of calls, fires and outcomes, over 100 scars, 500 files and two agents. */
function writeLog(root) {
  const [fires, calls] = ['fires', 'calls'].map((name) => segmentWriter(path.join(root, '.git/scars', name)));
  const turns = Math.ceil(RECORDS / 3);
  for (let turn = 0; turn < turns; turn++) {
    const time = Math.floor(Date.now() - DAY_MS - DAYS * DAY_MS * (1 - turn / turns));
    const [agent, scar] = [AGENTS[(turn >> 7) % 2], `rule-${turn % 100}`];
    const id = turn.toString(16).padStart(12, '0');
    calls.add(time, { time, ...agent, ms: 30 + (turn % 400) / 10, tokens: 40, covered: [scar, 'rule-1', 'rule-70'] });
    fires.add(time, fireRecord(id, time, scar, agent, `src/part${turn % 499}.ts`));
    fires.add(time, { settles: id, outcome: turn % 7 ? 'heeded' : 'ignored' });
  }
  for (const writer of [fires, calls]) writer.close();
  return { fires: turns, all: turns * 3 };
}

function fireRecord(id, time, scar, agent, file) {
  return {
    schema_version: 1,
    event_id: id,
    timestamp: new Date(time).toISOString(),
    session_id: `session-${Math.floor(time / 3_600_000)}`,
    scar_id: scar,
    scar_version: '0a1b2c3d4e5f6g',
    ...agent,
    event_type: 'PreToolUse',
    tool_name: 'Write',
    level: 'warn',
    severity: 'warning',
    action: 'injected',
    trigger: 'code',
    trigger_match: `console.log("loaded order", ${id})`,
    path: file,
    line: 12,
    latency_ms: 41.5,
    tokens_added: 40,
  };
}

function segmentWriter(stem) {
  fs.mkdirSync(path.dirname(stem), { recursive: true });
  let text = '';
  return {
    add(time, record) {
      text += `${JSON.stringify(record)}\n`;
      if (text.length < SEGMENT_BYTES) return;
      fs.writeFileSync(`${stem}.${time}-bench.jsonl`, text);
      text = '';
    },
    close: () => fs.writeFileSync(`${stem}.jsonl`, text),
  };
}

function megabytesIn(folder) {
  return fs.readdirSync(folder).reduce((sum, name) => sum + fs.statSync(path.join(folder, name)).size, 0) / 2 ** 20;
}
