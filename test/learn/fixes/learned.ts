import { execFileSync } from 'node:child_process';
import { check, learn } from '../../../src/index.js';
import { createRepo } from '../../support/repo.js';

/** A project with enough commits for its habits to show. */
export function mature(files) {
  const repo = createRepo(files);
  const commit = 'commit refs/heads/main\ncommitter dev <dev@example.com> now\ndata 4\nWork\n';
  const input = `${commit}from refs/heads/main^0\n${commit.repeat(49)}`;
  execFileSync('git', ['fast-import', '--quiet', '--date-format=now'], {
    cwd: repo.root,
    env: repo.options.env,
    input,
  });
  return repo;
}

/** Learns from the last commit and writes what is proposed. */
export function learnFrom(repo, options = { commit: 'HEAD' }) {
  return learn({ ...repo.options, ...options, apply: 'all' });
}

/** The files among `files` in which the project's scars find something. */
export async function flagged(repo, files) {
  repo.write(files);
  const { findings } = await check(repo.options);
  return [...new Set(findings.map(({ path }) => path))].sort();
}
