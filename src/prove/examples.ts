import { combine, type Judgement } from '../engine/judge.js';
import { Playback } from '../engine/turn.js';
import type { World } from '../engine/world.js';
import { messageOf } from '../errors.js';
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

export interface Proof {
  /** `unproven`: a check with no Bad example. */
  status: 'proven' | 'failed' | 'unproven' | 'note';
  examples: number;
  failures: ExampleFailure[];
}

/** Runs a scar on its own examples, whatever its level. */
export function proveScar(scar: Scar, examples: readonly Example[], runScript?: World['runScript']): Proof {
  if (isNote(scar)) return { status: 'note', examples: 0, failures: [] };
  const failures = examples.flatMap((example) => {
    const failure = failureOf({ ...scar, level: 'warn' }, example, runScript);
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
  runScript: World['runScript'],
): Pick<ExampleFailure, 'kind' | 'message'> | undefined {
  let judgement: Judgement;
  try {
    judgement = playExample(scar, example, runScript);
  } catch (error) {
    return { kind: 'broken', message: messageOf(error) };
  }
  const [problem] = judgement.problems;
  const fired = judgement.findings.find((finding) => !finding.mention);
  if (problem) return { kind: 'broken', message: problem.message };
  if (example.expect === 'good')
    return fired && { kind: 'noisy', message: `It fires on a Good example, at: ${fired.code}` };
  return fired ? undefined : { kind: 'missing', message: `It is silent on a Bad example${whySilent(judgement)}.` };
}

function whySilent({ covered, skipped }: Judgement): string {
  if (covered.length === 0) return ', which lies outside its paths, language or program';
  return skipped.length > 0 ? ', which leaves a fact that it needs unknown' : '';
}

function playExample(scar: Scar, example: Example, runScript: World['runScript']): Judgement {
  const { events, files, branch, dirty } = scenarioOf(example, scar);
  const world: World = {
    root: EXAMPLE_ROOT,
    read: (path) => files.get(path.replace(`${EXAMPLE_ROOT}/`, '')) ?? null,
    search: () => files.keys(),
    branch: () => branch,
    dirty: () => dirty,
    runScript,
  };
  const playback = new Playback([scar], world);
  const judgements = events.map((event) => {
    const judgement = playback.play(event);
    if (event.kind === 'change' && typeof event.after === 'string') files.set(event.path, event.after);
    return judgement;
  });
  return combine([...judgements, playback.endTurn()]);
}
