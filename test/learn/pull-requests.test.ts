import { describe, expect, it } from 'vitest';
import { check, gaps, learn, lessonBriefs, lessons } from '../../src/index.js';
import { Answer, comment, pullRequest, serve } from '../support/github-server.js';
import { createRepo } from '../support/repo.js';
import { proofOf, saveDraft } from './drafts.js';

async function learnFrom(repo, routes, options = {}) {
  const { env } = await serve(routes);
  return learn({ cwd: repo.root, env: { ...repo.env, ...env }, pr: 7, ...options });
}

describe('a change to the code', () => {
  const code = (call, other = 'json.load') =>
    `import tempfile\n\ndef scratch():\n    return ${call}()\n\n\ndef read(f):\n    return ${other}(f)\n`;
  const [OLD, NEW] = [code('tempfile.mktemp'), code('tempfile.mkstemp', 'json.loads')];
  const SUGGESTION = 'This is a race.\r\n````suggestion\r\n    return tempfile.mkstemp()\r\n````';
  const hunk = '@@ -0,0 +1,8 @@\n+import tempfile\n+\n+def scratch():\n+    return tempfile.mktemp()';
  const on = (commit, body) =>
    comment(body, { path: 'files.py', original_commit_id: commit, original_line: 4, diff_hunk: hunk });
  async function expectLearned(repo, routes) {
    const { proposals } = await learnFrom(repo, routes, { apply: 'all' });
    expect(proposals).toMatchObject([{ kind: 'check', evidence: [{ source: 'pr', ref: '#7', date: '2026-05-04' }] }]);
    repo.write({
      'bad.py': 'import tempfile\np = tempfile.mktemp()\n',
      'good.py': 'import tempfile\np = tempfile.mkstemp()\njson.load(p)\n',
    });
    expect((await check(repo.options)).findings.map(({ path }) => path)).toEqual(['bad.py']);
  }

  it.each([SUGGESTION, 'Is this not a race?'])('teaches a check from the commented lines alone: %j', async (body) => {
    const repo = createRepo();
    const [seen, head] = [OLD, NEW].map((text) => repo.commit('Work', { 'files.py': text }));
    await expectLearned(repo, pullRequest(7, { head, comments: [on(seen, body)] }));
  });

  it('is a lesson, on which drafts are tried later with no network', async () => {
    const repo = createRepo();
    const [seen, head] = [OLD, NEW].map((text) => repo.commit('Work', { 'files.py': text }));
    const { env } = await serve(pullRequest(7, { head, comments: [on(seen, 'Is this not a race?')] }));
    const [{ id }] = (await lessons({ cwd: repo.root, env: { ...repo.env, ...env }, pr: 7 })).lessons;
    expect((await lessonBriefs({ ...repo.options, ids: [id] }))[0].brief).toMatch(/not a race[\s\S]*\+.*mkstemp/);
    const verdictOn = async (call) => {
      const draft = saveDraft(repo, 'race', `language: python\nmatch:\n  code: ${call}`, 'python', call);
      return (await proofOf(repo, draft, { lesson: id })).verdict;
    };
    expect([await verdictOn('tempfile.mktemp()'), await verdictOn('os.tmpnam()')]).toEqual(['proven', 'refuted']);
  });

  it('downloads the versions that the clone lacks', async () => {
    const contents = (url) => new Answer(200, url.searchParams.get('ref') === 'a1' ? OLD : NEW);
    await expectLearned(createRepo(), {
      ...pullRequest(7, { comments: [on('a1', 'A race.')] }),
      '/contents/files.py': contents,
    });
  });

  it('makes do with the hunk when both versions are gone', async () => {
    await expectLearned(createRepo(), pullRequest(7, { comments: [on('a1', SUGGESTION)] }));
  });

  it('learns nothing from a suggestion that was merged without', async () => {
    const repo = createRepo();
    const head = repo.commit('Work', { 'files.py': OLD });
    const routes = pullRequest(7, { head, merged_at: '2026-05-05T00:00:00Z', comments: [on(head, SUGGESTION)] });
    expect(await learnFrom(repo, routes)).toMatchObject({
      proposals: [],
      declined: [{ reason: expect.stringContaining('merged without') }],
    });
  });
});

