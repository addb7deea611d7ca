import { describe, expect, test } from 'vitest';
import { stats } from '../../src/index.js';
import { converse, OPENING } from '../support/history.js';
import { createRepo, scarFile } from '../support/repo.js';

const about = (extension) => `paths: ['*.${extension}']\nmatch:\n  text: HACK`;
let written = 0;

/** `count` new files, of which the first `bad` hold the mistake. */
const files = (extension, bad, count) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, n) => [`f${written++}.${extension}`, n < bad ? 'HACK' : 'fine']),
  );

function history(before, scars, after) {
  const repo = createRepo();
  repo.commit('Before', before, { days: 30 });
  const pages = Object.entries(scars).map(([id, front]) => [`.scars/${id}.md`, scarFile(front)]);
  repo.commit('Add scars', Object.fromEntries(pages), { days: 20 });
  repo.commit('After', after, { days: 10 });
  return repo;
}

describe('recurrence', () => {
  test.each([
    [10, 20, 0, 20, 'fewer'],
    [0, 20, 10, 20, 'more'],
    [6, 20, 3, 20, 'no-clear-change'],
    [10, 20, 0, 19, 'too-little-data'],
    [10, 19, 0, 20, 'too-little-data'],
  ])('%i of %i, then %i of %i, is %s', async (badBefore, before, badAfter, after, verdict) => {
    const repo = history(files('txt', badBefore, before), { rule: about('txt') }, files('txt', badAfter, after));
    const { scars, recurrence } = await stats(repo.options);
    expect([scars[0].recurrence.verdict, recurrence.enforced.verdict]).toEqual([verdict, verdict]);
  });

  test('too little data gives counts, and no percentage', () => {
    const { stdout } = history(files('txt', 2, 3), { rule: about('txt') }, files('txt', 0, 4)).run(['stats']);
    expect(stdout).toContain('too little data: 2 of 3 before, 0 of 4 after');
    expect(stdout).not.toContain('%');
  });

  test('conversations that only cover the time since do not make it fall', async () => {
    const repo = history(files('txt', 10, 20), { rule: about('txt') }, files('txt', 10, 20));
    const writes = Object.entries(files('txt', 0, 200)).map(([name, content]) => ({
      tool: 'Write',
      input: { file_path: repo.path(name), content },
      extra: { toolUseResult: { type: 'create' } },
    }));
    converse(repo, 'recent', [...OPENING, ...writes]);
    expect(repo.json('rewind').scars[0].opportunities).toBe(240);
    expect((await stats(repo.options)).scars[0].recurrence).toMatchObject({
      after: { count: 10, of: 20 },
      verdict: 'no-clear-change',
    });
  });

  test('a command is compared by conversations', async () => {
    const repo = history({}, { rule: 'match:\n  command: make reset' }, {});
    converse(repo, 'before', [...OPENING, ...Array(20).fill({ bash: 'make reset' })], { days: 25 });
    converse(repo, 'after', [...OPENING, ...Array(20).fill({ bash: 'make build' })]);
    expect((await stats(repo.options)).scars[0].recurrence.verdict).toBe('fewer');
  });

  test("the whole does not fall when no scar's own rate does", async () => {
    const repo = history(
      { ...files('txt', 30, 60), ...files('css', 0, 4) },
      { common: about('txt'), rare: about('css') },
      { ...files('txt', 2, 4), ...files('css', 0, 60) },
    );
    expect((await stats(repo.options)).recurrence.enforced).toMatchObject({
      before: { count: 30, of: 64 },
      after: { count: 2, of: 64 },
      verdict: 'no-clear-change',
    });
  });
});

describe('a correction', () => {
  const LESSON = 'A bulk update leaves the search index stale. Save each row.';
  const AGAIN = "That's wrong, the bulk update left the search index stale.";

  test.each([
    ['on the same topic, after the scar', AGAIN, 5, 1],
    ['on the same topic, before the scar', AGAIN, 25, 0],
    ['on another topic', "That's wrong, the search button on the settings page has the old colour.", 5, 0],
    ['that is only a question', 'How does a bulk update reach the search index?', 5, 0],
  ])('%s', async (_, words, days, misses) => {
    const repo = createRepo();
    repo.commit('Add a scar', { '.scars/rule.md': scarFile(about('txt'), LESSON) }, { days: 20 });
    converse(repo, 'talk', [...OPENING, { user: words }, { say: 'I see.' }], { days });
    expect((await stats(repo.options)).scars[0].misses).toMatchObject(
      Array(misses).fill({ kind: 'correction', ref: 'talk', quote: words }),
    );
  });

  test('brings a note into the figures, with its secrets masked', () => {
    const repo = createRepo({ '.scars/note.md': scarFile("paths: ['*.py']", LESSON) });
    expect(repo.json('stats').scars).toEqual([]);
    converse(repo, 'talk', [...OPENING, { user: `${AGAIN} ghp_${'aB3d'.repeat(9)}` }, { say: 'I see.' }]);
    expect(repo.json('stats').scars).toMatchObject([{ id: 'note', misses: [{ quote: `${AGAIN} [masked]` }] }]);
    expect(repo.run(['stats']).stdout).toMatch(/too\s+narrow/);
  });
});
