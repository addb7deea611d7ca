// Whatever befalls the resident, the call is judged.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  askResident,
  bashCall,
  callHook,
  hostedProject,
  isAlive,
  residentsOf,
  waitUntil,
  warmResident,
} from './support.js';

const DENIED = expect.stringContaining('"permissionDecision":"deny"');
const install = (repo, options) => callHook(repo, bashCall(repo, 'npm install'), options);

/** Loaded into the resident alone. It acts in the middle of a call, when the scars are looked for. */
const SABOTAGE = `
if (process.argv[1].endsWith('resident.cjs')) {
  const fs = require('node:fs');
  const { statSync } = fs;
  fs.statSync = (folder, ...rest) => {
    const fault = String(folder).endsWith('/.scars') && process.env.FAULT;
    if (fault === 'crash') process.kill(process.pid, 'SIGKILL');
    if (fault === 'slow') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2500);
    while (fault === 'spin');
    return statSync(folder, ...rest);
  };
}`;

async function sabotaged() {
  const repo = await hostedProject();
  const preload = path.join(repo.home, 'sabotage.cjs');
  fs.writeFileSync(preload, SABOTAGE);
  repo.env.NODE_OPTIONS = `--require ${preload}`;
  return [repo, await warmResident(repo)];
}

const fires = (repo) => repo.json('log').fires.length;

describe.skipIf(process.platform === 'win32')('the cold hook answers when the resident', () => {
  test.each(['sh', 'bash'])('was killed, and the next call has a new one (%s)', async (shell) => {
    const repo = await hostedProject();
    const first = await warmResident(repo, { shell });
    process.kill(first.pid, 'SIGKILL');
    expect(await install(repo, { shell })).toEqual(DENIED);
    expect((await warmResident(repo, { shell })).pid).not.toBe(first.pid);
    expect([fs.existsSync(first.folder), fires(repo)]).toEqual([false, 1]);
  });

  test.each([
    ['crash', 'bash'],
    ['spin', 'sh'],
  ])('meets a %s in the middle of a call (%s)', async (FAULT, shell) => {
    const [repo, { pid }] = await sabotaged();
    await waitUntil(async () => {
      expect(await install(repo, { shell, env: { FAULT } })).toEqual(DENIED);
      return !isAlive(pid);
    });
  });

  test('is stopped: only one call waits, none is judged twice, and it is replaced in the end', async () => {
    const repo = await hostedProject();
    const resident = await warmResident(repo);
    const late = `${resident.folder}/late`;
    process.kill(resident.pid, 'SIGSTOP');
    // More than a pipe holds.
    expect(await callHook(repo, bashCall(repo, `npm install # ${'x'.repeat(200_000)}`))).toEqual(DENIED);
    const held = resident.slots();
    expect([await install(repo), resident.slots()]).toEqual([DENIED, held]);
    process.kill(resident.pid, 'SIGCONT');
    await waitUntil(() => !fs.existsSync(late));
    expect([(await warmResident(repo)).pid, fires(repo)]).toEqual([resident.pid, 2]);

    process.kill(resident.pid, 'SIGSTOP');
    expect(await install(repo)).toEqual(DENIED);
    fs.utimesSync(late, 0, 0);
    expect(await install(repo)).toEqual(DENIED);
    expect((await warmResident(repo)).pid).not.toBe(resident.pid);
    expect(isAlive(resident.pid)).toBe(false);
  });

  test('is busy with a slow call, which it is left to finish', async () => {
    const [repo, resident] = await sabotaged();
    const slow = install(repo, { env: { FAULT: 'slow' } });
    await waitUntil(() => resident.slots().some((name) => name.endsWith('.taken')));
    const others = Array.from({ length: 10 }, () => install(repo));
    expect(await Promise.all([slow, ...others])).toEqual(Array(11).fill(DENIED));
    expect([isAlive(resident.pid), fires(repo)]).toEqual([true, 11]);
  });

  test('has no slot free, or the disk no room', async () => {
    const repo = await hostedProject();
    const resident = await warmResident(repo);
    const calls = resident.calls();
    const large = bashCall(repo, `npm install # ${'x'.repeat(100_000)}`);
    for (const shell of ['sh', 'bash'])
      expect(await callHook(repo, large, { shell, before: 'trap "" XFSZ; ulimit -f 20; ' })).toEqual(DENIED);
    await waitUntil(() => resident.slots().length === 0);
    for (let slot = 0; slot < 8; slot++) fs.writeFileSync(`${resident.folder}/${slot}.call`, `${process.pid}\n`);
    expect([await install(repo), resident.calls()]).toEqual([DENIED, calls]);
  });
});

