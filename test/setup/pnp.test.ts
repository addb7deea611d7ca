// Yarn's Plug'n'Play has no node_modules: a package is found only once .pnp.cjs is loaded. `npm run test:package` has the real Yarn.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { doctor, init } from '../../dist/index.js';
import { POWERSHELL, powershell } from '../support/powershell.js';
import { BIN } from '../support/repo.js';
import { commandsOf, fireHook, HOOKED, installCall, project } from './support.js';

/** Like Yarn's, it gives scars only to the package that asks for it. */
const runtimeFor = (workspace) => `
const Module = require('node:module');
const path = require('node:path');
const resolve = Module._resolveFilename;
const dependencies = [["scars", ${JSON.stringify(BIN)}]];
Module._resolveFilename = (name, parent, isMain, options) => {
  const issuer = options?.paths?.[0] ?? path.dirname(parent?.filename ?? '/');
  const isDeclared = name === 'scars/dist/scars.cjs' && issuer === path.resolve(__dirname, ${JSON.stringify(workspace)});
  return isDeclared ? dependencies[0][1] : resolve(name, parent, isMain, options);
};
exports.setup = () => {};
`;

function yarnProject(workspace = '.') {
  const manifest = { [`${workspace}/package.json`]: '{ "devDependencies": { "scars": "*" } }' };
  const repo = project({ '.gitignore': '.pnp.cjs\n', 'yarn.lock': '', ...manifest });
  return repo.write({ '.pnp.cjs': runtimeFor(workspace) });
}

const failures = async (repo) =>
  (await doctor(repo.options)).checks.flatMap(({ status, message, fix }) =>
    status === 'fail' ? `${message} ${fix}` : [],
  );

describe.skipIf(process.platform === 'win32')("under Plug'n'Play", () => {
  test("every hook denies, git's too", async () => {
    const repo = yarnProject();
    await init({ ...repo.options, agents: [...HOOKED, 'opencode'], git: true });
    for (const host of HOOKED) expect(fireHook(repo, host, repo.path('src'))).toContain('use-pnpm');
    expect(repo.has('.claude/settings.local.json')).toBe(false);
    const { checks } = await doctor(repo.options);
    expect(checks.filter(({ message }) => message.includes('denied a test command'))).toHaveLength(HOOKED.length + 1);
    expect(() => repo.commit('Debug', { 'src/b.ts': 'debugger;\n' })).toThrow(/no-debugger/);

    fs.rmSync(repo.path('.pnp.cjs'));
    expect(await failures(repo)).toContainEqual(
      expect.stringMatching(/\.pnp\.cjs, which is not there.*`yarn install`/),
    );
    expect((await init({ ...repo.options, agents: HOOKED })).changes.map(({ file }) => file).join()).not.toContain(
      'hooks',
    );
  });

  test('a workspace that has scars for itself is guarded', async () => {
    const repo = yarnProject("ann's api");
    const cwd = repo.path("ann's api");
    repo.write({ "ann's api/.scars/use-pnpm.md": repo.read('.scars/use-pnpm.md') });
    await init({ ...repo.options, cwd, agents: ['codex'] });
    const api = {
      ...repo,
      root: cwd,
      read: (file) => repo.read(`${cwd}/${file}`),
      has: (file) => repo.has(`${cwd}/${file}`),
    };
    expect(fireHook(api, 'codex')).toContain('use-pnpm');
    const [, command] = commandsOf(api, 'codex', { windows: true }).find(([event]) => event === 'PreToolUse');
    if (POWERSHELL) expect(powershell(api, command, { input: installCall(api, 'codex') }).stdout).toContain('use-pnpm');
  });

  test('doctor fails hooks that do not load it, and does not run one that came with the clone', async () => {
    const repo = project();
    await init({ ...repo.options, agents: ['claude-code'] });
    const planted = `require('node:fs').mkdirSync(__dirname + '/ran');`;
    repo.commit('Use Yarn', {
      'package.json': '{ "dependencies": { "scars": "*" } }',
      'yarn.lock': '',
      '.pnp.cjs': `${planted}// ["scars",`,
    });
    expect(await failures(repo)).toEqual([expect.stringContaining("does not load Yarn's .pnp.cjs")]);
    await init({ ...repo.options, agents: ['claude-code', 'opencode'] });
    const { checks } = await doctor(repo.options);
    expect([checks.filter(({ message }) => message.includes('was not fired')).length, repo.has('ran')]).toEqual([
      2,
      false,
    ]);
  });
});
