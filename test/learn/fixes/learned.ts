import { check, learn } from '../../../src/index.js';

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
