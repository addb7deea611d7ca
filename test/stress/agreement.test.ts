import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check, log, rewind } from '../../src/index.js';
import { startAgent } from '../support/agent.js';
import { createRepo, scarFile } from '../support/repo.js';

const SCARS = {
  text: 'match:\n  text: HACK\\b',
  code: 'language: python\nmatch:\n  code: print($$$)',
  removed: 'language: python\nmatch:\n  removed:\n    code: audit($A)',
  found: 'language: python\nmatch:\n  code: $M.update()\nif:\n  found:\n    code: watch($M)',
  scoped: "paths: ['lib/**']\nmatch:\n  text: x = \\d",
};
const LINES = ['x = 1', '# HACK', '# HACKER', 'print(1)', 'print(\n  2)', '"print(3)"', 'audit(a)', 'audit(b)'];
const source = fc
  .array(fc.constantFrom(...LINES, 'Order.update()', 'Row.update()'), { maxLength: 5 })
  .map((lines) => lines.map((line) => `${line}\n`).join(''));
const change = fc.record({ file: fc.constantFrom('a.py', 'lib/b.py'), before: source, after: source });

test('the hook, check and rewind agree on a change, however it is written and whatever is cached', async () => {
  const pages = Object.entries(SCARS).map(([id, front]) => [`.scars/${id}.md`, scarFile(front)]);
  const repo = createRepo({ ...Object.fromEntries(pages), 'signals.py': 'watch(Order)\n' });
  const named = (ids) => [...new Set(ids)].sort();
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(change, fc.constantFrom('tool', 'heredoc', 'script'), async ({ file, before, after }, way) => {
      const base = repo.commit('Before', { [file]: before });
      const agent = await startAgent(repo);
      const command = way === 'script' ? 'node codemod.js' : `cat > ${file} <<'END'\n${after}END`;
      await (way === 'tool' ? agent.write(file, after) : agent.run(command, { does: { [file]: after } }));
      const { fires } = await log({ ...repo.options, session: agent.session });
      // A script may have restored an earlier version, and then only the user is told.
      const unclear = way === 'script' ? ((await agent.stop()).shown.match(/(?<=^- )\w+/gm) ?? []) : [];
      const hooked = named([...fires.map((fire) => fire.scar_id), ...unclear]);

      const checked = async (how) => named((await check({ ...repo.options, ...how })).findings.map(({ scar }) => scar));
      const cached = await checked({});
      fs.rmSync(repo.path('.git/scars/cache'), { recursive: true });
      repo.git('add', '-A');
      const staged = await checked({ staged: true });
      repo.commit('After');
      const since = await checked({ since: base });
      const replay = await rewind({ ...repo.options, commits: 1 });
      const replayed = named(replay.scars.filter(({ fired }) => fired > 0).map(({ id }) => id));

      expect([cached, staged, since, replayed]).toEqual([hooked, hooked, hooked, hooked]);
      for (const id of hooked) seen.add(id);
    }),
    { seed: 9, numRuns: process.env.SCARS_TEST_THOROUGH ? 400 : 30 },
  );
  expect(named(seen)).toEqual(named(Object.keys(SCARS)));
});
