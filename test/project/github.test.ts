import fs from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { learn, ScarsError } from '../../src/index.js';
import { findAccess } from '../../src/project/github/access.js';
import { findRemote, parsePullRequest } from '../../src/project/github/remote.js';
import { openProject } from '../../src/project/project.js';
import { Answer, comment, inTurn, pullRequest, REPO, serve } from '../support/github-server.js';
import { createRepo } from '../support/repo.js';

const REQUEST = comment('Please keep amounts in whole cents.');
const learnFrom = (github, options = { pr: 7 }, repo = createRepo()) =>
  learn({ cwd: repo.root, env: { ...repo.env, ...github.env }, ...options });
const withComments = (comments) => serve(pullRequest(7, { comments }));

describe('the token', () => {
  it('follows a redirect on its own host, and neither a redirect nor a next page elsewhere', async () => {
    const other = await serve({ '/page': [REQUEST], '/reviews': [] });
    const github = await serve({
      ...pullRequest(7),
      '/pulls/7': new Answer(301, '', { location: '/moved' }),
      '/moved': pullRequest(7)['/pulls/7'],
      '/pulls/7/comments': new Answer(200, [], {
        link: `<${other.origin}/x>; rel="prev", <${other.origin}/page>; rel="next"`,
      }),
      '/pulls/7/reviews': new Answer(302, '', { location: `${other.origin}/reviews` }),
    });
    expect((await learnFrom(github)).proposals).toHaveLength(1);
    expect(new Set(github.requests.map(({ token }) => token))).toEqual(new Set(['Bearer dummy']));
    expect(other.requests.map(({ path, token }) => [path, token])).toEqual([
      ['/page', undefined],
      ['/reviews', undefined],
    ]);
  });

  it("goes to a remote's server only when the user has named that server", async () => {
    const github = await serve({});
    const repo = createRepo();
    repo.git('remote', 'add', 'origin', `${github.origin}/acme/shop.git`);
    const tokens = { GH_TOKEN: 'cloud', GITHUB_TOKEN: 'cloud', GH_ENTERPRISE_TOKEN: 'server' };
    for (const named of [{}, { GH_HOST: new URL(github.origin).host }])
      await expect(learnFrom({ env: { ...tokens, ...named } }, { pr: 7 }, repo)).rejects.toThrow('404');
    expect(github.requests.map(({ path, token }) => [path, token])).toEqual([
      [`/api/v3${REPO}/pulls/7`, undefined],
      [`/api/v3${REPO}/pulls/7`, 'Bearer server'],
    ]);
  });

  it.skipIf(process.platform === 'win32')('is asked of gh, for that host, when no variable has it', async () => {
    const [github, repo] = [await withComments([]), createRepo()];
    fs.writeFileSync(`${repo.home}/gh`, '#!/bin/sh\necho "${GH_TOKEN}stored$3"\n', { mode: 0o755 });
    const env = { ...github.env, GITHUB_TOKEN: '', GH_TOKEN: 'cloud', PATH: `${repo.home}:${repo.env.PATH}` };
    await learnFrom({ env }, { pr: 7 }, repo);
    expect(github.requests[0].token).toBe(`Bearer stored--hostname=${new URL(github.origin).host}`);
  });
});

describe('where a repository is', () => {
  it.each([
    ['git@github.com:acme/shop.git', 'https://api.github.com', 'first'],
    ['ssh://git@ssh.github.com:443/acme/shop', 'https://api.github.com', 'first'],
    ['github-work:acme/shop.git', 'https://api.github.com', 'first'],
    ['https://user:secret@octo.ghe.com/acme/shop/', 'https://api.octo.ghe.com', 'first'],
    ['git@git.example.com:acme/shop.git', 'https://git.example.com/api/v3', undefined],
    ['https://github.com.example.com/acme/shop', 'https://github.com.example.com/api/v3', undefined],
  ])('%s', (address, rest, token) => {
    const repo = createRepo({}, { commit: false });
    repo.git('remote', 'add', 'origin', '../elsewhere');
    repo.git('remote', 'add', 'upstream', address);
    const remote = findRemote(openProject(repo.options));
    const access = findAccess(remote, { ...repo.env, GITHUB_TOKEN: 'second', GH_TOKEN: 'first' });
    expect({ ...remote, ...access }).toMatchObject({ owner: 'acme', name: 'shop', rest, token });
  });

  it.each([
    [{}, 'https://github.com/acme/shop'],
    [{ origin: 'base' }, 'https://github.com/ann/shop'],
    [{ origin: 'parent/store' }, 'https://github.com/parent/store'],
    [{ work: 'base' }, 'https://git.example.com/team/shop'],
    [{ work: 'parent/store' }, 'https://git.example.com/parent/store'],
  ])('with the marks %j of `gh repo set-default`, it is %s', (marks, expected) => {
    const repo = createRepo({}, { commit: false });
    repo.git('remote', 'add', 'origin', 'git@github.com:ann/shop.git');
    repo.git('remote', 'add', 'upstream', 'git@github.com:acme/shop.git');
    repo.git('remote', 'add', 'work', 'git@git.example.com:team/shop.git');
    for (const [name, mark] of Object.entries(marks)) repo.git('config', `remote.${name}.gh-resolved`, mark);
    expect(Object.values(findRemote(openProject(repo.options))).join('/')).toBe(expected);
  });

  it('reads a number or an address, and refuses the rest', () => {
    expect(parsePullRequest('#12')).toEqual({ number: 12 });
    expect(parsePullRequest('https://example.com/a/b/pull/12/files#r1')).toMatchObject({
      number: 12,
      remote: { name: 'b' },
    });
    for (const written of ['0', '1e3', '../1', ''])
      expect(() => parsePullRequest(written)).toThrow('not a pull request');
    const check = (text) => {
      try {
        expect(parsePullRequest(`https://${text}/pull/1`).remote.name).toMatch(/^[\w.-]+$/);
      } catch (error) {
        expect(error).toBeInstanceOf(ScarsError);
      }
    };
    fc.assert(
      fc.property(
        fc.array(fc.string(), { maxLength: 3 }).map((parts) => parts.join('/')),
        check,
      ),
      { seed: 1 },
    );
  });
});