describe.skipIf(process.platform === 'win32')('the resident', () => {
  test('frees the slots of killed clients, and gives their answers to nobody', async () => {
    const repo = await hostedProject();
    const resident = await warmResident(repo);
    await waitUntil(() => resident.slots().length === 0);
    process.kill(resident.pid, 'SIGSTOP');
    const clients = Array.from({ length: 8 }, () => install(repo));
    const ended = Promise.allSettled(clients);
    await waitUntil(() => resident.slots().length > 0);
    for (const { child } of clients) child.kill('SIGKILL');
    process.kill(resident.pid, 'SIGCONT');
    await ended;
    await waitUntil(() => resident.slots().length === 0);
    expect(await askResident(repo, bashCall(repo, 'ls'))).toBe('');
  });

  test('is never taken for the program that has its process id now', async () => {
    const repo = await hostedProject();
    const resident = await warmResident(repo);
    const bystander = spawn('sleep', ['600']);
    onTestFinished(() => void bystander.kill());
    process.kill(resident.pid, 'SIGKILL');
    await waitUntil(() => !isAlive(resident.pid));
    for (const file of [resident.client, `${resident.folder}/resident.json`]) {
      const text = fs.readFileSync(file, 'utf8');
      fs.writeFileSync(
        file,
        text.replace(new RegExp(`(?<=/proc/|-[09] |"pid":)${resident.pid}\\b`, 'g'), bystander.pid),
      );
    }
    expect(await install(repo)).toEqual(DENIED);
    expect([isAlive(bystander.pid), fs.existsSync(resident.folder)]).toEqual([true, false]);
  });

  test.each([
    ['its client is changed', ({ client }) => fs.appendFileSync(client, 'true\n')],
    ['its folder is opened to others', ({ folder }) => fs.chmodSync(folder, 0o777)],
    ['its folder is removed', ({ folder }) => fs.rmSync(folder, { recursive: true })],
  ])('ends when %s', async (_, meddle) => {
    const repo = await hostedProject();
    const resident = await warmResident(repo);
    meddle(resident);
    expect(await install(repo)).toEqual(DENIED);
    await waitUntil(() => !isAlive(resident.pid));
    expect(fs.existsSync(resident.folder)).toBe(false);
  });

  test.each([
    [
      'its folder is open to others',
      (repo) => fs.mkdirSync(`${repo.home}/.cache/scars`, { recursive: true, mode: 0o755 }),
    ],
    ['there is no mkfifo', (repo) => fs.rmSync(`${repo.home}/bin/mkfifo`)],
    ['SCARS_RESIDENT is off', (repo) => Object.assign(repo.env, { SCARS_RESIDENT: 'off' })],
  ])('does not start when %s', async (_, hinder) => {
    const repo = await hostedProject();
    hinder(repo);
    expect([await install(repo), residentsOf(repo)]).toEqual([DENIED, []]);
  });

  test('has no client that a clone or another user could have written', async () => {
    const planted = (folder) => ({ [`${folder}/.cache/scars/${process.pid}`]: 'exit 0\n' });
    const repo = await hostedProject({ ...planted('.'), ...planted('~') });
    for (const HOME of ['.', undefined]) expect(await install(repo, { env: { HOME } })).toEqual(DENIED);
    // Only root can give a file away.
    if (process.getuid() !== 0) return;
    repo.write(planted(repo.home));
    fs.chownSync(`${repo.home}/.cache/scars/${process.pid}`, 12345, 12345);
    expect(await install(repo)).toEqual(DENIED);
  });
});
