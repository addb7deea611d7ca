// From a host's payload to its answer. Nothing here throws: whatever goes wrong lets the call through, and is told.
import { describeProblem, distinctProblems, messageOf, type Problem } from '../errors.js';
import { type HookAnswer, type HookCall, type HookRequest, type HostAdapter, MESSAGE_MARK } from '../hosts/adapter.js';
import { uniqueId } from '../project/journal.js';
import { openProject } from '../project/project.js';
import { deadGitHooks } from '../setup/doctor/git-hooks.js';
import { fingerprint } from '../syntax/text.js';
import { withCapture } from './capture.js';
import { afterTool } from './phases/after.js';
import { beforeTool } from './phases/before.js';
import { onPrompt } from './phases/prompt.js';
import { onStart } from './phases/start.js';
import { onStop } from './phases/stop.js';
import { recordRun } from './record.js';
import { HookRun } from './run.js';
import { Session } from './session.js';
import { problemNotice, together } from './wording.js';

const PHASES = { start: onStart, prompt: onPrompt, before: beforeTool, after: afterTool, stop: onStop };

export interface Timing {
  /** When the call began, in milliseconds of the process's uptime. */
  startedAt: number;
  /** Called with each run, before anything is judged. */
  onRun?: (run: HookRun) => void;
}

/** The JSON for the host, or undefined for silence. */
export async function answerRequest(
  adapter: HostAdapter,
  request: HookRequest,
  { startedAt, onRun }: Timing,
): Promise<object | undefined> {
  if (/^(?:off|0|false)$/i.test(request.env.SCARS ?? '')) return undefined;
  let call: HookCall | undefined;
  try {
    call = adapter.decode(request);
    if (!call) return undefined;
    const run = new HookRun(call, adapter, request.env);
    onRun?.(run);
    return adapter.encode(request.env.SCARS_PROBE === '1' ? await probe(run) : await answerCall(run, startedAt), call);
  } catch (error) {
    return answerFailure(adapter, request, error, call);
  }
}

/** Lets the call through, and names the cause to the user once. */
export function answerFailure(
  adapter: HostAdapter,
  request: Omit<HookRequest, 'payload'>,
  error: unknown,
  call?: HookCall,
): object | undefined {
  try {
    const project = openProject({ cwd: call?.cwd ?? request.cwd, env: request.env });
    const session = new Session(project, call?.session);
    const problems = [{ file: 'A call was let through unchecked', message: messageOf(error) }];
    const encode = (told: Problem[]): object | undefined =>
      adapter.encode({ notice: problemNotice(told) }, call, { payload: undefined, ...request });
    // Where the host has no safe way to hear it, it stays untold for a later call.
    return encode(problems) && encode(untoldProblems(session, problems, true));
  } catch {
    return undefined;
  }
}

async function answerCall(run: HookRun, startedAt: number): Promise<HookAnswer> {
  const { call, session, project, adapter } = run;
  const answer = await withCapture(run, await (PHASES[call.phase] as (run: HookRun) => Promise<HookAnswer>)(run));
  const context = deliverable(run, answer.context);
  recordRun(run, (answer.decision?.reason ?? '') + (context ?? ''), startedAt);
  const failure = session.turn.failed ?? session.conversation.failed;
  if (failure) {
    const message =
      `It cannot be written (${failure}), so fires are not logged and the end of a turn is not guarded. ` +
      'Check its permissions and the free space.';
    run.problems.push({ file: project.stateDir, message });
  }
  if (isTimeToCheckGitHooks(run)) run.problems.push(...deadGitHooks(project));
  if (session.conversation.torn || session.turn.torn) {
    const message = 'What rests on it, such as claims and `ran` conditions, is not checked. Start a new conversation.';
    run.problems.push({ file: "This conversation's record is damaged", message });
  }
  // Problems wait for a later call: not every host shows what a hook says at the start.
  const isShown = call.phase !== 'start' && call.phase !== 'prompt' && adapter.canNotify?.(call) !== false;
  const isLastChance = call.phase === 'stop' || adapter.canNotify?.({ ...call, phase: 'stop' }) === false;
  if (!isShown) keepProblems(session, run.problems);
  if (isLastChance) run.problems.push(...session.conversation.all('problem').map(({ problem }) => problem));
  const problems = isShown ? untoldProblems(session, run.problems, call.phase === 'stop') : [];
  return { decision: answer.decision, context, notice: together(answer.notice, problemNotice(problems)) };
}

/** Looking starts git, so it is left to the calls where it matters: before what may be a commit, and at a turn's end. */
function isTimeToCheckGitHooks({ call, guards }: HookRun): boolean {
  const mayCommit =
    call.phase === 'before' &&
    call.actions.some((action) => action.kind === 'command' && action.command.includes('commit'));
  return (mayCommit || call.phase === 'stop') && guards.some(({ scars }) => scars.length > 0);
}

/** Context waits while the host would drop it, and what was waiting goes out with the first call that can carry it. */
function deliverable(
  { call, adapter, session: { conversation }, guards }: HookRun,
  context: string | undefined,
): string | undefined {
  if (!adapter.canTell(call)) {
    if (context) conversation.add({ t: 'held', id: uniqueId(), text: context });
    return undefined;
  }
  if (call.phase !== 'prompt' || guards.length === 0) return context;
  const held = conversation.all('held');
  const claimed = conversation.claim(held.map(({ id }) => id));
  return together(...held.filter(({ id }) => claimed.has(id)).map(({ text }) => text), context);
}

function keepProblems({ conversation }: Session, problems: readonly Problem[]): void {
  const kept = new Set(
    problems.length > 0 ? conversation.all('problem').map(({ problem }) => describeProblem(problem)) : [],
  );
  const fresh = distinctProblems(problems).filter((problem) => !kept.has(describeProblem(problem)));
  conversation.add(...fresh.map((problem) => ({ t: 'problem' as const, problem })));
}

/** Where nothing can be remembered, `regardless` says whether this is a moment to speak anyway. */
function untoldProblems({ conversation }: Session, problems: readonly Problem[], regardless: boolean): Problem[] {
  const keyOf = (problem: Problem): string => `problem ${fingerprint(describeProblem(problem))}`;
  const claimed = conversation.claim(problems.map(keyOf));
  return distinctProblems(problems).filter(
    (problem) => claimed.has(keyOf(problem)) || (regardless && conversation.failed),
  );
}

/** For `scars doctor`: proves that a call gets through and that a denial gets back, and records nothing. */
async function probe(run: HookRun): Promise<HookAnswer> {
  const scars = (await run.guardsOf()).flatMap((guard) => guard.scars);
  return run.call.phase === 'before'
    ? { decision: { kind: 'deny', reason: `${MESSAGE_MARK} probe: ${scars.length} scars loaded` } }
    : {};
}
