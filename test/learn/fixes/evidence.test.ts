import { expect, test } from 'vitest';
import { learn } from '../../../src/index.js';
import { mature } from './learned.js';

const times = (count, code) => `${code}\n`.repeat(count);
const QUERY = ['db.runQuery(sql);', 'db.runQuery(sql, limit);'];
const SWAP = ['db.readAll(key);', 'db.readSome(key);'];
const FOLLOWER = 'pool.runQuery(text, most);';

/** What a fix of `places` files gives in a project of some age, whose other code is `rest`. */
async function outcome([before, after], places, rest) {
  const files = (code) => Object.fromEntries(Array.from({ length: places }, (_, n) => [`app/f${n}.js`, `${code}\n`]));
  const repo = mature({ ...files(before), 'app/rest.js': rest });
  repo.commit('Fix it', files(after));
  return learn({ ...repo.options, commit: 'HEAD' });
}

test.each([
  ['all other calls keep to the remedy', QUERY, 1, times(2, FOLLOWER)],
  ['it mends several places, and leaves few', QUERY, 2, `${times(2, FOLLOWER)}a.runQuery(b);\n`],
  ['a copy of the mended code is left', QUERY, 1, 'db.runQuery( sql )\na.runQuery(b);\n'],
  ['a swapped call has a copy', SWAP, 1, 'db.readAll(key);\n'],
  ['a dropped promise speaks for itself', ['db.flushAll();', 'await db.flushAll();'], 1, 'a.flushAll();\n'],
])('a fix is believed when %s', async (_, ...fix) => {
  const { proposals, declined } = await outcome(...fix);
  expect(proposals, JSON.stringify(declined)).toHaveLength(1);
});

test.each([
  ['one other call does the same', QUERY, 1, FOLLOWER, /more than this one place.*scars-learn/],
  ['other calls do without', QUERY, 1, `${times(9, FOLLOWER)}a.runQuery(b);\n`, /flag 1 other place.*scars-learn/],
  ['its copy is one match in many', QUERY, 1, `${QUERY[0]}\n${times(10, 'a.runQuery(b);')}`, /flag 11 other/],
  ['every use is a copy', ['db.runAll();', 'db.runAll(force);'], 1, 'db.runAll();\n', /flag 1 other/],
  ['the old call is still in use', SWAP, 2, `${times(9, SWAP[1])}a.readAll(b);\n`, /flag 1 other/],
  ['the old call is gone', SWAP, 1, times(9, SWAP[1]), /cannot come back/],
  ['the old method is one word', ['a.strip(b);', 'a.cut(b);'], 1, 'a.strip(b);\n', /good uses too/],
  [
    'it is a small part of its commit',
    [QUERY[0] + times(13, 'x = 1;'), QUERY[1] + times(13, 'x = 2;')],
    1,
    QUERY[0],
    /larger/,
  ],
])('a fix is left to the agent when %s', async (_, codes, places, rest, reason) => {
  expect(await outcome(codes, places, rest)).toMatchObject({
    proposals: [],
    declined: [{ reason: expect.stringMatching(reason) }],
  });
});
