import fs from 'node:fs';
import { daysAgo } from './repo.js';

let count = 0;

const append = (repo, name, records) => {
  fs.mkdirSync(repo.path('.git/scars'), { recursive: true });
  fs.appendFileSync(repo.path(`.git/scars/${name}`), records.map((record) => `${JSON.stringify(record)}\n`).join(''));
};

/** Repeats a real fire from the log, as if it had come `times` times, `days` ago. */
export function repeatFire(repo, { outcome: _, ...fire }, { times, days = 0, outcome }) {
  const fires = Array.from({ length: times }, () => ({
    ...fire,
    event_id: `past-${count++}-`,
    timestamp: daysAgo(days),
  }));
  append(repo, 'fires.jsonl', [
    ...fires,
    ...(outcome ? fires.map(({ event_id }) => ({ settles: event_id, outcome })) : []),
  ]);
  return fires.map(({ event_id }) => event_id);
}

export function pastCalls(repo, covered, { times = 1, days = 0, ms = 40 } = {}) {
  append(
    repo,
    'calls.jsonl',
    Array(times).fill({ time: Date.parse(daysAgo(days)), host: 'claude-code', ms, tokens: 1, covered }),
  );
}
