// What capture adds to the hook, as the same whole process with `capture: off` and without. Both projects have 100
// scars, 200 calls behind them, and (where capture is on) 200 lessons.
import { hook } from '../../dist/index.js';
import { guardedProject, hookCase } from './hook.mjs';

const BUDGETS = { prompt: 1.1, toolCall: 1.03 };
const HISTORY = 200;
const WARM_UPS = 10;
const THINGS = 'invoice coupon basket refund voucher parcel courier tariff ledger receipt'.split(' ');
const TRAITS = 'rounded sorted cached signed trimmed padded escaped hashed'.split(' ');

const bash = { tool_name: 'Bash', tool_input: { command: 'git status --short && npm test 2>&1 | tee test.log' } };
const typed = (prompt) => ({ hook_event_name: 'UserPromptSubmit', prompt });
const CALLS = {
  'a task': [typed('Now add a page that lists the open orders, with a filter by date.'), BUDGETS.prompt],
  'a first correction': [typed('That is wrong, the prices must be stored in cents.'), BUDGETS.prompt],
  'a dictated rule, which is weighed at once': [typed('From now on, never push with --force.')],
  'before a command': [{ hook_event_name: 'PreToolUse', ...bash }, BUDGETS.toolCall],
  'after a read': [
    { hook_event_name: 'PostToolUse', tool_name: 'Read', tool_input: { file_path: 'a.ts' } },
    BUDGETS.toolCall,
  ],
};

async function projectWith(bench, capture) {
  const cwd = guardedProject(bench, `capture-${capture}`, { '.scars/config.yml': `capture: ${capture}\n` });
  const send = (fields) => hook({ host: 'claude-code', env: bench.env, payload: { session_id: 's', cwd, ...fields } });
  for (let at = 0; at < HISTORY; at++) {
    for (const hook_event_name of ['PreToolUse', 'PostToolUse'])
      await send({ hook_event_name, ...bash, tool_use_id: `${at}` });
    await send(typed(`No, ${THINGS[at % THINGS.length]}${at} must be ${TRAITS[at % TRAITS.length]}.`));
  }
  await send({ hook_event_name: 'SessionStart', source: 'startup' });
  return cwd;
}

export default async function captureSuite(bench) {
  const roots = { off: await projectWith(bench, 'off'), on: await projectWith(bench, 'nudge') };
  for (const [name, [fields, atMost]] of Object.entries(CALLS)) {
    const cases = Object.entries(roots).map(([mode, cwd]) => {
      const each = hookCase(
        bench,
        cwd,
        'claude-code',
        () => ({ session_id: name, cwd, ...fields }),
        /^(?![\s\S]*unchecked)/,
      );
      // A resident process would hide what loading costs.
      return [mode, { ...each, env: { ...each.env, SCARS_RESIDENT: 'off' } }];
    });
    const { on, off } = bench.interleave(Object.fromEntries(cases), { rounds: 41, warmUps: WARM_UPS });
    bench.report(`${name} / with capture off`, on / off, {
      atMost,
      detail: `${on.toFixed(1)} ms / ${off.toFixed(1)} ms`,
    });
  }
}
