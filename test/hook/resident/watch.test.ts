// A resident keeps its list of scars until the system reports a change. Each way to change one must hold at the next call.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { scarFile } from '../../support/repo.js';
import { askResident, bashCall, hostedProject, warmResident } from './support.js';

const ban = (program) => scarFile(`level: block\nmatch:\n  command: ${program}`);
const FILE = '.scars/team/ban.md';

/** Each begins with `tox` banned in FILE, and ends with `nox` banned in its place. */
const CHANGES = {
  'written in place': { change: (repo) => fs.writeFileSync(repo.path(FILE), ban('nox')) },
  'replaced by a rename': {
    change(repo) {
      repo.write({ 'new.md': ban('nox') });
      fs.renameSync(repo.path('new.md'), repo.path(FILE));
    },
  },
  'removed, with another in a new folder': {
    change: (repo) => repo.write({ [FILE]: null, '.scars/team/deep/ban.md': ban('nox') }),
  },
  'removed, with a personal one': {
    change(repo) {
      repo.write({ [FILE]: null });
      fs.mkdirSync(repo.env.SCARS_HOME, { recursive: true });
      fs.writeFileSync(`${repo.env.SCARS_HOME}/ban.md`, ban('nox'));
    },
  },
  'in a checkout that is swapped for another': {
    change(repo) {
      fs.renameSync(repo.root, `${repo.root}-old`);
      fs.cpSync(`${repo.root}-old`, repo.root, { recursive: true, verbatimSymlinks: true });
      repo.write({ [FILE]: ban('nox') });
    },
  },
  ...Object.fromEntries(
    ['linkSync', 'symlinkSync'].map((link) => [
      `written by its other name, from ${link}`,
      {
        prepare(repo) {
          fs.renameSync(repo.path(FILE), repo.path('elsewhere.md'));
          fs[link](repo.path('elsewhere.md'), repo.path(FILE));
        },
        change: (repo) => fs.writeFileSync(repo.path('elsewhere.md'), ban('nox')),
      },
    ]),
  ),
};

const isDenied = async (repo, program) => (await askResident(repo, bashCall(repo, program))).includes('"deny"');

describe.skipIf(process.platform === 'win32')('the next call sees a scar that is', () => {
  test.each(Object.entries(CHANGES))('%s', async (_, { prepare, change }) => {
    const repo = await hostedProject({ [FILE]: ban('tox') });
    prepare?.(repo);
    await warmResident(repo);
    expect([await isDenied(repo, 'tox'), await isDenied(repo, 'nox')]).toEqual([true, false]);
    change(repo);
    expect([await isDenied(repo, 'nox'), await isDenied(repo, 'tox')]).toEqual([true, false]);
  });

  test('changed before every call', async () => {
    const repo = await hostedProject({ [FILE]: ban('tox') });
    await warmResident(repo);
    for (let round = 0; round < 20; round++) {
      fs.writeFileSync(repo.path(FILE), ban(`tool${round}`));
      expect(await isDenied(repo, `tool${round}`)).toBe(true);
    }
  });
});
