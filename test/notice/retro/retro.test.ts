import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { lessonBriefs, retro } from '../../../src/index.js';
import { lessonsIn } from '../../../src/notice/retro/corrections.js';
import { scan } from '../../../src/notice/retro/scan/index.js';
import { openProject } from '../../../src/project/project.js';
import { COMPLAINT, converse, OPENING, put, REFUSAL } from '../../support/history.js';
import { createRepo } from '../../support/repo.js';

const TASKS = ['Draw a sales chart.', 'Translate the footer.', 'Cache avatars.'];
const USE_TABS = [
  { edit: 'a.ts' },
  { say: 'Here it is.' },
  { user: 'No, indent with tabs, not spaces.' },
  { say: 'Changed.' },
];

/** A repository with three conversations, 12, 11 and 10 days old, that go on with `steps`. */
function thrice(steps, repo = createRepo()) {
  for (const [at, user] of TASKS.entries())
    converse(repo, `s${at}`, [{ user }, ...(steps.call?.(null, at) ?? steps)], { days: 12 - at });
  return repo;
}
const patternsOf = async (repo) => (await retro(repo.options)).patterns;

describe('patterns', () => {
  test('a correction in several conversations is one, with its evidence', async () => {
    const repo = thrice(USE_TABS);
    const [pattern, ...others] = await patternsOf(repo);
    expect([pattern.kind, pattern.occurrences, pattern.rule_status, others]).toEqual(['correction', 3, 'missing', []]);
    expect(pattern.evidence.map(({ session }) => session)).toEqual(['s2', 's1', 's0']);
    const [lesson] = lessonsIn((await scan(openProject(repo.options), {})).conversations);
    expect(lesson).toMatchObject({ text: 'No, indent with tabs, not spaces.', conversations: 3 });
    expect(pattern.fix).not.toContain('tabs');
    const briefs = await lessonBriefs({ ...repo.options, ids: pattern.lessons });
    expect(briefs.map(({ ref }) => ref)).toEqual(['s2', 's1', 's0']);
  });

  test('the same correction within one conversation is none, and one dictated rule is', async () => {
    const repo = createRepo();
    converse(repo, 'a', [...OPENING, ...USE_TABS, ...USE_TABS]);
    expect(await patternsOf(repo)).toEqual([]);
    converse(repo, 'b', [...OPENING, { user: 'From now on, always write dates in ISO form.' }]);
    expect(await patternsOf(repo)).toMatchObject([{ kind: 'rule', occurrences: 1 }]);
  });

  test('a closing instruction repeats, and a go-ahead does not', async () => {
    const repo = thrice((at) => [
      { say: 'Ready.' },
      { user: `${['Sort rows by price', 'Hide empty panels', 'Shrink every logo'][at]}. Update the changelog entry.` },
      { say: 'Ready.' },
      { user: 'commit this' },
    ]);
    const { repeated_instructions: repeats } = await retro(repo.options);
    expect(repeats.map(({ count, examples }) => [count, examples[0].text])).toEqual([
      [3, 'Update the changelog entry.'],
    ]);
  });

  test('a misused command comes with what worked, and a red test is no pattern', async () => {
    const [pattern, ...others] = await patternsOf(
      thrice((at) => [
        { bash: `cd web && gh pr diff ${at} --stat`, error: 'Exit code 1\nunknown flag: --stat' },
        { bash: `gh pr diff ${at} --name-only` },
        { bash: 'npm test', error: 'Exit code 1\n1 failed' },
      ]),
    );
    expect([pattern.kind, pattern.sessions, others]).toEqual(['command', 3, []]);
    expect(pattern.fix).toContain('gh pr diff 2 --name-only');
    expect(pattern.lessons).toEqual([expect.stringMatching(/^failed-/)]);
  });

  const ASIDE =
    'Keep each entry under eighty words, group the entries by product area, and leave out whatever customers cannot see';
  const ROUTINE = `Collect what was merged yesterday and summarise it for the support team. Never mention ticket numbers. ${ASIDE}.`;
  const PLACE = 'packages/billing/src/tax/rates.ts';

  test.each([
    [
      'one chore in three wordings',
      ['Did you update the docs?', 'The README is outdated now.', 'also update documentation'],
      ['instruction'],
    ],
    [
      'one chore that is also a rule',
      ['commit and update CHANGELOG.md', 'Always update the changelog.', 'changelog?'],
      ['instruction'],
    ],
    ['failing checks, and asking for them', ['lint is failing', 'run the tests', 'CI fails again'], ['false-done']],
    [
      'a request of any other kind',
      ['Regenerate the sitemap.', 'regenerate sitemap please', 'Did you regenerate the sitemap?'],
      ['instruction'],
    ],
    ['a pasted routine, with a rule in it', [ROUTINE, `${ROUTINE} Today is Monday.`, ROUTINE], ['routine']],
    ['a rule that is more than its chore', Array(3).fill('Always run the tests serially.'), ['rule']],
    [
      'chores that are declined, or tasks of their own',
      [
        "Don't update the docs.",
        'Update the docs with a table comparing storage engines, prices',
        'No need to update the README.',
      ],
      [],
    ],
    [
      'steering',
      ['commit and push a PR for review', 'commit, push, PR for review', 'push the commit as a PR for review'],
      [],
    ],
    [
      'unlike bugs in one file',
      [`${PLACE} crashes on refunds`, `${PLACE} is broken for Norway`, `${PLACE} is still wrong about rounding`],
      [],
    ],
    [
      'unlike faults after a claim of success',
      ['The button is still broken.', 'It crashes on Safari.', 'Search does not work.'],
      [],
    ],
    ['asking for a rule to be written down', Array(3).fill('You should write this rule down in AGENTS.md'), []],
  ])('%s', async (_, prompts, kinds) => {
    const repo = thrice((at) => [{ edit: PLACE }, { say: 'Fixed, it works now.' }, { user: prompts[at] }]);
    const patterns = await patternsOf(repo);
    expect(patterns.map(({ kind, sessions }) => [kind, sessions])).toEqual(kinds.map((kind) => [kind, 3]));
  });

  test('there are at most five', async () => {
    const repo = createRepo();
    const habits = [
      'sign commits',
      'squash branches',
      'pin versions',
      'sort imports',
      'quote paths',
      'log errors',
      'wrap lines',
    ];
    converse(
      repo,
      'a',
      habits.map((habit) => ({ user: `From now on, always ${habit}.` })),
    );
    expect(await patternsOf(repo)).toHaveLength(5);
  });
});

