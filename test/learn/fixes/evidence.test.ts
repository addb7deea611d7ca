import { expect, test } from 'vitest';
import { learn } from '../../../src/index.js';
import { mature } from './learned.js';

const times = (count, code) => `${code}\n`.repeat(count);
const QUERY = ['db.runQuery(sql);', 'db.runQuery(sql, limit);'];
const SWAP = ['db.readAll(key);', 'db.readSome(key);'];
const LIBRARY = ['Math.floor(size);', 'roundDown(size);'];
const WRAP = ['use(makeGroup(size));', 'use(skipAware(makeGroup(size)));'];
const recordOf = (keys) => [`run({ ${keys}, lock: on });`, `run({ ${keys}, lock: on, log: it });`];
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
  ['it mends several places, and leaves none', QUERY, 3, ''],
  ["the project has left a library's function", LIBRARY, 1, times(2, LIBRARY[1])],
  ['a result is wrapped everywhere else', WRAP, 1, times(2, WRAP[1])],
  ['a copy of a small record is left', recordOf('a'), 1, recordOf('a')[0]],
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
  ['it mends several places, and leaves one', QUERY, 2, `${times(9, FOLLOWER)}a.runQuery(b);\n`, /flag 1 other/],
  ["a library's function has a copy", LIBRARY, 1, LIBRARY[0], /flag 1 other/],
  ['a wrapped result has a copy', WRAP, 1, `${times(9, WRAP[1])}${WRAP[0]}`, /flag 1 other/],
  [
    'only other results are wrapped',
    ['a.cutOff(KEY);', 'tidy(a.cutOff(KEY));'],
    2,
    `${times(9, 'tidy(a.cutOff(b));')}a.cutOff(c);`,
    /flag 1 other/,
  ],
  ['a habit is one of a one-word method', ['a.run(b);', 'a.run(b, limit);'], 1, times(9, 'c.run(d, e);'), /one place/],
  ['an await has only moved', ['(await a.loadAll()).thenUse(b);', 'await a.loadAll().thenUse(b);'], 1, '', /No plain/],
  ['a lookup has a copy', ['use(row["tag"]);', 'use(row.get("tag"));'], 1, 'log(row["tag"]);', /flag 1 other/],
  ['a copy of a large record is left', recordOf('a, b, c'), 1, recordOf('a, b, c')[0], /flag 1 other/],
  ['its copy is one match in many', QUERY, 1, `${QUERY[0]}\n${times(10, 'a.runQuery(b);')}`, /flag 11 other/],
  ['every use is a copy', ['db.runAll();', 'db.runAll(force);'], 1, 'db.runAll();\n', /flag 1 other/],
  ['the old call is still in use', SWAP, 2, `${times(9, SWAP[1])}a.readAll(b);\n`, /flag 1 other/],
  ['the old call is gone', SWAP, 1, times(9, SWAP[1]), /cannot come back/],
  ['a function has moved', ["import ui from 'ui';\nui.indentAll(a);", 'indentAll(a);'], 3, '', /cannot come back/],
  [
    "a constant's method is one word",
    ['LOG.info(a);', 'LOG.warn(a);'],
    1,
    `${times(9, 'LOG.warn(b);')}info();`,
    /good uses too/,
  ],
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

test.each([
  ['keeps to it', 'db.run_query(sql, limit=1)', 1],
  ['has a copy without it', 'db.run_query(sql)', 0],
])('a keyword argument is asked for by how the code uses it: the code %s', async (_, other, proposed) => {
  const repo = mature({ 'a.py': 'db.run_query(sql)\n', 'b.py': times(2, other) });
  repo.commit('Fix it', { 'a.py': 'db.run_query(sql, limit=5)\n' });
  expect((await learn({ ...repo.options, commit: 'HEAD' })).proposals).toHaveLength(proposed);
});
