// The cheapest fix: run a stage that nobody runs.

import type { Stage } from '../../../notice/gaps/stages.js';
import type { Example } from '../../../scar/page.js';
import { formatScar } from '../../../scar/write.js';
import { commandFor } from './commands.js';
import { blamedStage, type FixFinder, lacksTests } from './fix.js';
import { scarFix } from './scar-fix.js';

const BY_HAND: Partial<Record<Stage, string>> = {
  format: 'Set up a formatter, and run it before each commit.',
  lint: 'Set up a linter, and run it before each commit.',
  types: 'Set up a type checker, and run it before each commit.',
  test: 'Set up a test command, and run it before each commit.',
  ci: 'Run CI on each pull request.',
  'bot-review': 'Have a review bot read each pull request.',
  'human-review': 'Have a person review each pull request.',
};

export const runMissingStage: FixFinder = (group, surroundings) => {
  const stage = blamedStage(group);
  if (!stage || !surroundings.neverRun.includes(stage) || (stage === 'test' && lacksTests(group))) return undefined;
  const id = `run-${stage}-before-commit`;
  const command = commandFor(stage, surroundings);
  if (!command) return BY_HAND[stage] ? { kind: 'stage', text: BY_HAND[stage] } : undefined;
  const markdown = formatScar({
    title: `Run the ${stage} stage before a commit`,
    message:
      `Mistakes that \`${command}\` would have caught have reached later stages. ` +
      'Run it now, and mend what it finds before you push.',
    frontMatter: { level: 'warn', category: 'process', match: { command: 'git commit' }, unless: { ran: command } },
    examples: commitExamples('src/app.py', command),
  });
  const text = `Run \`${command}\` before each commit, with a scar that tells the agent when it has not.`;
  return scarFix({ kind: 'stage', text, id, markdown }, group, surroundings);
};

export function commitExamples(path: string, command: string): Example[] {
  const commit = 'run: git commit -am "Change it"';
  return [
    { expect: 'bad', tag: 'session', text: `run: ${command}\nedit: ${path}\n${commit}` },
    { expect: 'good', tag: 'session', text: `edit: ${path}\nrun: ${command}\n${commit}` },
  ];
}
