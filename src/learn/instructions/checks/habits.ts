// Actions that instructions name in words: "never force-push".
import { re } from '../grammar/pattern.js';

export interface Habit {
  name: string;
  words: RegExp;
  /** The commands that do it. */
  commands?: string[];
  /** A regex that one of their arguments must match, and such an argument. */
  argument?: [regex: string, sample: string];
  /** With one of these, the commands do something else. */
  harmlessFlags?: string[];
  /** It is an everyday action, so a ban can only mean "not on your own". */
  isRoutine?: boolean;
  /** A regex that a commit message must not match, and a line that does. */
  message?: [regex: string, sample: string];
  /** Files that it writes. */
  paths?: string[];
}

const PR = re`(?:a |an |the |any |your own |new )?(?:prs?|pull requests?)`;
const WORK = re`(?: (?:any |your |the |all )?(?:changes|code|work|anything|commits))?`;
const AGENT = re`(?:ai|claude(?: code)?|codex|copilot|agent|assistant|llm|tool)`;
const HOOKS = re`(?:the |any )?(?:§ |git |pre-?commit |pre-?push |commit )*hooks?`;
const DEPENDENCIES = re`(?:(?:third-party|external|production|runtime|§) )?(?:dependenc(?:y|ies)|deps|packages|libraries)`;
const OLD_MIGRATIONS = re`(?:existing|old|applied|committed|merged|past|already[- ]\w+) (?:database |db )?migrations?`;
const ATTRIBUTION = String.raw`(?i)^\s*co-authored-by:|generated (?:with|by) .{0,3}(?:claude|codex|copilot|cursor|gemini|ai\b)`;
const LOCKFILES = ['*.lock', 'package-lock.json', 'pnpm-lock.yaml', 'bun.lockb', 'go.sum'];

/** Longer phrases come before the verbs that they start with. */
export const HABITS: Habit[] = [
  {
    name: 'force-push',
    words: re`force[- ]?push(?:es|ing)?|push(?:ing)? (?:with )?force`,
    commands: ['git push --force'],
  },
  {
    name: 'skip hooks',
    words: re`(?:skip|bypass|disabl|circumvent)(?:e|p?ing)? ${HOOKS}(?: (?:with|using|via) §)?`,
    commands: ['git commit --no-verify', 'git push --no-verify'],
  },
  {
    name: 'amend',
    words: re`amend(?:ing)?(?: (?:a |the )?(?:existing |previous )?commits?)?`,
    commands: ['git commit --amend'],
  },
  { name: 'hard reset', words: re`hard[- ]resets?`, commands: ['git reset --hard'] },
  { name: 'interactive rebase', words: re`interactive rebas(?:e|es|ing)`, commands: ['git rebase -i'] },
  { name: 'merge pull requests', words: re`merg(?:e|ing) ${PR}`, commands: ['gh pr merge'] },
  {
    name: 'open pull requests',
    words: re`(?:open|creat|rais|submit)(?:e|t?ing)? ${PR}`,
    commands: ['gh pr create'],
    isRoutine: true,
  },
  {
    name: 'create branches',
    words: re`creat(?:e|ing) (?:a )?(?:new )?branch(?:es)?`,
    commands: ['git checkout -b', 'git switch -c'],
    isRoutine: true,
  },
  {
    name: 'create tags',
    words: re`creat(?:e|ing) (?:§ )?tags`,
    commands: ['git tag'],
    argument: ['^v?\\d', 'v1.0.0'],
    isRoutine: true,
  },
  {
    name: 'switch branches',
    words: re`(?:switch|chang)(?:e|ing)? branch(?:es)?`,
    commands: ['git switch'],
    isRoutine: true,
  },
  {
    name: 'change git config',
    words: re`(?:chang|modify|updat|edit|touch)(?:e|ing)? (?:the )?(?:git config(?:uration)?)`,
    commands: ['git config'],
    // A value, and not only a key: without one, git reads the setting.
    argument: [String.raw`^(?!-|(?:get|list|bool|int|path)$|[\w.:/~-]*\.[\w-]+$)`, 'user.name Example'],
    harmlessFlags: ['--get', '--get-all', '--get-regexp', '--get-urlmatch', '--list', '-l', '--default'],
  },
  {
    name: 'add dependencies',
    words: re`(?:(?:add|install|introduc)(?:e|ing)? (?:any |a )?(?:new )?|new )${DEPENDENCIES}`,
    commands: ['pnpm add', 'yarn add', 'bun add', 'uv add', 'poetry add', 'cargo add', 'go get', 'npm install'],
    argument: ['^(?!(?:add|get|install|i)$)[@a-z]', 'left-pad'],
    isRoutine: true,
  },
  {
    name: 'install packages globally',
    words: re`install(?:ing)? (?:\w+ )?globally|global installs?`,
    commands: ['npm install -g', 'pnpm add -g', 'yarn global add'],
  },
  {
    name: 'AI attribution',
    words: re`
      co-?author(?:ed)?(?:[- ]by|s|ship)?
      |(?:${AGENT}(?:/${AGENT})?[- ])(?:attributions?|credits?|signatures?|co-?author\w*|branding)
      |attribution
      |${AGENT}(?: or ${AGENT})?(?= in (?:the |any )?(?:commit|pr))
      |(?:yourself|${AGENT}) as (?:a )?co-?author
      |"?generated (?:with|by) ${AGENT}"?`,
    message: [ATTRIBUTION, 'Co-Authored-By: Agent <agent@example.com>'],
  },
  {
    name: 'edit lockfiles',
    words: re`(?:hand-?)?(?:edit|modify|touch|chang)(?:e|ing)? (?:the |any |a )?lock ?files?`,
    paths: LOCKFILES,
  },
  {
    name: 'edit existing migrations',
    words: re`(?:edit|modify|touch|chang|alter)(?:e|ing)?(?: or delete)? (?:an? |any |the )?${OLD_MIGRATIONS}`,
    paths: ['migrations/', 'migrate/'],
  },
  {
    name: 'commit',
    words: re`
      (?:auto-?)?commit(?:ting)?${WORK}
      |(?:make|making|create|creating) (?:a |any )?commits?
      |(?:direct )?commits
      |work(?:ing)?(?= (?:directly )?on\b)`,
    commands: ['git commit'],
    isRoutine: true,
  },
  { name: 'push', words: re`push(?:ing)?${WORK}|(?:direct )?pushes`, commands: ['git push'], isRoutine: true },
  { name: 'merge', words: re`merg(?:e|ing)(?! commits)`, commands: ['git merge', 'gh pr merge'], isRoutine: true },
  { name: 'rebase', words: re`rebas(?:e|ing)`, commands: ['git rebase'] },
  { name: 'stash', words: re`stash(?:ing)?${WORK}`, commands: ['git stash'] },
  {
    name: 'publish',
    words: re`publish(?:ing)?`,
    commands: ['npm publish', 'pnpm publish', 'cargo publish', 'uv publish'],
    isRoutine: true,
  },
];
