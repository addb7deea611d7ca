import { judge } from '../../engine/judge.js';
import { dueForMessage } from '../../engine/triggers/message.js';
import type { World } from '../../engine/world.js';
import { ScarsError } from '../../errors.js';
import { readText } from '../../project/files.js';
import { git, splitFields, tryGit } from '../../project/git/run.js';
import type { Project } from '../../project/project.js';
import type { Scar } from '../../scar/types.js';
import { resolve } from '../../syntax/paths.js';
import { escapeRegex } from '../../syntax/text.js';
import type { Judged } from './judge-changes.js';
import { toReported } from './result.js';

interface Message {
  text: string;
  commit?: string;
}

/** The file that git hands a commit-msg hook, without its comments and the diff below the scissors. */
export function readMessageFile(project: Project, file: string): Message {
  const text = readText(resolve(project.cwd, file));
  if (typeof text !== 'string') throw new ScarsError(`${file} does not exist or is not text.`);
  const comment = new RegExp(`^${escapeRegex(commentMark(project, text))}(?:[ \\t].*)?(?:\\n|$)`, 'gm');
  return {
    text: text
      .replace(/^\S+ -+ >8 -+$[\s\S]*/m, '')
      .replace(comment, '')
      .trim(),
  };
}

/** What begins a comment, by the user's settings. With `auto`, git has picked a sign that its last lines show. */
function commentMark(project: Project, text: string): string {
  const settings = tryGit(project, ['config', '-z', '--get-regexp', '^core\\.comment(char|string)$']);
  const mark =
    splitFields(settings ?? '')
      .at(-1)
      ?.split('\n')[1] || '#';
  return mark.toLowerCase() === 'auto' ? (/^([#;@!$%^&|:])(?:[ \t].*)?\n\1$/m.exec(text)?.[1] ?? '#') : mark;
}

export function messagesSince(project: Project, base: string, inFolder = false): Message[] {
  const range = [`${base}..HEAD`, ...(inFolder ? ['--full-history', '--', '.'] : ['--'])];
  const entries = splitFields(git(project, ['log', '-z', '--no-merges', '--format=%h%n%B', ...range]));
  return entries.map((entry) => ({
    commit: entry.slice(0, entry.indexOf('\n')),
    text: entry.slice(entry.indexOf('\n')).trim(),
  }));
}

export function judgeMessages(scars: readonly Scar[], messages: readonly Message[], world: World): Judged {
  const judged: Judged = { findings: [], problems: [] };
  for (const { text, commit } of messages.filter((message) => message.text !== '')) {
    const { findings, problems } = judge(dueForMessage(scars, text), { kind: 'message', text }, world);
    judged.findings.push(...findings.map((finding) => ({ ...toReported(finding), commit })));
    judged.problems.push(...problems);
  }
  return judged;
}
