import { createHash } from 'node:crypto';
import fs from 'node:fs';
import fc from 'fast-check';
import Database from 'libsql';
import { describe, expect, test } from 'vitest';
import { findTranscripts, readDistinct, readTranscript } from '../../src/hosts/transcripts/index.js';
import { openProject } from '../../src/project/project.js';
import { converse, jsonLines, put, REFUSAL, recordsOf } from '../support/history.js';
import { createRepo, daysAgo } from '../support/repo.js';

const NOW = daysAgo(1);
const find = (repo, env = {}) => findTranscripts(openProject({ cwd: repo.root, env: { ...repo.env, ...env } }));
const entriesOf = (repo, env) => [...readDistinct(find(repo, env).transcripts)];

/** Each entry in a few words. */
function story(repo, env) {
  return entriesOf(repo, env).map((entry) => {
    if (entry.kind === 'call')
      return `${entry.actions.map((action) => action.command ?? action.kind)}: ${entry.result.status}`;
    return entry.kind === 'prompt' ? `> ${entry.text}` : entry.kind;
  });
}

describe('Claude Code', () => {
  test('only what a person typed is a prompt', () => {
    const repo = createRepo();
    converse(repo, 's', [
      { user: '<ide_selection>lines 1-2</ide_selection>\n<system-reminder>x</system-reminder>Rename <b> here' },
      { user: 'A skill body', extra: { isMeta: true } },
      { user: '<task-notification>done</task-notification>\nFull transcript available at: x' },
      { user: '[scars] Use pnpm.' },
      { user: 'From a script', extra: { entrypoint: 'sdk-cli' } },
      { user: 'A brief', extra: { isSidechain: true } },
      { user: '<command-name>/model</command-name><command-args>opus</command-args>' },
      {
        user: '<command-message>fix</command-message><command-name>/fix</command-name><command-args>the tax</command-args>',
      },
      { bash: 'ls', beside: 'Tool loaded.' },
      { bash: 'pwd', beside: 'and the tests too' },
    ]);
    expect(story(repo).filter((line) => line.startsWith('>'))).toEqual([
      '> Rename <b> here',
      '> the tax',
      '> and the tests too',
    ]);
  });

  test('tells the ways in which a call ends', () => {
    const repo = createRepo();
    converse(repo, 's', [
      { bash: 'a', error: 'Exit code 1\nThe user denied nothing' },
      { bash: 'b', error: `${REFUSAL} To tell you how to proceed, the user said:\nrebase first` },
      { bash: 'c', error: `${REFUSAL} the user said:\nThe user wants to clarify these questions.` },
      { bash: 'd', error: 'PreToolUse:Bash hook error: no' },
      { bash: 'e', error: '<tool_use_error>Sibling tool call errored</tool_use_error>' },
      {
        bash: 'f',
        error: REFUSAL,
        extra: { toolDenialKind: 'user-rejected', permissionDecision: { source: 'config' } },
      },
      { edit: 'x.ts', extra: { toolUseResult: { originalFile: 'a' } } },
    ]);
    expect(story(repo)).toEqual([
      'a: failed',
      'b: refused',
      '> rebase first',
      'c: refused',
      'd: denied',
      'e: cancelled',
      'f: denied',
      'edit: ok',
    ]);
    expect(entriesOf(repo).at(-1)).toMatchObject({ branch: 'main', cwd: repo.root, result: { original: 'a' } });
  });

  test('queued text is read once, however it is delivered', () => {
    const repo = createRepo();
    const queue = (operation, content) => ({ record: { type: 'queue-operation', operation, content, timestamp: NOW } });
    const attached = {
      record: { type: 'attachment', uuid: 'q', attachment: { type: 'queued_command', prompt: 'two' } },
    };
    converse(repo, 's', [
      ...[queue('enqueue', 'one'), queue('remove'), { say: 'ok' }],
      ...[queue('enqueue', 'two'), queue('remove'), attached, { say: 'ok' }],
      ...[queue('enqueue', 'three'), queue('dequeue'), { user: 'three' }],
    ]);
    expect(story(repo)).toEqual(['> one', 'reply', '> two', 'reply', '> three']);
  });

  test('a project has its subfolders and worktrees, and not its neighbours', () => {
    const repo = createRepo();
    repo.git('worktree', 'add', '-q', `${repo.home}/tree`);
    const folders = { sub: `${repo.root}/web`, tree: `${repo.home}/tree`, neighbour: `${repo.root}-web` };
    for (const [id, cwd] of Object.entries(folders)) converse(repo, id, [{ user: id }], { cwd });
    expect(story(repo).sort()).toEqual(['> sub', '> tree']);
    repo.git('worktree', 'remove', folders.tree);
    expect(story(repo).sort()).toEqual(['> sub', '> tree']);
    repo.write({ [`${folders.tree}/other-project.txt`]: '' });
    expect(story(repo)).toEqual(['> sub']);
  });

  test.each([
    ['a byte order mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['NUL bytes before a record', (text) => `\0\0\0${text}`],
    ['a record glued to a cut-off one', (text) => text.slice(0, 90) + text],
  ])('reads a file with %s', (_, save) => {
    const repo = createRepo();
    const file = converse(repo, 's', [{ user: 'héllo 世界' }, { say: 'x'.repeat(700_000) }, { user: 'bye' }]);
    put(file, save(fs.readFileSync(file, 'utf8')));
    expect(story(repo)).toEqual(['> héllo 世界', 'reply', '> bye']);
  });

  test('skimming loses nothing but the output of calls that worked', () => {
    const repo = createRepo();
    const text = fc.constantFrom(
      'ok',
      '"is_error":true',
      '{"type":"text","text":"x"}',
      '{"parentUuid":',
      'é\\',
      REFUSAL,
    );
    const step = fc.oneof(
      fc.record({ user: text }),
      fc.record({ bash: text, output: text, error: text, beside: text }, { requiredKeys: ['bash'] }),
    );
    const read = (transcript, brief) =>
      [...readTranscript(transcript, undefined, { brief })].map((entry) =>
        entry.result?.status === 'ok' ? { ...entry, result: 'ok' } : entry,
      );
    const property = fc.property(fc.array(step), (steps) => {
      converse(repo, 's', steps);
      const [transcript] = find(repo).transcripts;
      expect(read(transcript, true)).toEqual(read(transcript, false));
    });
    fc.assert(property, { seed: 4, numRuns: 40 });
  });
});

describe('Codex', () => {
  const event = (type, rest) => ({ timestamp: NOW, type: 'event_msg', payload: { type, ...rest } });
  const response = (payload) => ({ timestamp: NOW, type: 'response_item', payload });
  const item = (type, rest) => event('item_completed', { item: { type, ...rest } });
  const rollout = (repo, id, records, meta = {}) =>
    put(
      `${repo.home}/elsewhere/sessions/2026/01/02/rollout-${id}.jsonl`,
      jsonLines([
        { timestamp: NOW, type: 'session_meta', payload: { id, cwd: repo.root, source: 'cli', ...meta } },
        ...records,
      ]),
    );
  const env = (repo) => ({ CODEX_HOME: `${repo.home}/elsewhere` });

  test('the older layout, with a command that is polled until it fails', () => {
    const repo = createRepo();
    rollout(repo, 'a', [
      response({ type: 'message', role: 'user', content: [{ text: 'Ship it' }] }),
      event('user_message', { message: '# Context from my IDE setup:\n## My request for Codex:\nShip it' }),
      response({ name: 'exec_command', call_id: '1', arguments: '{"cmd":"make"}' }),
      response({ call_id: '1', output: 'Process running with session ID 7\nOutput:\n' }),
      response({ name: 'write_stdin', call_id: '2', arguments: '{"session_id":7}' }),
      response({ call_id: '2', output: 'Process exited with code 2\nOutput:\nboom' }),
      event('turn_aborted', { reason: 'interrupted' }),
    ]);
    rollout(repo, 'reviewer', [event('user_message', { message: 'The user said: wrong' })], {
      source: { subagent: 'x' },
    });
    rollout(repo, 'other', [event('user_message', { message: 'Elsewhere' })], { cwd: '/other' });
    expect(story(repo, env(repo))).toEqual(['> Ship it', 'make: failed', 'tool: ok', 'interrupt', 'notice']);
  });

  test.each([
    ['file:///work/ann%27s%20caf%C3%A9/100%25', "/work/ann's café/100%"],
    ['file:///C:/My%20Shop', 'C:/My Shop'],
    ['file://server/share/a%20b', '//server/share/a b'],
    ['/work/a%20b', '/work/a%20b'],
  ])("a command's folder that is recorded as %s is %s", (cwd, folder) => {
    const repo = createRepo();
    rollout(repo, 'a', [item('CommandExecution', { id: 'x', command: ['bash', '-lc', 'make'], cwd, exit_code: 0 })]);
    expect(entriesOf(repo, env(repo))).toMatchObject([{ actions: [{ command: 'make', cwd: folder }] }]);
  });

  test('the newer layout, and a fork that rewrote the times', () => {
    const repo = createRepo();
    const records = [
      event('task_started', { turn_id: 't', started_at: 5 }),
      item('UserMessage', { content: [{ text: 'Ship it' }] }),
      response({ name: 'exec', call_id: '1', input: 'text(await tools.exec_command({"cmd":"make"}));' }),
      item('CommandExecution', { id: 'x', command: ['bash', '-lc', 'make'], exit_code: 0 }),
      response({ call_id: '1', output: [{ text: 'Script completed' }] }),
      response({ name: 'exec', call_id: '2', input: 'text(await tools.exec_command({"cmd":"rm a"}));' }),
      response({
        call_id: '2',
        output: [{ text: 'Script failed' }, { text: 'Script error:\nCommand blocked by a hook' }],
      }),
    ];
    rollout(repo, 'a', records);
    rollout(
      repo,
      'b',
      records.map((record) => ({ ...record, timestamp: daysAgo(0) })),
    );
    expect(story(repo, env(repo))).toEqual(['> Ship it', 'make: ok', 'rm a: denied']);
  });

  test('a compressed rollout', () => {
    const repo = createRepo();
    const file = rollout(repo, 'a', [event('user_message', { message: 'Ship it' })]);
    const plain = fs.readFileSync(file);
    // A Zstandard frame with one block, stored as it is.
    const head = Buffer.from('28b52ffd0058000000', 'hex');
    head.writeUIntLE(plain.length * 8 + 1, 6, 3);
    fs.rmSync(file);
    put(`${file}.zst`, Buffer.concat([head, plain]));
    expect(story(repo, env(repo))).toEqual(['> Ship it']);
  });
});

test('Gemini: the change log and the whole document', () => {
  const repo = createRepo();
  const call = (status, output) => ({
    name: 'run_shell_command',
    args: { command: 'make' },
    status,
    result: [{ functionResponse: { response: { output } } }],
  });
  const reply = (toolCall) => ({ id: 'b', timestamp: NOW, type: 'gemini', content: '', toolCalls: [toolCall] });
  put(`${repo.home}/.gemini/tmp/app/.project_root`, repo.root);
  put(
    `${repo.home}/.gemini/tmp/app/chats/a.jsonl`,
    jsonLines([
      { sessionId: 'a', startTime: NOW },
      { id: 'a', type: 'user', content: [{ text: 'Ship it' }, { text: '<hook_context>x</hook_context>' }] },
      reply(call('scheduled')),
      reply(call('success', 'Output: boom\nExit Code: 2')),
      { id: 'c', type: 'user', content: [{ text: 'Run the tests.' }], displayContent: [{ text: 'Ship it' }] },
      { id: 'd', type: 'info', content: 'Request cancelled.' },
      { $patch: { removeIds: ['b', 'd'] } },
    ]),
  );
  expect(story(repo)).toEqual(['> Ship it', 'make: failed', 'notice', 'interrupt']);
  const hash = createHash('sha256').update(repo.root).digest('hex');
  const document = { sessionId: 'b', messages: [{ id: 'e', timestamp: NOW, type: 'user', content: 'Older' }] };
  put(`${repo.home}/.gemini/tmp/${hash}/chats/b.json`, JSON.stringify(document, null, 2));
  expect(story(repo)).toContain('> Older');
});

test("Copilot: a hook's feedback is not the person's", () => {
  const repo = createRepo();
  const events = [
    ['session.start', { sessionId: 's', context: { cwd: repo.root } }],
    ['user.message', { content: 'Ship it' }],
    ['assistant.message', { toolRequests: [{ toolCallId: '1', name: 'bash', arguments: { command: 'make' } }] }],
    ['tool.execution_start', { toolCallId: '1', toolName: 'bash', arguments: { command: 'make' } }],
    ['tool.execution_complete', { toolCallId: '1', success: true, shellExecution: { exitCode: 2 } }],
    ['hook.end', { hookType: 'agentStop', output: { reason: 'Run the tests.' } }],
    ['user.message', { content: 'Run the tests.' }],
    ['user.message', { content: 'Go on', source: 'system' }],
    ['abort', {}],
  ];
  put(
    `${repo.home}/.copilot/session-state/s/events.jsonl`,
    jsonLines(events.map(([type, data], id) => ({ type, data, id, timestamp: NOW }))),
  );
  expect(story(repo)).toEqual(['> Ship it', 'make: failed', 'notice', 'notice', 'interrupt']);
});

test('OpenCode: what is still in the write-ahead log is read, and nothing is written', () => {
  const repo = createRepo();
  const file = put(`${repo.home}/.local/share/opencode/opencode.db`, '');
  const database = new Database(file);
  database.exec(`PRAGMA journal_mode=wal; CREATE TABLE session(id, parent_id, directory, title);
    CREATE TABLE message(id, session_id, time_created, data); CREATE TABLE part(id, message_id, session_id, data)`);
  const insert = (table, ...row) => database.prepare(`INSERT INTO ${table} VALUES(?, ?, ?, ?)`).run(row);
  const bash = (state) => ({ type: 'tool', tool: 'bash', state: { input: { command: 'make' }, ...state } });
  const messages = [
    [{ role: 'user' }, { type: 'text', text: 'Ship it' }, { type: 'text', text: 'Injected', synthetic: true }],
    [
      { role: 'assistant' },
      bash({ status: 'completed', metadata: { exit: 2 } }),
      bash({ status: 'error', error: 'The user rejected permission' }),
    ],
    [{ role: 'assistant', error: { name: 'MessageAbortedError' } }],
  ];
  insert('session', 's', null, repo.root, 'Shipping');
  for (const [at, [info, ...parts]] of messages.entries()) {
    insert('message', `m${at}`, 's', Date.now() + at, JSON.stringify(info));
    for (const [index, part] of parts.entries()) insert('part', `p${index}`, `m${at}`, 's', JSON.stringify(part));
  }
  const sizes = () => [file, `${file}-wal`].map((name) => [fs.statSync(name).size, fs.statSync(name).mtimeMs]);
  const before = sizes();
  expect(story(repo)).toEqual(['title', '> Ship it', 'make: failed', 'make: refused', 'interrupt']);
  expect(sizes()).toEqual(before);
  database.close();
});

test('OpenCode: a file that is no database is reported', () => {
  const repo = createRepo();
  const file = put(`${repo.home}/.local/share/opencode/opencode.db`, 'x'.repeat(5000));
  expect(find(repo).problems).toEqual([{ file, message: expect.stringContaining('not a database') }]);
});

test('Cursor: its own files and SpecStory exports', () => {
  const repo = createRepo();
  const folder = repo.root.slice(1).replace(/[^A-Za-z0-9]/g, '-');
  const text = '<timestamp>Monday, Jan 5, 2026, 10:00 AM (UTC+2)</timestamp><user_query>Ship it</user_query>';
  const records = [
    { role: 'user', message: { content: text } },
    { type: 'turn_ended', status: 'error', error: 'User aborted request' },
  ];
  for (const name of [folder, `${folder}-two`])
    put(`${repo.home}/.cursor/projects/${name}/agent-transcripts/${name}/${name}.jsonl`, jsonLines(records));
  expect(story(repo)).toEqual(['> Ship it', 'interrupt']);
  expect(entriesOf(repo)[0].time).toBe(Date.parse('2026-01-05T08:00Z'));
  repo.write({
    '.specstory/history/2026-01-06_09-30Z-tax.md': '_**User**_\n\nAdd tax\n\n---\n\n_**Assistant (m)**_\n\nAdded.\n',
  });
  expect(entriesOf(repo).find((entry) => entry.text === 'Add tax').time).toBe(Date.parse('2026-01-06T09:30Z'));
});

describe('Aider', () => {
  const HISTORY = [
    ...[
      '# aider chat started at 2026-01-05 10:00:00',
      '> Aider v0.86  ',
      '#### /add a.js  ',
      '#### Ship it  ',
      '#### today  ',
    ],
    ...['#### A heading in the reply', 'a.js', '```', '<<<<<<< SEARCH', 'a', '=======', 'b', '>>>>>>> REPLACE', '```'],
    ...['> Tokens: 1k sent  ', '> Applied edit to a.js  ', '> ^C again to exit  '],
    ...['# aider chat started at 2026-01-06 10:00:00', '#### /ask why  ', '> ^C again to exit  '],
  ].join('\n');

  test('one file holds many sessions, and leaving is no interrupt', () => {
    const repo = createRepo({ '.aider.chat.history.md': HISTORY });
    expect(story(repo)).toEqual(['> Ship it\ntoday', 'reply', 'edit: ok', '> why', 'interrupt']);
    expect(new Set(entriesOf(repo).map((entry) => entry.session)).size).toBe(2);
  });

  test('a link out of the project is not followed', () => {
    const repo = createRepo();
    fs.symlinkSync(put(`${repo.home}/private.md`, HISTORY), repo.path('.aider.chat.history.md'));
    expect(story(repo)).toEqual([]);
  });
});

test('no record of any shape stops a reader', () => {
  const repo = createRepo();
  const types =
    'user assistant attachment queue-operation gemini event_msg response_item session_meta tool_use tool_result item_completed FileChange assistant.message tool.execution_complete';
  const keys =
    'type role message content payload item data timestamp name input output call_id changes toolCalls toolRequests text id attachment';
  const { record } = fc.letrec((tie) => ({
    record: fc.dictionary(fc.constantFrom(...keys.split(' ')), tie('value'), { maxKeys: 6 }),
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...types.split(' '), null, 1e300),
      tie('record'),
      fc.array(tie('record'), { maxLength: 2 }),
    ),
  }));
  const seed = recordsOf('s', [{ bash: 'ls' }], { cwd: repo.root });
  const property = fc.property(fc.array(record, { minLength: 10 }), fc.string(), (records, noise) => {
    for (const [host, name] of [
      ['claude-code'],
      ['codex'],
      ['gemini'],
      ['copilot'],
      ['cursor'],
      ['cursor', 'a.md'],
      ['aider'],
    ]) {
      const file = put(`${repo.home}/${name ?? 'a.jsonl'}`, `${noise}\n${jsonLines([...seed, ...records])}`);
      const damage = { badLines: 0 };
      const entries = [...readTranscript({ host, file, modified: 1 }, damage)];
      expect([damage.unreadable, entries.every((entry) => Number.isFinite(entry.time))]).toEqual([undefined, true]);
    }
  });
  fc.assert(property, { seed: 4, numRuns: 60 });
});