describe('rule status', () => {
  const RULE = '# Style\n\n- Indent with tabs, never\n  spaces.\n';
  test.each([
    ['ignored', 'an older rule', (repo) => repo.commit('Rule', { 'agents.MD': RULE }, { days: 20 })],
    [
      'ignored',
      'a rule from between the failures',
      (repo) => repo.commit('Rule', { 'CLAUDE.md': RULE }, { days: 11.5 }),
    ],
    [
      'ignored',
      'an older scar',
      (repo) => repo.commit('Rule', { '.scars/tabs.md': '---\nlevel: warn\n---\n# Indent with tabs\n' }, { days: 20 }),
    ],
    [
      'addressed',
      'a newer line in an old file',
      (repo) => [
        repo.commit('File', { 'CLAUDE.md': '# Style\n' }, { days: 20 }),
        repo.commit('Rule', { 'CLAUDE.md': RULE }, { days: 2 }),
      ],
    ],
    ['unknown', 'an untracked file', (repo) => repo.write({ 'CLAUDE.md': RULE })],
    ['unknown', 'the personal file', (repo) => put(`${repo.home}/.claude/CLAUDE.md`, RULE)],
    [
      'missing',
      'a rule about something else',
      (repo) => repo.commit('Rule', { 'CLAUDE.md': '- Close unused browser tabs.\n' }, { days: 20 }),
    ],
    ['missing', 'a comment', (repo) => repo.commit('Rule', { 'CLAUDE.md': `<!--\n${RULE}-->\n` }, { days: 20 })],
    [
      'missing',
      'a link out of the project',
      (repo) => fs.symlinkSync(put(`${repo.home}/notes.md`, RULE), repo.path('CLAUDE.md')),
    ],
  ])('%s for %s', async (status, _, write) => {
    const repo = thrice(USE_TABS);
    write(repo);
    expect((await patternsOf(repo))[0].rule_status).toBe(status);
  });
});

test.each([
  ['ignored', 'Always run the tests before you finish.'],
  ['missing', 'All posts must match. Mixing them is a build error.'],
  ['missing', 'Run the tests: `make test`'],
])('the rule for a chore is %s beside "%s"', async (status, line) => {
  const repo = thrice([{ say: 'Done.' }, { user: 'The tests fail.' }]);
  repo.commit('Rule', { 'AGENTS.md': `- ${line}\n` }, { days: 20 });
  expect(await patternsOf(repo)).toMatchObject([{ kind: 'false-done', rule_status: status }]);
});

