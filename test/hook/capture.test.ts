import fs from 'node:fs';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { declineLessons, hook, lessonBriefs, lessons, tryDrafts, typedPrompts } from '../../src/index.js';
import { saveDraft } from '../learn/drafts.js';
import { startAgent } from '../support/agent.js';
import { converse } from '../support/history.js';
import { createRepo } from '../support/repo.js';

const RULE = 'From now on, never push with --force.';
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const DAY_MS = 86_400_000;
const listIn = async (repo) => (await lessons({ ...repo.options, transcripts: true })).lessons;
const briefOf = async (repo, id) => (await lessonBriefs({ ...repo.options, ids: [id] }))[0].brief;
const stored = (repo) =>
  fs
    .readdirSync(repo.path('.git/scars'), { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? fs.readFileSync(`${entry.parentPath}/${entry.name}`, 'utf8') : []))
    .join('\n');

/** A new conversation in which the agent runs a command, and the user answers. */
async function answerTo(repo, words, command = 'git push --force') {
  const agent = await startAgent(repo);
  await agent.run(command);
  await agent.stop();
  return { agent, ...(await agent.prompt(words)) };
}

afterEach(() => vi.useRealTimers());

describe('a lesson', () => {
  test('holds the mistake and the redo, proves a draft, and outlives the trail', async () => {
    const repo = createRepo();
    const { agent, told } = await answerTo(repo, RULE);
    await agent.run('git push --force-with-lease');
    await agent.stop();
    await agent.prompt('Now write the changelog.');
    await agent.run('make changelog');
    const [{ id }] = await listIn(repo);
    expect(told.split('\n')).toEqual([expect.stringContaining('asked first'), expect.stringContaining(id)]);

    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 40 * DAY_MS });
    await startAgent(repo);
    expect(stored(repo)).not.toContain('changelog');
    expect(await briefOf(repo, id)).toMatch(/git push --force\n[\s\S]*never push[\s\S]*--force-with-lease/);
    const draft = (name, flags, bad) =>
      saveDraft(repo, name, `match:\n  command: { run: git push, flags: ${flags} }`, 'sh', bad, 'git push');
    const drafts = [
      draft('force', '--force', 'git push --force'),
      draft('lease', '--force-with-lease', 'git push --force-with-lease'),
    ];
    expect((await tryDrafts({ ...repo.options, drafts, lesson: id })).drafts.map(({ verdict }) => verdict)).toEqual([
      'proven',
      'refuted',
    ]);

    vi.setSystemTime(Date.now() + 180 * DAY_MS);
    await startAgent(repo);
    expect(stored(repo)).not.toContain('never push');
  });

  test.each([
    ['plausible', `deploy ${TOKEN}`],
    ['plausible', `deploy ${'x '.repeat(2000)}ghp_`],
    ['refuted', 'deploy now'],
  ])('finds a silent draft %s, by whether the mistake itself was masked or cut (%#)', async (verdict, command) => {
    const repo = createRepo({ 'old.txt': 'ghp_\n' });
    const { agent } = await answerTo(repo, 'No, that is wrong. Deploy from the pipeline.', command);
    await agent.write('notes.md', 'word '.repeat(900));
    const front = "match:\n  - command: { line: 'ghp_' }\n  - text: 'ghp_'";
    const drafts = [saveDraft(repo, 'token', front, 'sh', 'deploy ghp_1', 'deploy')];
    const [{ id: lesson }] = await listIn(repo);
    expect((await tryDrafts({ ...repo.options, drafts, lesson })).drafts[0].verdict).toBe(verdict);
  });

  test("keeps no secret of a tool's input", async () => {
    const repo = createRepo();
    await (await startAgent(repo)).tool('mcp__chat__post', { body: `Use\n${TOKEN}`, setup: 'password = "hunter22"' });
    expect(stored(repo)).toContain('mcp__chat__post');
    expect(stored(repo)).not.toMatch(/ghp_|hunter22/);
  });

  test.each([
    ['between tildes', `Explain:\n~~~\n${RULE}\n~~~`],
    ['between tags', `<file path="a.md">\n${RULE}\n</file>\nFix the typos.`],
    ['in a diff', `Review this.\n\ndiff --git a/x b/x\n@@ -0,0 +1 @@\n+${RULE}`],
    ["among a program's hints", `hint: ${RULE}\nhint: See the manual.`],
    ['with CRLF', `Look:\r\n\r\n${RULE}\r\nError: boom`],
  ])('is not made of a paste %s, but of the words before it', async (_, paste) => {
    const repo = createRepo();
    expect([(await answerTo(repo, paste)).told, await listIn(repo)]).toEqual(['', []]);
    expect((await answerTo(repo, `Never edit the generated client.\n\n${paste}`)).told).toContain('standing rule');
    expect(stored(repo)).not.toContain('never push');
  });

  test('is listed once, under one id, with its transcript and without', async () => {
    const repo = createRepo();
    const { agent } = await answerTo(repo, RULE);
    const alone = await listIn(repo);
    converse(repo, agent.session, [
      { user: 'Ship it.' },
      { bash: 'git push --force origin' },
      { say: 'Done.' },
      { user: RULE },
    ]);
    expect(await listIn(repo)).toEqual(alone);
    expect(await briefOf(repo, alone[0].id)).toContain('--force origin');
    const [{ prompts }] = (await typedPrompts(repo.options)).conversations;
    expect(prompts.map(({ id }) => id === alone[0].id)).toEqual([false, true]);
  });

  test('comes from the reason for a refused call, of which the agent hears at the next prompt', async () => {
    const repo = createRepo();
    const agent = await startAgent(repo);
    const input = { command: 'npm install zod' };
    await agent.send('PreToolUse', { tool_name: 'Bash', tool_input: input, tool_use_id: 'a' });
    const content =
      "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nAlways use pnpm here.";
    const records = [
      { type: 'assistant', message: { content: [{ type: 'tool_use', id: 'a', name: 'Bash', input }] } },
      { type: 'user', message: { content: [{ type: 'tool_result', tool_use_id: 'a', is_error: true, content }] } },
    ];
    repo.write({ '../log.jsonl': records.map((record) => JSON.stringify(record)).join('\n') });
    await agent.run('pnpm add zod');
    await agent.send('Stop', { transcript_path: repo.path('../log.jsonl'), last_assistant_message: 'Added.' });
    repo.write({ '../log.jsonl': null });
    expect((await agent.prompt('Go on.')).told).toContain('standing rule');
    const found = await listIn(repo);
    expect(found).toHaveLength(1);
    expect(await briefOf(repo, found[0].id)).toMatch(
      /npm install zod\n {2}\(refused\)[\s\S]*Always use pnpm[\s\S]*pnpm add zod/,
    );
  });

  test.each([
    ['codex', { session_id: 's', hook_event_name: 'UserPromptSubmit', prompt: RULE }],
    ['gemini', { session_id: 's', hook_event_name: 'BeforeAgent', prompt: RULE }],
    ['copilot', { sessionId: 's', hook_event_name: 'userPromptSubmitted', prompt: RULE }],
    ['cursor', { conversation_id: 's', hook_event_name: 'beforeSubmitPrompt', prompt: RULE }],
    ['opencode', { hook: 'chat.message', input: { sessionID: 's' }, output: { parts: [{ text: RULE }] } }],
  ])('is captured on %s', async (host, payload) => {
    const repo = createRepo();
    const answer = await hook({ ...repo.options, host, payload: { ...payload, cwd: repo.root } });
    expect(JSON.stringify(answer)).toContain((await listIn(repo))[0].id);
  });
});

