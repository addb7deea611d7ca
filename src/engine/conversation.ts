import { within } from '../syntax/paths.js';
import { maskSecrets } from '../syntax/secrets.js';
import { tryParseShell } from '../syntax/shell/parse.js';
import { isReadOnly } from '../syntax/shell/read-only.js';
import type { Effect, Script } from '../syntax/shell/script.js';
import type { AgentEvent, Answer, ResultEvent, ToolEvent } from './events.js';
import { checksOf } from './runs/checks.js';
import { exitsOf } from './runs/exits.js';
import { isPlumbing, type Run, toRun } from './runs/run.js';
import { type Summaries, summariesOf } from './runs/summaries.js';
import type { Need } from './scope.js';
import { touchedBy } from './shell-files.js';
import type { World } from './world.js';

/** Text is masked at this many times the length that is kept, so that the cut splits no secret beforehand. */
const MASK_MARGIN = 8;

/** What conditions need to remember of an event. Small, and plain JSON. */
export type Step =
  | { kind: 'prompt'; text: string; cut?: boolean }
  | { kind: 'reply'; text: string }
  | ({ kind: 'answer' } & Answer)
  | { kind: 'edit'; path: string }
  | { kind: 'read'; path: string; glob?: boolean }
  | (ToolEvent & { cut?: boolean })
  | { kind: 'subagent' }
  /** Another tool that may have run a check out of sight. */
  | { kind: 'runner' }
  | Run;

/** Every later hook call of the conversation may read these records, so they are kept small. */
const PROMPT_CHARS = 8000;
const INPUT_CHARS = 2000;
/** Only a reply's closing question is ever asked about. */
const REPLY_CHARS = 800;
const RUNS_CHECKS =
  /(?<!la|fas|at)test|build|lint|diagnostic|problems|check_?run|workflow|execute|terminal|powershell/i;
/** A loop can start thousands of programs, of which the latest decide. */
const MOST_STEPS_PER_COMMAND = 100;

/**
 * What to remember of an event that has happened. The changes that a command made go before its result, which repeats
 * the visible ones in their place among the runs: `sed -i ... && npm test` then leaves the tests fresh.
 */
export function stepsOf(event: AgentEvent, world: World, isNeeded: (need: Need) => boolean): Step[] {
  switch (event.kind) {
    case 'prompt':
      return [promptStep(event.text)];
    case 'reply':
      return [{ kind: 'reply', text: maskSecrets(event.text.slice(-MASK_MARGIN * REPLY_CHARS)).slice(-REPLY_CHARS) }];
    case 'change':
      return event.standing ? [] : [{ kind: 'edit', path: event.path }];
    case 'read':
      return isNeeded('reads') ? [{ kind: 'read', path: event.path }] : [];
    case 'tool':
      return [
        ...(isNeeded('tools') ? [toolStep(event)] : []),
        ...unseenWork(event),
        ...(event.answers ?? []).map(answerStep),
      ];
    case 'result':
      return resultSteps(event, world);
    default:
      return [];
  }
}

function toolStep({ name, input, subagent }: ToolEvent): Step {
  const kept = maskSecrets(input.slice(0, MASK_MARGIN * INPUT_CHARS)).slice(0, INPUT_CHARS);
  return { kind: 'tool', name, input: kept, subagent, ...(input.length > INPUT_CHARS && { cut: true }) };
}

function answerStep({ question, answer, meaning }: Answer): Step {
  const kept = (text: string): string => maskSecrets(text.slice(0, MASK_MARGIN * REPLY_CHARS)).slice(0, REPLY_CHARS);
  return { kind: 'answer', question: kept(question), answer: kept(answer), ...(meaning && { meaning: kept(meaning) }) };
}

function unseenWork({ name, subagent }: ToolEvent): Step[] {
  if (subagent) return [{ kind: 'subagent' }];
  return RUNS_CHECKS.test(name) ? [{ kind: 'runner' }] : [];
}

function promptStep(text: string): Step {
  if (text.length <= PROMPT_CHARS) return { kind: 'prompt', text: maskSecrets(text) };
  // A request stands before or after a long paste.
  const start = maskSecrets(text.slice(0, PROMPT_CHARS)).slice(0, PROMPT_CHARS / 2);
  const end = maskSecrets(text.slice(-PROMPT_CHARS)).slice(-PROMPT_CHARS / 2);
  return { kind: 'prompt', text: `${start}\n${end}`, cut: true };
}

function resultSteps(event: ResultEvent, { root }: World): Step[] {
  const script = tryParseShell(event.command, event.cwd, event.shell);
  if (!script) return [];
  const summaries = isReadOnly(script) ? undefined : withoutDoubts(summariesOf(event.output), script);
  const exitOf = exitsOf(script, event, summaries);
  const steps = script.effects.slice(-2 * MOST_STEPS_PER_COMMAND).flatMap((effect): Step[] => {
    const edits = fileSteps(effect, root);
    if (effect.kind !== 'run' || isPlumbing(effect.invocation)) return edits;
    return [...edits, toRun(effect.invocation, exitOf(effect.invocation), summaries)];
  });
  return steps.slice(-MOST_STEPS_PER_COMMAND);
}

/** When a line runs the tests twice, as around a `git stash`, a red summary could be either run's. */
function withoutDoubts(summaries: Summaries | undefined, { invocations }: Script): Summaries | undefined {
  if (summaries?.tests !== false) return summaries;
  const runs = invocations.filter((one) => !one.wraps && checksOf(one).includes('tests'));
  const isRepeated = new Set(runs.map(({ program, args }) => [program, ...args].join(' '))).size < runs.length;
  return isRepeated ? { ...summaries, tests: undefined } : summaries;
}

/** A file that a command reads by name is an event of its own, and so is not among these. */
export function fileSteps(effect: Effect, root: string): Step[] {
  const { edited, readGlobs } = touchedBy(effect);
  const local = (path: string): string => within(root, path) ?? path;
  return [
    ...readGlobs.map((glob): Step => ({ kind: 'read', path: local(glob), glob: true })),
    ...edited.map((path): Step => ({ kind: 'edit', path: local(path) })),
  ];
}
