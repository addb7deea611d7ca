import { learn } from '../../src/index.js';
import { converse } from '../support/history.js';

export const learnIn = (repo, options) => learn({ ...repo.options, ...options });

export const idsOf = ({ proposals }) => proposals.map(({ id }) => id);

/** The same steps in each of several conversations, a day apart. */
export function repeat(repo, times, steps, { name = 's', ...place } = {}) {
  for (let day = 1; day <= times; day++)
    converse(repo, `${name}${day}`, [{ user: `Go on with part ${day}.` }, ...steps], { days: day + 1, ...place });
  return repo;
}

export const NO_PYTHON = [
  { bash: 'python report.py', error: 'Exit code 127\nbash: python: command not found' },
  { bash: 'python3 report.py' },
];
