import fs from 'node:fs';

/** Waits until files get a later time. Real actions lie seconds apart, and a test's could share one tick of that clock. */
export function nextTick(repo) {
  const now = () => {
    fs.utimesSync(repo.home, 0, 0);
    return fs.statSync(repo.home).ctimeMs;
  };
  for (const start = now(); now() === start; ) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}

/** Something that happens between two calls of an agent. */
export function meanwhile(repo, act) {
  nextTick(repo);
  const result = act();
  nextTick(repo);
  return result;
}
