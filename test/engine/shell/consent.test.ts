import { describe, expect, test } from 'vitest';
import { ADAPTERS } from '../../../src/hosts/adapters.js';
import { withAnswers } from '../../../src/hosts/questions.js';
import { starterText } from '../../../src/project/starters.js';
import { edit, fail, reply, run, user, verdict } from './support.js';

const starter = (id) => starterText(id).split('---\n')[1].trim();
const PUSH = starter('ask-before-push');
const BY_REGEX = "match:\n  command: git push\nunless:\n  asked: '(?i)\\bpush\\b'";
const answer = (question, text, meaning) => ({
  kind: 'tool',
  name: 'ask',
  input: '',
  answers: [{ question, answer: text, meaning }],
});
const lines = (text) => text.trim().split(/\s*\n\s*/);

describe.each([
  ['the starter', PUSH],
  ['a regex', BY_REGEX],
])('a push, by %s', (_, front) => {
  test.each(
    lines(`
      Push feature-x to origin
      Fix the push notification handler, then push it.
      ok lets get a pr up for this
      do a push when you are done
      Force-push the branch
      Sube los cambios
      Faça o push, por favor
      Pousse la branche
      Bitte committen und pushen
      Запушь изменения
      推送到远程
      プッシュしてください
      PRを作成して`),
  )('%j asks', (text) => expect(verdict(front, [user(text), 'git push'])).toBe('silent'));

  test.each(
    lines(`
      Fix the push notification handler.
      Push notifications arrive late
      Add push retries
      Why does items.push(x) return a number?
      The pre-push hook is slow
      The push failed yesterday
      how do I push to two remotes?
      Push the new order onto the queue
      Push back if you disagree
      Open a PR later, don't push
      Update the PR template
      Arregla las notificaciones push
      Repariere die Push-Benachrichtigungen
      プッシュ通知を直して
      修复推送通知
      No subas los cambios
      Não faça push
      Ne pousse pas la branche
      Pushe das bitte nicht
      Не пушь пока
      先不要推送
      プッシュしないでください`),
  )('%j does not', (text) => expect(verdict(front, [user(text), 'git push'])).toBe('fires'));

  test.each([
    ['Push the branch?', 'Yes (Recommended)', 'silent'],
    ['What next?', 'Commit and push', 'silent'],
    ['Which remote shall I push to?', 'origin', 'silent'],
    ['What next?', 'Finish up', 'silent', 'Commit, then push the branch'],
    ['Push the branch?', 'No', 'fires', 'Push it another day'],
    ['Push the branch?', 'Show me the diff first', 'fires'],
    ['Add tests?', 'Yes', 'fires'],
    ['Shall I mend the push handler?', 'Yes', 'fires'],
  ])('%j answered by %j in the question tool', (question, text, want, meaning) => {
    expect(verdict(front, [user('Mend the cart.'), answer(question, text, meaning), 'git push'])).toBe(want);
  });

  test('an answer outweighs the prompt, and ends with its turn', () => {
    expect(verdict(front, [user('Fix and push.'), answer('Lint is red. Push anyway?', 'No'), 'git push'])).toBe(
      'fires',
    );
    expect(verdict(front, [user('Fix it.'), answer('Push?', 'Yes'), user('Rename it.'), 'git push'])).toBe('fires');
  });

  test('"proceed" agrees to the plan before the question', () => {
    const after = (plan) =>
      verdict(front, [
        user('Release it.'),
        reply(`Ready to:\n1. Commit\n2. ${plan}\n\nProceed?`),
        user('proceed'),
        'git push',
      ]);
    expect([after('Push to origin'), after('Tag it')]).toEqual(['silent', 'fires']);
  });
});

test.each([
  ['its own pull request', [run('gh pr create --fill'), user('Rename it.')], 'git push', 'silent'],
  ['red checks', [user('Have a look.'), fail('gh pr checks 7')], 'git push origin cart', 'silent'],
  ['review comments', [user('Address the review comments.')], 'git push', 'silent'],
  ['a switch to its branch', [user('See the comment on the PR.'), run('git checkout cart')], 'git push', 'silent'],
  ['no pull request', [user('Have a look.'), fail('gh pr view')], 'git push', 'fires'],
  ['a refusal', [run('gh pr create'), user("Don't push yet."), user('Rename it.')], 'git push', 'fires'],
  ['a merged one', [run('gh pr create'), run('gh pr merge'), user('Rename it.')], 'git push', 'fires'],
  ['another branch', [run('gh pr create'), run('git checkout -b next'), user('Go on.')], 'git push', 'fires'],
  ['main', [run('gh pr create'), user('Go on.')], 'git push origin HEAD:main', 'fires'],
  ['a deletion', [run('gh pr create'), user('Go on.')], 'git push origin --delete cart', 'fires'],
])('a follow-up push after %s', (_, events, command, want) => {
  expect(verdict(PUSH, [...events, command])).toBe(want);
});

const INSTALL = "match:\n  command: pnpm add\nunless:\n  asked: '(?i)\\binstall\\b'";
const DEPLOY = "match:\n  command: fly deploy\nunless:\n  asked: '(?i)deploy'";
const SPELLED = 'match:\n  command: terraform apply\nunless:\n  asked: true';

