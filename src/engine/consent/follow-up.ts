// A branch whose pull request is open is public already, and the work on it is expected there.

import { anyOf, anyRegex, lazyRegex } from '../../syntax/regex/word-list.js';
import { callOf, hasOption } from '../../syntax/shell/options.js';
import type { Invocation } from '../../syntax/shell/script.js';
import type { Step } from '../conversation.js';
import { invocationOf, type Run } from '../runs/run.js';
import type { World } from '../world.js';
import type { RequestReader } from './turn.js';

const TRUNK = /(?:^|[:/])(?:main|master|trunk|develop)$/;
const TAG = /^(?:refs\/tags\/|v?\d+\.\d)/;
const OPENS = /^(?:gh pr|glab mr) create\b/;
const WORKS_ON = anyRegex([
  /^(?:gh pr|glab mr) (?:view|checks|checkout|comment|note|edit|update|ready)\b/,
  /^gh run (?:view|watch)\b/,
  /^gh api .*(?:\bpulls\/\d|pullRequest\()/,
]);
/** After one of these, a pull request that was known is closed, or another branch's. */
const ENDS = /^(?:gh pr|glab mr) (?:merge|close)\b|^git (?:worktree add|switch|checkout)\b.* -[bBcC] /;
const SWITCHES = /^git (?:switch|checkout(?!.* (?:--(?:ours|theirs)?(?: |$)|\.$))) /;

const speaksOfOne = lazyRegex(
  () =>
    anyOf([
      '\\b(?:on|to|in|from) (?:the|that|this|my|our) (?:\\w+ )?(?:PR|MR|pull request)\\b',
      "\\b(?:PR|MR|review(?:er)?|pull request)(?:'s)? (?:#?\\d+ )?(?:comments?|feedback)\\b",
      '\\b(?:fix|failing|red) (?:the )?(?:failing )?CI\\b',
      '\\bCI (?:is |has )?(?:still )?(?:red|fail)',
    ]),
  'i',
);

/** Whether a push only adds to a pull request that the conversation shows to be open, and the user has not ruled it out. */
export function isFollowUp(push: Invocation, steps: readonly Step[], read: RequestReader, world: World): boolean {
  const call = callOf(push);
  const targets = call.operands.slice(2).map(({ value }) => value);
  if (
    hasOption(call, 'delete', 'tags', 'all', 'mirror', 'force') ||
    targets.some((name) => TRUNK.test(name) || TAG.test(name) || /^[:+]/.test(name))
  )
    return false;
  const stances = steps.map((step) =>
    step.kind === 'prompt' ? read(step.text) : step.kind === 'answer' ? read(step.answer) : undefined,
  );
  if (stances.findLast((stance) => stance !== undefined) === false) return false;
  const since = steps.slice(steps.findLastIndex((step) => hasRun(step, ENDS) || hasRun(step, SWITCHES)) + 1);
  if (since.some((step) => hasRun(step, OPENS) && step.cwd === push.cwd && !step.words.includes('--head'))) return true;
  const branch = targets.find((name) => name !== 'HEAD') ?? (push.cwd && world.branch?.(push.cwd));
  if (branch && TRUNK.test(branch)) return false;
  // The agent may have gone to the branch that the latest prompt speaks of.
  const turn = steps.slice(steps.findLastIndex(({ kind }) => kind === 'prompt'));
  const signs = turn.some((step) => hasRun(step, ENDS)) ? since : [...since, ...turn];
  return signs.some(
    (step) =>
      hasRun(step, OPENS) || hasRun(step, WORKS_ON) || (step.kind === 'prompt' && speaksOfOne().test(step.text)),
  );
}

function hasRun(step: Step, command: RegExp): step is Run {
  if (step.kind !== 'run' || !/^(?:git|gh|glab)$/.test(step.words[0] ?? '')) return false;
  // `gh pr checks` fails when a check has.
  if (step.exit === 'unreached' || (step.exit === 'failed' && !step.words.includes('checks'))) return false;
  const { program, operands } = callOf(invocationOf(step));
  const at = step.words.indexOf(operands[0]?.value ?? '');
  return command.test([program, ...step.words.slice(Math.max(at, 1))].join(' '));
}
