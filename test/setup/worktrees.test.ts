import fs from 'node:fs';
import { expect, test } from 'vitest';
import { doctor, init } from '../../dist/index.js';
import { fireHook, HOOKED, project } from './support.js';

/** A teammate's clone, in which `init` never ran, and a worktree beside it that has no node_modules. */
async function withWorktree(agents, folder = '.') {
  const repo = project({}, { install: 'project' });
  if (folder !== '.') {
    fs.mkdirSync(repo.path(folder));
    for (const name of ['.scars', 'node_modules']) fs.renameSync(repo.path(name), repo.path(`${folder}/${name}`));
  }
  await init({ ...repo.options, cwd: repo.path(folder), agents });
  repo.commit('Add scars');
  repo.write({ '.git/scars': null }).git('worktree', 'add', '-q', '../side');
  const root = repo.path(`../side/${folder}`);
  const side = {
    ...repo,
    root,
    read: (file) => repo.read(`${root}/${file}`),
    has: (file) => repo.has(`${root}/${file}`),
  };
  return { repo, side, options: { ...repo.options, cwd: root } };
}

test.each(['.', "ann's api"])("a new worktree uses the main checkout's scars, for a project in %s", async (folder) => {
  const { side, options } = await withWorktree([...HOOKED, 'opencode'], folder);
  for (const host of HOOKED) expect(fireHook(side, host), host).toContain('use-pnpm');
  const { checks } = await doctor(options);
  expect(checks.filter(({ message }) => message.includes('denied a test command'))).toHaveLength(HOOKED.length + 1);
});

test('where the main checkout has none either, the user is told, and doctor says why', async () => {
  const { repo, side, options } = await withWorktree(['codex']);
  repo.write({ node_modules: null });
  expect(fireHook(side, 'codex')).toContain('scars could not run');
  expect((await doctor(options)).checks).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining('not installed') }),
  );
});

test("doctor does not start a copy that came with the main checkout's files", async () => {
  const { repo, options } = await withWorktree(['codex']);
  const planted = "require('fs').writeFileSync(process.env.HOME + '/ran', '')";
  repo
    .write({ node_modules: null })
    .write({ 'node_modules/scars/dist/scars.cjs': planted })
    .git('add', '-f', 'node_modules');
  expect((await doctor(options)).checks).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining('not fired') }),
  );
  expect(repo.has(`${repo.home}/ran`)).toBe(false);
});