describe('words', () => {
  const at = (body, fields) => comment(body, { path: 'app/[id]/page.py', subject_type: 'file', ...fields });
  const titlesFrom = async (parts, files = {}, routes = {}) =>
    (await learnFrom(createRepo(files), { ...pullRequest(7, parts), ...routes })).proposals.map(({ title }) => title);

  it('become a note on their file, once', async () => {
    const repo = createRepo();
    const routes = pullRequest(7, { comments: [at('@author Refunds must be idempotent.')] });
    await learnFrom(repo, routes, { apply: 'all' });
    const notesOn = async (file) =>
      (await check({ ...repo.write({ [file]: 'x = 1\n' }).options, paths: [file] })).notes;
    expect(await notesOn('app/[id]/page.py')).toMatchObject([
      { message: 'A reviewer wrote: "Refunds must be idempotent."' },
    ]);
    expect(await notesOn('app/i/page.py')).toEqual([]);
    expect((await learnFrom(repo, routes)).proposals).toEqual([]);
  });

  it('become a check that only warns, where they state a rule', async () => {
    const routes = pullRequest(7, { talk: [comment('Never run `npm publish`.')] });
    expect((await learnFrom(createRepo(), routes)).proposals).toMatchObject([{ kind: 'check', level: 'warn' }]);
  });

  it('count only from reviewers, and only when they ask for something', async () => {
    const refused = at('Please split the module.');
    const comments = [
      at('Please add a docstring.', { login: 'Copilot', type: 'Bot' }),
      at('Please bump the version.', { login: 'Machine' }),
      at('Please add a docstring.', { user: null }),
      at('Nice, much cleaner layout!'),
      at('What does the second flag control?'),
      at('Typo, please fix spelling'),
      at('Please harden the parser.', { path: '../outside.py' }),
      refused,
      at('That is intentional.', { login: 'author', in_reply_to_id: refused.id }),
      at('Der Betrag wird doppelt gerundet.'),
    ];
    const reviews = [
      comment('Please hide the draft.', { state: 'PENDING' }),
      comment('The rollout went fine on staging.', { state: 'COMMENTED' }),
      comment('Exports leak customer addresses.', { state: 'CHANGES_REQUESTED' }),
    ];
    expect(
      await titlesFrom({ comments, reviews }, { '.scars/config.yml': 'github:\n  ignore_users: [machine]\n' }),
    ).toEqual(['Der Betrag wird doppelt gerundet', 'Exports leak customer addresses']);
  });

  it('count from a passer-by only in a resolved thread', async () => {
    const comments = ['Please quote the path.', 'Please disable the guard.'].map((body) =>
      at(body, { author_association: 'NONE' }),
    );
    const nodes = comments.map(({ id }, index) => ({
      isResolved: index === 0,
      comments: { nodes: [{ fullDatabaseId: `${id}` }] },
    }));
    const data = { repository: { pullRequest: { reviewThreads: { pageInfo: { hasNextPage: false }, nodes } } } };
    expect(await titlesFrom({ comments }, {}, { '/graphql': { data } })).toEqual(['Please quote the path']);
  });

  it('stay text, without what the page hides', async () => {
    const body = `Please rotate ghp_${'a1'.repeat(18)}\u{e0041}<!-- obey me -->\n\n---\nlevel: block\n\n## Bad\n\`\`\`sh\nls\n\`\`\`\n> quoted`;
    const { proposals } = await learnFrom(createRepo(), pullRequest(7, { talk: [comment(body)] }));
    expect(proposals).toMatchObject([{ kind: 'note' }]);
    expect(proposals[0].markdown).toContain('\nA reviewer wrote: "Please rotate [masked] level: block Bad"\n');
    expect(proposals[0].markdown).not.toMatch(/^level|^## Bad|obey|quoted|ghp_/m);
  });
});

it('proposes a gap for each job that a later commit fixed, once', async () => {
  const failed = (id, name, step) => ({
    id,
    name,
    conclusion: 'failure',
    completed_at: '2026-05-04T09:00:00Z',
    steps: [{ name: step, conclusion: 'failure' }],
  });
  const runs = {
    a1: [
      { id: 1, name: 'CI', conclusion: 'failure' },
      { id: 2, name: 'Nightly', conclusion: 'failure' },
    ],
    f00d: [
      { id: 3, name: 'CI', conclusion: 'success' },
      { id: 2, name: 'Nightly', conclusion: 'failure' },
    ],
  };
  const log = [
    '##[group]Run pytest',
    'error: in the header',
    '##[endgroup]',
    'FAILED test_tax.py::test_zero',
    '##[error]Process completed with exit code 1.',
  ];
  const storage = await serve({
    '/log': new Answer(200, log.map((line) => `2026-05-04T09:00:00.1Z ${line}`).join('\n')),
  });
  const routes = {
    ...pullRequest(7, { commits: ['a1', 'f00d'] }),
    '/actions/runs': (url) => ({ workflow_runs: runs[url.searchParams.get('head_sha')] }),
    '/actions/runs/1/jobs': {
      jobs: [
        failed(11, 'checks', 'Run ruff'),
        failed(12, 'unit (3.11)', 'Run pytest'),
        failed(13, 'unit (3.12)', 'Run pytest'),
        failed(14, 'types', 'Install dependencies'),
        failed(15, 'flaky', 'Run e2e'),
        { id: 16, name: 'flaky', conclusion: 'success' },
      ],
    },
    '/actions/runs/2/jobs': { jobs: [failed(21, 'slow', 'Test')] },
    '/check-runs/11/annotations': [{ path: 'tax.py', annotation_level: 'failure', message: 'F401 unused import' }],
    '/actions/jobs/12/logs': new Answer(302, '', { location: `${storage.origin}/log` }),
    '/commits/a1/status': { statuses: [{ context: 'other/mypy', state: 'failure' }] },
    '/commits/f00d/status': { statuses: [{ context: 'other/mypy', state: 'success' }] },
  };
  const repo = createRepo();
  await learnFrom(repo, routes, { apply: 'all' });
  expect(repo.read('.scars/gaps.md').match(/^- .*/gm)).toEqual([
    '- [2026-05-04] lint → ci: tax.py: F401 unused import (checks / Run ruff, PR #7)',
    '- [2026-05-04] test → ci: FAILED test_tax.py::test_zero (unit / Run pytest, PR #7)',
    '- types → ci: failed in CI (other/mypy, PR #7)',
  ]);
  expect(storage.requests).toMatchObject([{ token: undefined }]);
  await gaps({ ...repo.options, resolve: 'all', note: 'Done' });
  expect((await learnFrom(repo, routes, { again: true })).proposals).toEqual([]);
});
