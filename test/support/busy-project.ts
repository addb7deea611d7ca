// Projects whose logs give the reports something to show.
import { log } from '../../src/index.js';
import { startAgent } from './agent.js';
import { pastCalls, repeatFire } from './past-log.js';
import { createRepo, scarFile } from './repo.js';

const secret = `ghp_${'aB3d'.repeat(9)}`;
export const HOSTILE = {
  secret,
  text: `"'></code></title><img src=x onerror=alert(1)>[a](b) ${secret} \x1b]0;t\x07\x1b[2J\u202e\nforged *|* ${'W'.repeat(200)}`,
};

async function firstFire(repo) {
  await (await startAgent(repo)).write('a.txt', 'HACK0');
  return (await log(repo.options)).fires[0];
}

/** Every text that a report quotes, from the scar, the log and the gap log, is hostile. */
export async function withHostileLog() {
  const { text } = HOSTILE;
  const evidence = JSON.stringify([{ source: 'ci', ref: text.replace(secret, ''), quote: text }]);
  const page = `---\nmatch:\n  text: HACK\nevidence: ${evidence.replace('\u202e', '\\u202e')}\n---\n# <img src=x onerror=alert(2)> \`</code><b>\`\n\nNo.\n`;
  const repo = createRepo({ '.scars/rule.md': page, '.scars/gaps.md': '- [2026-03-12] test → ci: <img src=x>\n' });
  const fire = await firstFire(repo);
  const fields = Object.fromEntries(['host', 'model', 'path', 'trigger_match', 'action'].map((name) => [name, text]));
  repeatFire(repo, { ...fire, ...fields }, { times: 2, outcome: 'evaded' });
  return repo;
}

/** `count` scars, of which the first 40 have fired over ten weeks, with every outcome. */
export async function withManyScars(count) {
  const levels = ['warn', 'block', 'shadow', 'ask'];
  const pages = Array.from({ length: count }, (_, n) => [
    `.scars/rule-${n}.md`,
    scarFile(`level: ${levels[n % 4]}\npaths: ['*.txt']\nmatch:\n  text: HACK${n}$`),
  ]);
  const repo = createRepo(Object.fromEntries(pages));
  const fire = await firstFire(repo);
  for (let n = 0; n < Math.min(count, 40); n++) {
    for (const [index, outcome] of ['heeded', 'heeded', 'ignored', undefined, n % 5 ? 'heeded' : 'evaded'].entries())
      repeatFire(
        repo,
        { ...fire, scar_id: `rule-${n}` },
        { times: 1 + ((n * (index + 3)) % 11), days: (n * 7 + index * 13) % 70, outcome },
      );
    pastCalls(repo, [`rule-${n}`], { times: 100 });
  }
  return repo;
}