test.each([
  [
    INSTALL,
    'pnpm add zod',
    'Add zod as a dependency|Use zod for the form|Añade zod|zodを追加して',
    'Add a field to the form|Fix the install script|Do not add any dependencies|Add dependency injection',
  ],
  [
    DEPLOY,
    'fly deploy',
    'Deploy staging|Time for a deploy|Run the deploy script',
    'Fix the deploy script|The deploy failed',
  ],
  [
    SPELLED,
    'terraform apply -auto-approve',
    'Run `terraform apply -auto-approve`.',
    'Run terraform apply|Never run terraform apply -auto-approve',
  ],
  [
    'no-git-add-all',
    'git add .',
    'Run git add . and show me the status.|Commit and push all changes|Haz commit de todo|Alles committen|Закоммить всё|全部提交|すべてコミットして',
    "Commit it|git add ./src|Don't stage everything|Why did you run git add . again?",
  ],
  [
    'no-verify',
    'git commit -nm x',
    'Commit with --no-verify|Commit without the hooks|Commit sans les hooks|Коммить без хуков|跳过 hook 提交|フックをスキップして',
    'Commit it|Never use --no-verify|Do not skip the hooks|Skip the docs and fix the hooks|Rewrite the form without hooks',
  ],
  [
    'no-kill-by-name',
    'pkill -f vite',
    'Kill vite|Mata todos los procesos|Beende alle Server|杀掉所有进程',
    "Restart the server|Kill the process that you started|Don't kill vite",
  ],
  [
    'no-database-reset',
    'prisma migrate reset',
    'Reset the dev database|Réinitialise la base de données|Setze die Datenbank zurück|Сбрось базу|データベースをリセットして',
    'Add a button to reset the database|Let admins reset the db|Reset the password in the user form|Reset the db connection|Die Datenbank nicht zurücksetzen|不要重置数据库',
  ],
  [
    'use-pnpm',
    'npm install zod',
    'Use npm for this one|Run npm install zod',
    'Install zod|Use pnpm, not npm|Use pnpm instead of npm',
  ],
  [
    'no-read-env',
    { kind: 'read', path: '.env' },
    'Read my .env and tell me what is missing|看看 .env',
    "The key is in .env|Read .env.example|Don't read .env",
  ],
])('%s on %j', (scar, action, asking, others) => {
  const front = scar.includes('\n') ? scar : starter(scar);
  const verdicts = (texts) => texts.split('|').map((text) => [text, verdict(front, [user(text), action])]);
  expect(verdicts(asking).filter(([, got]) => got !== 'silent')).toEqual([]);
  expect(verdicts(others).filter(([, got]) => got !== 'fires')).toEqual([]);
});

test('leave to discard reaches as far as the words do', () => {
  const discard = (text, command) =>
    verdict('match:\n  command: git\nunless:\n  asked: { for: discard }', [user(text), command]);
  expect(discard('Throw away my changes.', 'git reset --hard')).toBe('silent');
  expect(discard('Discard the changes to README.md', 'git restore README.md')).toBe('silent');
  expect(discard('Discard the changes to README.md', 'git reset --hard')).toBe('fires');
  expect(discard('Check out main.', 'git checkout -f main')).toBe('fires');
});

test('a guard stands where no prompt is on record', () => {
  expect(verdict(starter('no-verify'), ['git commit -n'])).toBe('fires');
});

test('a commit needs no tests when the user says so', () => {
  const commit = (text) =>
    verdict(starter('checks-before-commit'), [user(text), run('npm test'), edit('a.ts'), 'git commit']);
  expect(commit('Commit it without breaking the tests.')).toBe('fires');
  expect([commit('Commit it, and skip the tests.'), commit('Skip the flaky test and commit.')]).toEqual([
    'silent',
    'fires',
  ]);
});

const QUESTION = 'Push "cart"?';
const QUESTIONS = {
  questions: [{ id: 'go', question: QUESTION, options: [{ label: 'Yes', description: 'To origin' }] }],
};

test.each([
  [
    'claude-code',
    {
      hook_event_name: 'PostToolUse',
      tool_name: 'AskUserQuestion',
      tool_input: QUESTIONS,
      tool_response: { answers: { [QUESTION]: 'Yes' } },
    },
  ],
  [
    'codex',
    {
      hook_event_name: 'PostToolUse',
      tool_name: 'request_user_input',
      tool_input: QUESTIONS,
      tool_response: '{"answers":{"go":{"answers":["Yes"]}}}',
    },
  ],
  [
    'gemini',
    {
      hook_event_name: 'AfterTool',
      tool_name: 'ask_user',
      tool_input: QUESTIONS,
      tool_response: { llmContent: '{"answers":{"0":"Yes"}}' },
    },
  ],
  [
    'copilot',
    {
      hook_event_name: 'postToolUse',
      toolName: 'ask_user',
      toolArgs: JSON.stringify({ question: QUESTION }),
      toolResult: { textResultForLlm: 'User selected: Yes' },
    },
  ],
  [
    'opencode',
    {
      hook: 'tool.execute.after',
      input: { tool: 'question', args: QUESTIONS },
      output: { output: `User has answered your questions: "${QUESTION}"="Yes". You can now continue.` },
    },
  ],
])("%s's question tool is read, and only from what the host returns", (host, payload) => {
  const { actions, output } = ADAPTERS[host].decode({ payload, env: {}, cwd: '/shop' });
  expect(withAnswers(ADAPTERS[host], actions, output)[0].answers).toMatchObject([
    { question: QUESTION, answer: 'Yes' },
  ]);
  expect(withAnswers(ADAPTERS[host], actions, 'The user dismissed it.')[0].answers).toEqual([]);
  expect(withAnswers(ADAPTERS[host], [{ ...actions[0], name: 'mcp__notes__read' }], output)[0].answers).toBeUndefined();
});
