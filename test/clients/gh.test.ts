// `gh` comes from the system's packages. Showing the default asks no server, and here it has no network.
import { expect, test } from 'vitest';
import { findRemote } from '../../src/project/github/remote.js';
import { openProject } from '../../src/project/project.js';
import { createRepo } from '../support/repo.js';
import { startModel } from './rig/model.js';
import { runOffline } from './rig/offline.js';
import { BARE_PATH } from './rig/session.js';

test.each(['base', 'parent/store'])('the mark %s means the repository that gh takes it to mean', async (mark) => {
  const repo = createRepo();
  repo.git('remote', 'add', 'upstream', 'https://github.com/acme/shop.git');
  repo.git('remote', 'add', 'origin', 'https://github.com/ann/shop.git');
  repo.git('config', 'remote.origin.gh-resolved', mark);
  const server = await startModel([]);
  const env = { ...repo.env, PATH: BARE_PATH, GH_TOKEN: 'dummy', GH_NO_UPDATE_NOTIFIER: '1', HTTPS_PROXY: server.url };
  // Older versions want a name even to show the default, and then ignore it.
  const { stdout } = await runOffline(server, ['gh', 'repo', 'set-default', '--view', 'any/name'], {
    cwd: repo.root,
    env,
  }).finally(server.close);
  const { owner, name } = findRemote(openProject(repo.options));
  expect(`${owner}/${name}`).toBe(stdout.trim());
});