describe('the nudge', () => {
  test.each([
    'Never edit the generated client.',
    'No! I told you, the footer stays at the bottom.',
    'Ab jetzt keine Emojis in Commits.',
    'A partir de ahora, escribe las pruebas primero.',
    'Désormais, lance les tests avant de pousser.',
    'Da próxima vez, rode os testes antes.',
    'Запомни: миграции не трогаем.',
    '以后都用 pnpm 安装依赖',
    '今後はテストを先に書いてください',
    'Нет, я же говорил, не трогай миграции!',
  ])('comes for "%s"', async (words) => {
    expect((await answerTo(createRepo(), words)).told).toContain('scars lessons said-');
  });

  test('comes for a correction that another conversation has heard, and not for a first one or a bug report', async () => {
    const repo = createRepo();
    const told = [];
    for (const words of [
      'No, the labels must be in sentence case.',
      'The export is still broken on Safari.',
      'The export is still broken on Safari.',
      'Add labels in sentence case to the form.',
      'Wrong, put the labels in sentence case.',
    ])
      told.push((await answerTo(repo, words)).told !== '');
    expect(told).toEqual([false, false, false, false, true]);
    expect(await listIn(repo)).toHaveLength(1);
  });

  test('comes once in a conversation, three times in all, and never once the lesson is declined', async () => {
    const [repo, declining] = [createRepo(), createRepo()];
    const { agent } = await answerTo(declining, RULE);
    expect((await agent.prompt('Never push with --force!')).told).toBe('');
    await declineLessons({ ...declining.options, ids: [(await listIn(declining))[0].id], reason: 'Not wanted.' });
    expect((await answerTo(declining, RULE)).told).toBe('');
    const told = [];
    for (let round = 0; round < 4; round++) told.push((await answerTo(repo, RULE)).told !== '');
    expect(told).toEqual([true, true, true, false]);
  });

  test.each([
    ['quiet', 1],
    ['off', 0],
  ])('is not given with capture %s', async (mode, count) => {
    const repo = createRepo({ '.scars/config.yml': `capture: ${mode}\n` });
    expect([(await answerTo(repo, RULE)).told, (await listIn(repo)).length]).toEqual(['', count]);
    expect(stored(repo).includes('--force')).toBe(count > 0);
  });

  test('the user is told when ten lessons wait, until they are dealt with', async () => {
    const repo = createRepo();
    const things = 'header footer banner sidebar tooltip dialog avatar spinner toolbar favicon'.split(' ');
    for (const thing of things) expect((await answerTo(repo, `No, not the ${thing}.`)).agent.started.shown).toBe('');
    expect((await startAgent(repo)).started.shown).toMatch(/^\[scars\] 10 lessons[^\n]*$/);
    await declineLessons({ ...repo.options, ids: [(await listIn(repo))[0].id], reason: 'A one-off.' });
    expect((await startAgent(repo)).started.shown).toBe('');
  });
});

