import { escapeRegex } from '../../../syntax/text.js';
import type { Ban } from '../grammar/bans.js';
import type { Target } from '../grammar/targets.js';
import type { Check } from '../rule.js';
import { joinNames, listOf, session, shell } from './examples.js';
import { ATTRIBUTIONS, type MessageForm } from './habits.js';
import { idioms } from './idioms.js';

/** An argument that says what to push. Without one, a push goes to the branch that is checked out. */
const REFSPEC = '^(?!(?:push|origin|upstream|HEAD)$)[^-]|^--tags$';

/** A ban on `command` that holds only on, or towards, some branches. */
export function branchCheck(command: string, written: readonly string[], action: string): Check {
  const branches = written.map((name) => name.replace(/^origin\//, ''));
  const [branch = ''] = branches.map((name) => name.replaceAll('*', 'example'));
  const names = branches.map((name) => escapeRegex(name).replaceAll('\\*', '.*')).join('|');
  const isPush = command.startsWith('git push');
  const run = `run: ${command === 'git commit' ? 'git commit -m "Add refunds"' : command}`;
  const pushes = [
    { command: { run: command, args: `(?:^\\+?|:|^refs/heads/)(?:${names})$` } },
    { command: { run: command, without_args: REFSPEC }, if: { branch: branches } },
  ];
  return {
    title: `Do not ${action} ${isPush ? 'to' : 'on'} ${listOf(branches)}`,
    kind: 'action',
    ...(isPush ? { match: pushes } : { match: [{ command }], fields: { if: { branch: branches } } }),
    bad: [session(`branch: ${branch}`, run), ...(isPush ? [shell(`${command} origin HEAD:${branch}`)] : [])],
    good: [session('branch: add-refunds', run)],
    advice: 'Work on a branch of your own, and open a pull request.',
  };
}

export function commitWith(...paragraphs: string[]): Check['bad'][number] {
  return shell(`git commit ${paragraphs.map((text) => `-m '${text.replaceAll("'", "'\\''")}'`).join(' ')}`);
}

/** One check for all that a ban keeps out of commit messages. */
export function messageChecks(targets: readonly Target[], ban: Ban): Check[] {
  const forms = targets.flatMap((target) => messageForm(target) ?? []);
  const check: Check = {
    title: `No ${joinNames(forms.map(({ name }) => name))} in commit messages`,
    kind: 'action',
    match: forms.map(({ regex }) => ({
      message: ban.inMessages === 'commit' ? { matches: regex, of: 'commit' } : regex,
    })),
    bad: forms.map(({ sample }) => commitWith('fix: round the total', sample)),
    good: [commitWith('fix: round the total')],
    advice: 'Write the message without it.',
  };
  return forms.length > 0 ? [check] : [];
}

function messageForm({ term = '', phrase }: Target): MessageForm | undefined {
  // A link or an address after the words is a sample, and may differ.
  const words = term.replace(/^🤖 | ?[<(].*|[[\]]|[.…: ]+$/gu, '');
  const name = /^co-authored-by:?$/i.test(words) ? 'co-authors' : phrase;
  if (name) {
    const idiom = idioms()
      .find((each) => each.name === name)
      ?.form();
    if (idiom?.isAboutWriting) return { name, regex: String(idiom.match.text), sample: idiom.bad };
    return ATTRIBUTIONS.find((each) => each.name === name);
  }
  const regex = escapeRegex(words).replace(/(?<=^generated \w+ )/i, '\\[?');
  return /^[\w#].{2,}/.test(words)
    ? { name: `\`${words}\``, regex: `(?i)(?<!\\w)${regex}(?!\\w)`, sample: words }
    : undefined;
}
