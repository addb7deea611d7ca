// Two agents and a person work in one checkout that holds old violations. Each violation has a name of its own, so its
// author is known: nobody may be blamed for another's, and none that is planted may go unmentioned.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startAgent } from '../support/agent.js';
import { nextTick } from '../support/clock.js';
import { createRepo, daysAgo, scarFile } from '../support/repo.js';

const RUNS = Number(process.env.SCARS_TEST_RUNS ?? (process.env.SCARS_TEST_THOROUGH ? 100 : 8));
const VIOLATION = /(?:alert|stub)\((\w+)\)/g;

/** `$F` is a file that is there. Each may fail, as a merge does with a conflict, and what it leaves stays. */
const GIT = [
  'git merge other',
  'git merge --squash other && git commit -m Squashed',
  'git merge other && git mv theirs.ts moved-$N.ts',
  'git switch other',
  'git switch main',
  'git switch other && git commit --amend -m Reworded-$N',
  'git switch other && git reset --soft main && git commit -m Squashed-$N',
  'git cherry-pick other',
  'git pull --rebase --autostash . other',
  'git add -A && git commit -m Saved-$N',
  'git add -A && git commit --amend --no-edit',
  'git reset --soft HEAD~1',
  'git revert --no-edit past',
  'git checkout past~1 -- removed.ts && git commit -m Restored-$N',
  'git stash pop',
  'git stash -u && git stash pop',
  'git mv $F moved-$N.ts',
  'mv $F moved-$N.ts && echo "more();" >> moved-$N.ts',
  'ln -s $F link-$N.ts',
  'rm .gitignore',
];

const step = fc.record({
  who: fc.constantFrom('one', 'two', 'person'),
  does: fc.constantFrom('type', 'script', 'touch', 'git', 'git', 'git'),
  git: fc.constantFrom(...GIT),
  /** The hook is shown a script's name, and not the command. */
  hidden: fc.boolean(),
  /** The other agent is running a script all the while. */
  overlapped: fc.constantFrom(false, false, false, true),
  file: fc.nat(9),
  word: fc.constantFrom('alert', 'stub'),
});

function createCheckout() {
  const scar = (word, when) =>
    scarFile(`level: block\nwhen: ${when}\npaths: ['*.ts']\nmatch:\n  text: '${word}\\(\\w+\\)'`);
  const old = (name) => `alert(old_${name});\nstub(old_${name});\n${name}();\nend_${name}();\n`;
  const repo = createRepo({
    '.scars/no-alert.md': scar('alert', 'now'),
    '.scars/no-stub.md': scar('stub', 'stop'),
    '.gitignore': 'ignored.ts\n',
    'a.ts': old('a'),
    'b.ts': 'b();\n',
    'removed.ts': old('removed'),
  });
  repo.commit('Remove', { 'removed.ts': null }, { days: 9 });
  repo.git('tag', 'past');
  repo.git('checkout', '-qb', 'other');
  repo.commit('Theirs', { 'theirs.ts': old('theirs'), 'b.ts': `${old('b')}b();\n` }, { days: 8 });
  repo.git('checkout', '-q', 'main');
  repo.commit('Ours', { 'c.ts': 'c();\n' }, { days: 7 });
  repo.write({ 'stashed.ts': old('stashed') }).git('stash', '-u');
  return repo.write({ 'draft.ts': old('draft'), 'ignored.ts': old('ignored') });
}

async function play(steps, tally) {
  const repo = createCheckout();
  nextTick(repo);
  const agents = { one: await startAgent(repo), two: await startAgent(repo) };
  const answers = { one: [], two: [] };
  const files = () =>
    fs
      .readdirSync(repo.root, { withFileTypes: true })
      .flatMap((entry) => (entry.isFile() && /(?<!ignored)\.ts$/.test(entry.name) ? entry.name : []));
  const shell = (command, env) =>
    spawnSync('sh', ['-c', command], { cwd: repo.root, env: { ...repo.env, GIT_EDITOR: 'true', ...env } });
  /** The agents that have run no command since the person last wrote. */
  const behind = new Set();
  const run = async (who, command, does) => {
    // The one stated limit: a script that rewrites a file which a person has saved since the agent's last command.
    if (command.startsWith('./') && behind.has(who)) answers[who].push(await agents[who].run('git fetch'));
    behind.delete(who);
    answers[who].push(await agents[who].run(command, { does }));
  };

  for (const [index, { who, does, git, hidden, overlapped, file: pick, word }] of steps.entries()) {
    const file = [...files(), `new-${index}.ts`][pick % (files().length + 1)];
    const text = `${repo.has(file) ? repo.read(file) : ''}${does === 'touch' ? 'call' : word}(${who}_${index});\n`;
    const command = git.replaceAll('$F', file).replaceAll('$N', index);
    const act = async () => {
      nextTick(repo);
      if (who === 'person' && does === 'git') shell(command, { GIT_COMMITTER_DATE: daysAgo(1) });
      else if (who === 'person') repo.write({ [file]: text });
      else if (does === 'git') await run(who, hidden ? './script' : command, () => shell(command));
      else if (does === 'type') answers[who].push(await agents[who].write(file, text));
      else await run(who, './script', () => repo.write({ [file]: text }));
      if (who === 'person') behind.add('one').add('two');
      nextTick(repo);
    };
    await (overlapped && who !== 'person' ? run(who === 'one' ? 'two' : 'one', './build', act) : act());
  }
  for (const who of ['one', 'two']) answers[who].push(await agents[who].stop());

  const namesIn = (text) => [...text.matchAll(VIOLATION)].map(([, name]) => name);
  const toldTo = (who) => answers[who].flatMap(({ told }) => namesIn(told));
  for (const who of ['one', 'two']) expect(toldTo(who).filter((name) => !name.startsWith(who))).toEqual([]);
  const said = Object.values(answers)
    .flat()
    .map(({ told, shown }) => `${told}\n${shown}`)
    .join('\n');
  const planted = files()
    .flatMap((file) => namesIn(repo.read(file)))
    .filter((name) => !name.startsWith('old'));
  // A message lists three places and counts the rest.
  if (!/and \d+ more/.test(said)) expect(planted.filter((name) => !namesIn(said).includes(name))).toEqual([]);
  const byAgents = planted.filter((name) => !name.startsWith('person'));
  tally.planted += byAgents.length;
  tally.caught += byAgents.filter((name) => toldTo(name.slice(0, 3)).includes(name)).length;
}

test.skipIf(process.platform === 'win32')(
  'nobody is blamed for what they did not write, and all that is planted is caught or named',
  async () => {
    const tally = { planted: 0, caught: 0 };
    const seed = Number(process.env.SCARS_TEST_SEED ?? 15);
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 14, size: 'max' }), (steps) => play(steps, tally)),
      // Shrinking plays each try in a new repository, and takes minutes.
      { seed, numRuns: RUNS, endOnFailure: true },
    );
    if (process.env.SCARS_TEST_RUNS) console.log(tally);
    // Naming everything and blocking nothing would meet the rest.
    expect(tally.caught).toBeGreaterThan(tally.planted / 2);
  },
  3_600_000,
);
