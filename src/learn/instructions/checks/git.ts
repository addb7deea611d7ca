import { escapeRegex } from '../../../syntax/text.js';
import type { Check } from '../rule.js';
import { listOf, session, shell } from './examples.js';

/** A ban on `command` that holds only on, or towards, some branches. */
export function branchChecks(command: string, branches: readonly string[], action: string): Check[] {
  const [branch = ''] = branches.map((name) => name.replaceAll('*', 'example'));
  const title = `Do not ${action} ${command.startsWith('git push') ? 'to' : 'on'} ${listOf(branches)}`;
  const shared = { kind: 'action', advice: 'Work on a branch of your own, and open a pull request.' } as const;
  const line = command === 'git commit' ? 'git commit -m "Add refunds"' : command;
  const onBranch = {
    ...shared,
    fields: { if: { branch: [...branches] } },
    bad: [session(`branch: ${branch}`, `run: ${line}`)],
    good: [session('branch: add-refunds', `run: ${line}`)],
  };
  if (!command.startsWith('git push')) return [{ ...onBranch, title, match: [{ command: { run: [command] } }] }];
  const names = branches.map((name) => escapeRegex(name).replaceAll('\\*', '.*')).join('|');
  const named: Check = {
    ...shared,
    title,
    match: [{ command: { run: command, args: `(?:^\\+?|:|^refs/heads/)(?:${names})$` } }],
    bad: [shell(`${command} origin ${branch}`), shell(`${command} origin HEAD:${branch}`)],
    good: [shell(`${command} origin fix-${branch}`)],
  };
  // Without a refspec, a push goes to the branch that is checked out.
  const implied = { run: command, without_args: '^(?!(?:push|origin|upstream|HEAD)$)[^-]|^--tags$' };
  return [
    named,
    { ...onBranch, title: `Do not ${action} while on ${listOf(branches)}`, match: [{ command: implied }] },
  ];
}

export function commitWith(...paragraphs: string[]): Check['bad'][number] {
  return shell(`git commit ${paragraphs.map((text) => `-m '${text.replaceAll("'", "'\\''")}'`).join(' ')}`);
}

export function messageBan(name: string, regex: string, sample: string): Check {
  return {
    title: `No ${name} in commit messages`,
    kind: 'action',
    match: [{ message: regex }],
    bad: [commitWith('fix: round the total', sample)],
    good: [commitWith('fix: round the total')],
    advice: 'Write the message without it.',
  };
}