describe('counts', () => {
  test('of calls', async () => {
    const repo = createRepo();
    const red = { bash: 'npm test', error: 'Exit code 1\n1 failed' };
    const scripts = [1, 2, 3].map((n) => ({ bash: `python3 - <<'E'\nboom(${n})\nE`, error: 'Exit code 1\nNameError' }));
    const others = [
      { bash: 'grep x a', error: 'Exit code 1' },
      { tool: 'ExitPlanMode', input: {}, error: REFUSAL },
      { bash: 'git push', error: REFUSAL },
    ];
    converse(repo, 'left', [...OPENING, ...scripts, ...others, red, red, red]);
    converse(repo, 'mended', [...OPENING, red, { bash: 'npm test' }]);
    const { totals, retry_loops } = await retro(repo.options);
    expect(totals).toMatchObject({ tool_calls: 11, errors: 7, denials: 1, abandoned_after_failure: 1 });
    expect(retry_loops).toEqual([{ tool: 'Bash', key: 'npm test', count: 3, session: 'left' }]);
  });

  test('a fork is the same conversation, and a rewound prompt counts once', async () => {
    const repo = createRepo();
    const steps = [...OPENING, { bash: 'ls' }, { user: COMPLAINT }];
    const text = fs.readFileSync(
      converse(repo, 'a', [...steps, { user: `${COMPLAINT}!`, extra: { parentUuid: 'a-4' } }]),
      'utf8',
    );
    put(converse(repo, 'b', []), text.replaceAll('"sessionId":"a"', '"sessionId":"b"'));
    expect(await retro(repo.options)).toMatchObject({
      sessions_scanned: 1,
      totals: { corrections: 1, user_msgs: 2, tool_calls: 1 },
    });
  });

  test("the window goes by each message's time, and only a limit truncates", async () => {
    const repo = createRepo();
    converse(repo, 'a', [...OPENING, { user: COMPLAINT }, { user: 'Add totals.', days: 1 }], { days: 40 });
    converse(repo, 'b', OPENING, { days: 5 });
    expect(await retro(repo.options)).toMatchObject({ truncated: false, totals: { user_msgs: 2, corrections: 0 } });
    expect(await retro({ ...repo.options, days: 50, limit: 1 })).toMatchObject({
      truncated: true,
      totals: { user_msgs: 3, corrections: 1 },
    });
  });

  test('a line past the limit is skipped and counted', async () => {
    const repo = createRepo();
    converse(repo, 'a', [...OPENING, { say: 'x'.repeat(65 * 2 ** 20) }, { user: COMPLAINT }]);
    expect(await retro(repo.options)).toMatchObject({ bad_lines: 1, totals: { corrections: 1 } });
  });
});

describe('between runs', () => {
  test('workers and the cache never change a result', async () => {
    const repo = thrice([{ bash: 'cat log', output: 'x'.repeat(9 * 2 ** 20) }, ...USE_TABS]);
    const first = repo.json('retro');
    const cache = repo.path('.git/scars/retro/digests');
    const stored = fs.readFileSync(cache, 'utf8');
    expect([first.totals.corrections, repo.json('retro'), fs.readFileSync(cache, 'utf8')]).toEqual([3, first, stored]);
    put(cache, stored.slice(0, -40));
    expect(repo.json('retro')).toEqual(first);
    converse(repo, 's0', OPENING);
    expect(repo.json('retro').totals.corrections).toBe(2);
  });

  test('the last summary outlives the transcripts', async () => {
    const repo = thrice(USE_TABS);
    expect((await retro(repo.options)).previous).toBeNull();
    fs.rmSync(`${repo.home}/.claude`, { recursive: true });
    converse(repo, 'new', OPENING);
    expect((await retro(repo.options)).previous.totals.corrections).toBe(3);
    expect(repo.run(['retro']).stdout).toMatch(/down from 50\.0[\s\S]*No longer\s+listed/);
  });
});

describe('the command', () => {
  test('is honest about little history', () => {
    const repo = createRepo();
    expect(repo.run(['retro'])).toMatchObject({ status: 0, stdout: expect.stringMatching(/retro\s+all[\s\S]*90d/) });
    converse(repo, 'a', [...OPENING, { user: COMPLAINT }]);
    expect(repo.run(['retro', '7d']).stdout).toMatch(/no trend[\s\S]*still crashes/);
  });

  test('no secret, escape or markup gets through, or is stored', () => {
    const token = `ghp_${'Zx9'.repeat(12)}`;
    const repo = thrice([
      {
        bash: 'API_TOKEN=hunter2x9; deploy --as "$API_TOKEN" --fast',
        error: `Exit code 1\nunknown flag: --fast ${token}`,
      },
      { say: `You're right, ${token} is stale.` },
      { user: `No, that's wrong, \x1b[31mdrop <script>alert(1)</script> and ${token}` },
    ]);
    const [pretty, json, page] = ['pretty', 'json', 'html'].map(
      (format) => repo.run(['retro', '--format', format]).stdout,
    );
    const stored = fs.readdirSync(repo.path('.git/scars/retro')).map((file) => repo.read(`.git/scars/retro/${file}`));
    for (const text of [pretty, json, page, ...stored]) {
      expect(text).toContain('[masked]');
      expect(text.toLowerCase()).not.toMatch(/zx9zx9|hunter2|\[31m/);
    }
    expect(page).toContain('&lt;script&gt;');
    expect(page).not.toMatch(/<script|src=|href=/);
  });

  test.each([['soon'], ['--days', '0'], ['--project', 'nowhere'], ['--patterns', 'none.json']])(
    'refuses %s',
    (...args) => {
      expect(createRepo().run(['retro', ...args])).toMatchObject({
        status: 2,
        stdout: '',
        stderr: expect.stringContaining(args.at(-1)),
      });
    },
  );
});
