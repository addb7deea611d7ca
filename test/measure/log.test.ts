import fs from 'node:fs';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { audit, log, stats } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { HOSTILE, withHostileLog } from '../support/busy-project.js';
import { repeatFire } from '../support/past-log.js';
import { createRepo } from '../support/repo.js';

async function withOneFire() {
  const repo = createRepo().scar('rule', 'level: block\nmatch:\n  command: make reset');
  const agent = await startAgent(repo);
  await agent.run('make reset');
  return { repo, agent, fire: (await log(repo.options)).fires[0] };
}

test.each([
  ['fires.jsonl', (fire) => JSON.stringify(fire).slice(0, 80)],
  ['fires.jsonl', (fire) => JSON.stringify({ ...fire, timestamp: 'yesterday' })],
  ['fires.jsonl', (fire) => JSON.stringify({ ...fire, trigger_match: { deep: true } })],
  ['fires.jsonl', (fire) => JSON.stringify({ settles: fire.event_id, outcome: 'constructor' })],
  ['fires.jsonl', () => 'null'],
  ['fires.jsonl', () => Buffer.from([0, 0xff, 0xfe, 0])],
  ['calls.jsonl', () => '{"time":1'],
  ['calls.jsonl', () => '{"time":1e300,"ms":1,"tokens":0,"covered":["rule"]}'],
])('bad line %# of %s is skipped and counted, and spoils no later one', async (name, lineOf) => {
  const { repo, agent, fire } = await withOneFire();
  fs.appendFileSync(repo.path(`.git/scars/${name}`), lineOf(fire));
  await agent.run('make reset');
  await agent.stop();
  expect(await stats(repo.options)).toMatchObject({ totals: { opportunities: 2, fires: 2, heeded: 2 }, bad_lines: 1 });
});

test('a log that an editor saved with a BOM and CRLF reads the same', async () => {
  const { repo, agent } = await withOneFire();
  await agent.stop();
  const before = await log(repo.options);
  repo.write({ '.git/scars/fires.jsonl': `\uFEFF${repo.read('.git/scars/fires.jsonl').replaceAll('\n', '\r\n')}\r\n` });
  expect(await log(repo.options)).toEqual(before);
});

test('a backlog is rolled up a part at a time, with outcomes from later files, and nothing is counted twice', async () => {
  const { repo, fire } = await withOneFire();
  const state = (name) => repo.path(`.git/scars/${name}`);
  const segments = () => fs.readdirSync(state('.')).filter((name) => /^fires\.\d/.test(name));
  let ids = [];
  for (let segment = 1; segment <= 14; segment++) {
    const outcomes = ids.map((settles) => `${JSON.stringify({ settles, outcome: 'evaded' })}\n`);
    fs.appendFileSync(state('fires.jsonl'), `${outcomes.join('')}torn\n`);
    ids = repeatFire(repo, { ...fire, trigger_match: 'x'.repeat(20_000) }, { times: 100 });
    fs.renameSync(state('fires.jsonl'), state(`fires.${1_700_000_000_000 + segment}-old.jsonl`));
  }
  const expected = { totals: { fires: 1401, evaded: 1300 }, bad_lines: 14 };
  const oldest = { name: segments()[0], bytes: fs.readFileSync(state(segments()[0])) };

  await startAgent(repo);
  expect(segments()).toHaveLength(10);
  // As after a crash between writing the totals and removing the segment.
  fs.writeFileSync(state(oldest.name), oldest.bytes);
  expect(await stats(repo.options)).toMatchObject(expected);

  await audit(repo.options);
  expect(segments()).toHaveLength(8);
  expect(await stats(repo.options)).toMatchObject(expected);
});

test('a filter that matches nothing does not claim that the log is empty', async () => {
  const { repo } = await withOneFire();
  expect(repo.run(['log', '--scar', 'other']).stdout).toContain('No fire matches');
  expect(createRepo().run(['log']).stdout).toContain('No fires yet');
});

test('logged text stays text in the terminal and in Markdown, and secrets are masked', async () => {
  const repo = await withHostileLog();
  const terminal = ['log', 'stats', 'promote'].map((command) => repo.run([command]).stdout).join('');
  expect(terminal).toContain('<img src=x');
  for (const unwanted of ['\x1b', '\x07', '\u202e', '\nforged', HOSTILE.secret])
    expect(terminal).not.toContain(unwanted);

  const markdown = repo.run(['stats', '--format', 'markdown']).stdout;
  const typesIn = (node) => [node.type, ...(node.children ?? []).flatMap(typesIn)];
  expect(markdown).toContain('img src=x');
  expect(markdown).not.toContain(HOSTILE.secret);
  expect(new Set(typesIn(fromMarkdown(markdown)))).toEqual(
    new Set(['root', 'heading', 'paragraph', 'text', 'list', 'listItem']),
  );
});
