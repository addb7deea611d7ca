import type { AgentEvent } from '../engine/events.js';
import { explainScar } from '../engine/explain.js';
import { combine, type Judgement, judge } from '../engine/judge.js';
import { judgesEvent } from '../engine/kinds.js';
import { Playback } from '../engine/turn.js';
import type { World } from '../engine/world.js';
import { messageOf } from '../errors.js';
import { isInAgentFolder } from '../hosts/hooks.js';
import type { Example } from '../scar/page.js';
import { isNote, type Scar } from '../scar/types.js';
import { EXAMPLE_ROOT, scenarioOf } from './scenario.js';

export interface ExampleFailure {
  /** `missing`: silent on a Bad example. `noisy`: fires on a Good one. `broken`: the example could not be run. */
  kind: 'missing' | 'noisy' | 'broken';
  line?: number;
  example: string;
  message: string;
}

export interface ExampleResults {
  /** `unproven`: a check with no Bad example. */
  status: 'proven' | 'failed' | 'unproven' | 'note';
  examples: number;
  failures: ExampleFailure[];
}

/** What an example takes from the project that its scar is in. */
type ProjectFacts = Pick<World, 'runScript' | 'commands'>;

/** Runs a scar on its own examples, whatever its level. */
export function proveScar(
  scar: Scar,
  examples: readonly Example[],
  runScript?: World['runScript'],
  commands?: World['commands'],
): ExampleResults {
  if (isNote(scar)) return { status: 'note', examples: 0, failures: [] };
  const failures = examples.flatMap((example) => {
    const failure = failureOf({ ...scar, level: 'warn' }, example, { runScript, commands });
    return failure ? { ...failure, line: example.line, example: example.text } : [];
  });
  const hasBad = examples.some(({ expect }) => expect === 'bad');
  return {
    status: failures.length > 0 ? 'failed' : hasBad ? 'proven' : 'unproven',
    examples: examples.length,
    failures,
  };
}

function failureOf(
  scar: Scar,
  example: Example,
  facts: ProjectFacts,
): Pick<ExampleFailure, 'kind' | 'message'> | undefined {
  let judgement: Judgement;
  try {
    judgement = playExample(scar, example, facts);
  } catch (error) {
    return { kind: 'broken', message: messageOf(error) };
  }
  const [problem] = judgement.problems;
  const fired = judgement.findings.find((finding) => !finding.mention);
  if (problem) return { kind: 'broken', message: problem.message };
  if (example.expect === 'good')
    return fired && { kind: 'noisy', message: `It fires on a Good example, at: ${fired.code}` };
  return fired
    ? undefined
    : { kind: 'missing', message: `It is silent on a Bad example. ${whySilent(scar, example, facts)}`.trim() };
}

/** An example is about the last event that its scar covers, or else the last that the scar could have. */
function whySilent(scar: Scar, example: Example, facts: ProjectFacts): string {
  let best = { rank: -1, why: '' };
  playExample(scar, example, facts, (event, world) => {
    const rank = judge([scar], event, world).covered.length + Number(judgesEvent(scar, event.kind));
    if ((event.kind === 'result' && !judgesEvent(scar, 'result')) || rank < best.rank) return;
    const { fires, why } = explainScar(scar, event, world);
    best = { rank, why: fires ? 'It matches on the way, and no longer at the end of the turn.' : why };
  });
  return best.why;
}

function playExample(
  scar: Scar,
  example: Example,
  facts: ProjectFacts,
  before?: (event: AgentEvent, world: World) => void,
): Judgement {
  const { events, files, branch, dirty, base } = scenarioOf(example, scar);
  const world: World = {
    root: EXAMPLE_ROOT,
    read: (path) => files.get(path.replace(`${EXAMPLE_ROOT}/`, '')) ?? null,
    search: () => files.keys(),
    branch: () => branch,
    dirty: () => dirty,
    inBase: (path) => base.has(path),
    isInAgentFolder,
    ...facts,
  };
  const playback = new Playback([scar], world);
  const judgements = events.map((event) => {
    before?.(event, playback.world);
    const judgement = playback.play(event);
    if (event.kind === 'change' && typeof event.after === 'string') files.set(event.path, event.after);
    return judgement;
  });
  return combine([...judgements, playback.endTurn()]);
}