describe('a scar that was meant to stop it', () => {
  const guarded = (level, commands = 'npm install') =>
    createRepo().scar('use-pnpm', `level: ${level}\nmatch:\n  command: ${commands}`, 'Use pnpm instead of npm.');

  test.each(['No, use pnpm, not npm.', 'No, use pnpm!'])('is reopened by "%s", until it is widened', async (words) => {
    const repo = guarded('block');
    expect((await answerTo(repo, words, 'npm update zod')).told).toMatch(/use-pnpm.*too narrow/);
    const found = await listIn(repo);
    expect(found).toMatchObject([{ status: 'open', scars: ['use-pnpm'] }]);
    expect(await briefOf(repo, found[0].id)).toContain('Too narrow');
    repo.scar('use-pnpm', 'level: block\nmatch:\n  command: npm');
    expect(await listIn(repo)).toMatchObject([{ status: 'covered' }]);
  });

  test.each([
    ['it warned', 'warn', 'npm install zod', 'No, use pnpm, not npm.'],
    ['the correction is about something else', 'block', 'npm test', 'No, do not run the whole npm suite.'],
  ])('is left alone when %s', async (_, level, command, words) => {
    const repo = guarded(level);
    expect((await answerTo(repo, words, command)).told).toBe('');
    expect(await listIn(repo)).toMatchObject([{ scars: [] }]);
  });
});

describe('bad input', () => {
  const LOG = '12:00:01 ERROR never use the old socket\nTypeError: it is wrong\n    at run (app.js:1:1)';

  test.each([
    ['a log', LOG],
    ['a bug report with a log', `It fails:\n${LOG}`],
    ['one line of an error', 'Error: always use a secure origin'],
    ['a fenced block', '```\nFrom now on, never use the old socket\n```'],
    [
      'a pasted document',
      `# Style\n\nNever use the old socket.\n\n${'It is a long page. '.repeat(100)}\n\nAlways use tabs.`,
    ],
    ['injected context', `<system-reminder>${RULE}</system-reminder>`],
    ['a notice', `<task-notification>${RULE}`],
    ["another hook's feedback", `Stop hook feedback:\n${RULE}`],
  ])('%s is not captured', async (_, text) => {
    const repo = createRepo();
    expect([(await answerTo(repo, text, 'ls')).told, await listIn(repo)]).toEqual(['', []]);
    expect(stored(repo)).not.toMatch(/old socket|--force/);
  });

  test('what is typed beside a log is captured without it, and secrets are masked', async () => {
    const repo = createRepo();
    await answerTo(
      repo,
      `${LOG}\n\nNever paste ${TOKEN} into a command.`,
      `curl -H "Authorization: Bearer ${TOKEN}" x`,
    );
    expect(await listIn(repo)).toMatchObject([{ title: 'Never paste [masked] into a command.' }]);
    expect(stored(repo)).not.toMatch(/ghp_|old socket/);
  });

  test("a subagent's prompt is not captured", async () => {
    const repo = createRepo();
    await (await startAgent(repo)).send('UserPromptSubmit', { prompt: RULE, agent_id: 'helper' });
    expect(await listIn(repo)).toEqual([]);
  });

  test('a disk that takes nothing loses the lesson and not the prompt, and damaged records lose only themselves', async () => {
    const [full, torn] = [createRepo({}).write({ '.git/scars/capture': '' }), createRepo()];
    expect(await answerTo(full, RULE)).toMatchObject({ verdict: 'pass', shown: '' });
    await answerTo(torn, RULE);
    for (const entry of fs.readdirSync(torn.path('.git/scars/capture'), { recursive: true, withFileTypes: true }))
      if (entry.isFile()) fs.appendFileSync(`${entry.parentPath}/${entry.name}`, '{}\n{"t":"pro');
    expect((await answerTo(torn, 'Always run the linter.')).told).toContain('standing rule');
    expect(await listIn(torn)).toHaveLength(2);
  });
});