describe('trouble', () => {
  const inAnHour = String(Math.floor(Date.now() / 1000) + 3600);
  const USED_UP = new Answer(403, {}, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': inAnHour });

  it('waits out a short rate limit', async () => {
    const github = await withComments(inTurn(new Answer(429, {}, { 'retry-after': '0' }), [REQUEST]));
    expect((await learnFrom(github)).proposals).toHaveLength(1);
  });

  it('asks for smaller pages when large ones time out', async () => {
    const github = await withComments((url) => (url.search.includes('=100') ? new Answer(502, '<html>') : [REQUEST]));
    expect((await learnFrom(github)).proposals).toHaveLength(1);
  });

  it.each([
    [USED_UP, /rate limit.*Try again in 6\d min/],
    [new Answer(429, {}, { 'retry-after': '0' }), /rate limit/],
    [new Answer(401, { message: 'Bad credentials' }), /Bad credentials.*expired/],
    [new Answer(403, 'no', { 'x-github-sso': 'required' }), /single sign-on/],
    [new Answer(404, { message: 'Not Found' }), /does not exist, or it is private/],
    [new Answer(200, '<html>Sign in'), /did not answer.*proxy/],
    [new Answer(200, { message: 'Broken \x1b[31minside' }), /Broken inside/],
    [(url) => new Answer(200, [], { link: `<${url}>; rel="next"` }), /circle/],
    [(url) => new Answer(302, '', { location: url.href }), /keeps redirecting/],
  ])('names the cause of failure %#', async (answer, cause) => {
    const error = await learnFrom(await withComments(answer)).catch((thrown) => thrown);
    expect(`${error.message} ${error.advice}`).toMatch(cause);
  });

  it('carries on when GraphQL fails inside a 200, or CI may not be read', async () => {
    const stranger = comment('Please sort the keys first.', { author_association: 'NONE', path: 'a.py' });
    const github = await serve({
      ...pullRequest(7, { comments: [REQUEST, stranger], commits: ['a1'] }),
      '/graphql': { data: null, errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] },
      '/actions/runs': new Answer(403, {}, { 'x-accepted-github-permissions': 'actions=read' }),
    });
    const { proposals, problems } = await learnFrom(github);
    expect(proposals).toHaveLength(1);
    expect(problems.map(({ message }) => message).join('\n')).toMatch(
      /resolved.*rate limit exceeded[\s\S]*\nThe runs of GitHub Actions were not read.*actions=read/,
    );
  });

  it.each([
    ['github_pat_1', 403, /fine-grained token cannot read checks/],
    ['github_pat_1', 404, /fine-grained token cannot read checks/],
    ['ghs_1', 403, /Give the token read access to checks=read/],
    ['ghp_1', 404, /does not exist, or it is private/],
  ])('with the token %s and a %i for checks, says so once and reads the rest of CI', async (token, status, advice) => {
    const refusal = new Answer(status, {}, { 'x-accepted-github-permissions': 'checks=read' });
    const run = (url) => ({ id: 1, name: 'CI', conclusion: url.search.includes('a1') ? 'failure' : 'success' });
    const github = await serve({
      ...pullRequest(7, { commits: ['a1', 'f00d'] }),
      '/commits/f00d/check-runs': refusal,
      '/commits/f00d/status': { statuses: [] },
      '/actions/runs': (url) => ({ workflow_runs: [run(url)] }),
      '/actions/runs/1/jobs': { jobs: [{ id: 11, name: 'tests', conclusion: 'failure' }] },
      '/check-runs/11/annotations': refusal,
      '/actions/jobs/11/logs': new Answer(200, 'FAILED test_tax.py::test_zero\n'),
    });
    const { proposals, problems } = await learnFrom({ env: { ...github.env, GITHUB_TOKEN: token } });
    expect(proposals).toMatchObject([{ title: expect.stringContaining('FAILED test_tax.py') }]);
    expect(problems).toEqual([{ file: 'CI', message: expect.stringMatching(advice) }]);
    expect(github.requests.filter(({ path }) => path.includes('check-runs'))).toHaveLength(status === 403 ? 1 : 2);
  });

  it('keeps what a backfill has read when the limit is used up, and leaves out abandoned pull requests', async () => {
    const routes = {
      ...pullRequest(9, { comments: [REQUEST] }),
      ...pullRequest(8, { state: 'closed' }),
      ...pullRequest(7, { comments: USED_UP }),
    };
    const github = await serve({ ...routes, '/pulls': [9, 8, 7].map((number) => routes[`/pulls/${number}`]) });
    const { proposals, problems } = await learnFrom(github, { prs: 5 });
    expect(proposals).toMatchObject([{ evidence: [{ ref: '#9' }] }]);
    expect(problems).toMatchObject([{ file: 'pull request #7' }]);
    expect(github.requests.filter(({ path }) => path.includes('/8'))).toEqual([]);
  });

  it('exits 2 from the command line', async () => {
    const { status, stderr } = await createRepo().start(['retro', '--pr', '7'], { env: (await serve({})).env });
    expect([status, stderr]).toEqual([2, expect.stringContaining('hidden from this token')]);
  });
});
