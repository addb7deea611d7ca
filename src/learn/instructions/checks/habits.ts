// Actions that instructions name in words: "never force-push".

export interface Habit {
  /** Completes "Do not ...", and names its list in `idioms/words/phrases.yml`. */
  name: string;
  /** The commands that do it. */
  commands: string[];
  /** A regex that one of their arguments must match, and such an argument. */
  argument?: [regex: string, sample: string];
  /** It is an everyday action, so a ban can only mean "not on your own". */
  isRoutine?: boolean;
}

/** What a commit message must not match, and a line that does. */
export interface MessageForm {
  name: string;
  regex: string;
  sample: string;
}

const AGENTS = String.raw`\b(?:claude|anthropic|codex|openai|copilot|cursor|gemini|ai)\b`;
const CO_AUTHOR = String.raw`(?i)^\s*co-authored-by:`;
export const ATTRIBUTIONS: MessageForm[] = [
  {
    name: 'AI attribution',
    regex: `${CO_AUTHOR}.*${AGENTS}|generated (?:with|by) .?${AGENTS}`,
    sample: 'Generated with Claude',
  },
  { name: 'co-authors', regex: CO_AUTHOR, sample: 'Co-Authored-By: Name <name@example.com>' },
];

/** Longer phrases come before the verbs that they start with. */
export const HABITS: Habit[] = [
  { name: 'force-push', commands: ['git push --force'] },
  { name: 'skip hooks', commands: ['git commit --no-verify', 'git push --no-verify'] },
  { name: 'amend', commands: ['git commit --amend'] },
  { name: 'open pull requests', commands: ['gh pr create'], isRoutine: true },
  { name: 'create tags', commands: ['git tag'], argument: ['^v?\\d', 'v1.0.0'], isRoutine: true },
  {
    name: 'add dependencies',
    commands: ['pnpm add', 'yarn add', 'bun add', 'uv add', 'poetry add', 'cargo add', 'go get', 'npm install'],
    argument: ['^(?!(?:add|get|install|i)$)[@a-z]', 'left-pad'],
    isRoutine: true,
  },
  { name: 'commit', commands: ['git commit'], isRoutine: true },
  { name: 'push', commands: ['git push'], isRoutine: true },
  { name: 'merge', commands: ['git merge', 'gh pr merge'], isRoutine: true },
  { name: 'rebase', commands: ['git rebase'] },
  { name: 'stash', commands: ['git stash'] },
  { name: 'publish', commands: ['npm publish', 'pnpm publish', 'cargo publish', 'uv publish'], isRoutine: true },
];
