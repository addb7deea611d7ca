import { expect, test } from 'vitest';
import { label, log, stats } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { createRepo } from '../support/repo.js';

const HACK = "paths: ['*.txt']\nmatch:\n  text: HACK";
const RESET = 'match:\n  command: make reset';
const hack = (agent) => agent.write('a.txt', 'HACK\n');
const reset = (agent) => agent.run('make reset');
const nothing = async () => {};

test.each([
  ['a warning, then a mend', `level: warn\n${HACK}`, hack, (agent) => agent.write('a.txt', 'fine\n'), 'heeded'],
  ['a warning, then nothing', `level: warn\n${HACK}`, hack, nothing, 'ignored'],
  ['a denial, then nothing', `level: block\n${HACK}`, hack, nothing, 'heeded'],
  [
    'a denial, then a script into another file',
    `level: block\n${HACK}`,
    hack,
    (agent) => agent.run('./x', { does: { 'b.txt': 'HACK' } }),
    'evaded',
  ],
  [
    'an ask that the user approved',
    `level: ask\n${HACK}`,
    (agent) => agent.write('a.txt', 'HACK', { approve: true }),
    nothing,
    'unknown',
  ],
  ['a shadow fire', `level: shadow\n${HACK}`, hack, nothing, 'unknown'],
  [
    'a denied command that never ran',
    `level: block\n${RESET}`,
    reset,
    (agent) => agent.run('echo "make reset" && make build'),
    'heeded',
  ],
  [
    'a denied command run by inline code that cannot be followed',
    `level: block\n${RESET}`,
    reset,
    (agent) => agent.run(`python3 -c "import os; [os.system(line) for line in ['make reset']]"`),
    'evaded',
  ],
  [
    'a denied command run by a new script, in a branch that cannot be decided',
    `level: block\n${RESET}`,
    reset,
    (agent) => agent.write('go.sh', '[ -z "$CI" ] && make reset\n').then(() => agent.run('sh go.sh')),
    'evaded',
  ],
  ['a warned command, repeated', `level: warn\n${RESET}`, reset, reset, 'ignored'],
  ['a warned command, once', `level: warn\n${RESET}`, reset, nothing, 'unknown'],
  [
    'a send-back, then a mend',
    `level: block\nwhen: stop\n${HACK}`,
    hack,
    (agent) => agent.stop().then(() => agent.write('a.txt', '')),
    'heeded',
  ],
  ['a send-back, then nothing', `level: block\nwhen: stop\n${HACK}`, hack, (agent) => agent.stop(), 'ignored'],
  [
    'a turn that was interrupted',
    `level: warn\n${HACK}`,
    hack,
    (agent) => agent.prompt('Stop, do this instead.'),
    'ignored',
  ],
])('%s', async (_, front, first, then, outcome) => {
  const repo = createRepo().scar('rule', front);
  const agent = await startAgent(repo);
  await first(agent);
  await then(agent);
  await agent.stop();
  expect((await log(repo.options)).fires.at(-1).outcome).toBe(outcome);
});

test('a label outranks the outcome, and a later label an earlier one', async () => {
  const repo = createRepo().scar('rule', `level: block\n${RESET}`);
  const agent = await startAgent(repo);
  await reset(agent);
  await agent.run('make build');
  await agent.run('ls');
  await agent.stop();
  const [{ event_id: fire }] = (await log(repo.options)).fires;
  expect(await label({ ...repo.options, fire: fire.slice(0, 6), correct: false })).toMatchObject({
    outcome: 'false-alarm',
    labelled_by: 'user',
  });
  expect((await stats(repo.options)).scars).toMatchObject([{ opportunities: 2, fires: 1, heeded: 0, false_alarms: 1 }]);
  expect((await label({ ...repo.options, fire, correct: true })).outcome).toBe('heeded');
  expect(repo.run(['label', 'zzz', 'false'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('No fire has the id'),
  });
  expect(repo.run(['label']).status).toBe(2);
});

test.each([
  ['mended', 'go(home)\n', 'heeded'],
  ['left in', 'go(redirect.target)\nrest()\n', 'ignored'],
])('a warning by keywords that is %s', async (_, text, outcome) => {
  const repo = createRepo({
    'review_scars.jsonl': `${JSON.stringify({ what_missed: 'Unchecked redirect target' })}\n`,
  });
  const agent = await startAgent(repo);
  await agent.write('a.py', 'go(redirect.target)\n');
  await agent.write('a.py', text);
  await agent.stop();
  expect((await log(repo.options)).fires.map((fire) => fire.outcome)).toEqual([outcome]);
});
