import fs from 'node:fs';
import path from 'node:path';
import { HOSTS } from '../../src/hosts/hosts.js';
import * as scars from '../../src/index.js';
import { startAgent } from '../support/agent.js';

/** Each file's text by its path from `folder`. Links are not followed. */
export function filesIn(folder, skipped = /^$/, prefix = '') {
  const entries = fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const [file, name] = [path.join(folder, entry.name), prefix + entry.name];
    if (skipped.test(name)) return [];
    if (entry.isDirectory()) return Object.entries(filesIn(file, skipped, `${name}/`));
    return [[name, entry.isFile() ? fs.readFileSync(file, 'utf8') : `-> ${fs.readlinkSync(file)}`]];
  });
  return Object.fromEntries(entries);
}

/** Runs every stage through the library, as far as each will go. Returns all that they said, refusals included. */
export async function runEveryStage(repo, { cwd = '.', id = 'no-hack' } = {}) {
  const options = { cwd: repo.path(cwd), env: repo.env };
  const agent = await startAgent(repo);
  const stages = [
    () => agent.write(path.join(cwd, 'src/new.txt'), 'HACK\n', { cwd }),
    () => agent.run('node build.js', { cwd, does: { [path.join(cwd, 'src/built.txt')]: 'HACK\n' } }),
    () => agent.stop(),
    ...[{}, { all: true }, { staged: true }, { since: 'HEAD' }].map((how) => () => scars.check({ ...options, ...how })),
    () => scars.review(options),
    () => scars.listScars(options),
    () => scars.showScar({ ...options, id }),
    () => scars.testScars(options),
    () => scars.trust(options),
    () => scars.rewind(options),
    () => scars.retro(options),
    () => scars.learn({ ...options, apply: 'all' }),
    () => scars.importScars(options),
    () => scars.logGap({ ...options, shouldHave: 'test', caughtBy: 'ci', text: 'A refund had no test' }),
    () => scars.gaps(options),
    () => scars.recordMiss({ ...options, whatMissed: 'A raw query', pattern: 'raw_query' }),
    () => scars.loadReviewScars(options),
    () => scars.addStarters({ ...options, ids: ['no-verify'] }),
    () => scars.disableScar({ ...options, id }),
    () => scars.enableScar({ ...options, id }),
    () => scars.log(options),
    () => scars.audit(options),
    () => scars.promote({ ...options, apply: 'all' }),
    ...HOSTS.map(
      ({ name }) =>
        () =>
          scars.init({ ...options, agents: [name] }),
    ),
    () => scars.init({ ...options, agents: ['claude-code'], gapInstruction: true }),
    () => scars.init({ ...options, agents: [], git: true }),
    () => scars.doctor(options),
    () => scars.uninstall(options),
  ];
  const said = [];
  for (const stage of stages) {
    try {
      said.push(JSON.stringify(await stage()));
    } catch (error) {
      if (!(error instanceof scars.ScarsError)) throw error;
      said.push(`Refused: ${error.message}`);
    }
  }
  return said.join('\n');
}
