// Keeps the conversation's trail, so that a correction becomes a lesson together with what it objects to.
import { type HookAnswer, type HookCallAt, MESSAGE_MARK } from '../hosts/adapter.js';
import { isSlashCommand, mayDeserveNudge, promptLine } from '../notice/capture/prompt.js';
import {
  addToTrail,
  captureFolder,
  maskedAction,
  type PromptPlace,
  readTrail,
  type TrailLineOf,
  trailFile,
  unendedCalls,
} from '../notice/capture/trail.js';
import { statOf } from '../project/files.js';
import { type Catalog, loadScars } from '../project/scars.js';
import { maskSecrets } from '../syntax/secrets.js';
import type { HookRun } from './run.js';
import { callKeyOf } from './turn/call-identity.js';
import { together } from './wording.js';

/** The end of a reply says whether it claimed success or asked a question. */
const REPLY_CHARS = 800;
/** A reply is masked with this much before the cut, so that the cut splits no secret. */
const MASK_MARGIN = 8192;
const MOST_NUDGES = 3;

type Rules = Pick<Catalog, 'scars' | 'config'>;

/** `answer`, with what capture has to add. Whatever goes wrong here loses a lesson, and never the call. */
export async function withCapture(run: HookRun, answer: HookAnswer): Promise<HookAnswer> {
  try {
    const { context, notice } = await capture(run, answer);
    return { ...answer, context: together(answer.context, context), notice: together(answer.notice, notice) };
  } catch {
    return answer;
  }
}

async function capture(run: HookRun, { decision }: HookAnswer): Promise<HookAnswer> {
  const { call, project } = run;
  // The user neither writes a subagent's prompts nor sees its work.
  if (call.agent || !call.session) return {};
  const rules = run.guards.find((guard) => guard.project.root === project.root) ?? (await loadScars(project));
  const time = Date.now();
  if (call.phase === 'start') return call.source === 'startup' ? { notice: await startNotice(run, rules, time) } : {};
  if (rules.config.capture === 'off') return {};
  const spoken = run.fires.filter(
    ({ action, finding }) =>
      action !== 'logged' && (action !== 'blocked' || finding.scar.once || call.phase === 'stop'),
  );
  const told = spoken.length > 0 ? spoken.map(({ finding }) => finding.scar.id) : undefined;
  switch (call.phase) {
    case 'before': {
      const denied = decision?.kind === 'deny' || undefined;
      const [key, actions] = [callKeyOf(call), call.actions.map(maskedAction)];
      addToTrail(project, call.session, {
        t: 'call',
        time,
        key,
        tool: call.tool,
        cwd: call.cwd,
        actions,
        denied,
        told,
        passed: passedScars(run, call),
      });
      return {};
    }
    case 'after':
      addToTrail(project, call.session, { t: 'result', time, key: callKeyOf(call), ok: call.ok, told });
      return {};
    case 'prompt': {
      const line = call.typed && !decision ? promptLine(call.text, placeOf(run), time) : undefined;
      if (line) addToTrail(project, call.session, { ...line, told });
      // A command has steps of its own for the agent to follow.
      return { context: line && !isSlashCommand(call.text) ? await nudge(run, rules, line) : undefined };
    }
    case 'stop': {
      const reasons = await reasonsForRefusals(run, call);
      const text = maskSecrets((call.reply ?? '').slice(-MASK_MARGIN)).slice(-REPLY_CHARS);
      addToTrail(project, call.session, ...reasons, { t: 'reply', time, text, told });
      return { context: together(...(await Promise.all(reasons.map((line) => nudge(run, rules, line))))) };
    }
  }
}

function placeOf({ call, adapter }: HookRun): PromptPlace {
  return { session: call.session, host: call.sender ?? adapter.name, cwd: call.cwd };
}

function passedScars({ opportunities, fires }: HookRun, { actions }: HookCallAt<'before'>): string[] | undefined {
  if (fires.length > 0 || !actions.some(({ kind }) => kind === 'command')) return undefined;
  const watching = opportunities.filter(({ scar }) => scar.triggers.some(({ kind }) => kind === 'command'));
  return watching.length > 0 ? watching.map(({ scar }) => scar.id) : undefined;
}

/** With capture off, what was captured before still has to grow old and go. */
async function startNotice({ project }: HookRun, { scars, config }: Rules, now: number): Promise<string | undefined> {
  if (!statOf(captureFolder(project)) && (scars.length === 0 || config.capture === 'off')) return undefined;
  const line = (await import('../learn/lessons/nudge.js')).waitingNotice(project, scars, now);
  return line && config.capture !== 'off' ? `${MESSAGE_MARK} ${line}` : undefined;
}

async function nudge(
  { project, session }: HookRun,
  { scars, config }: Rules,
  { id, text, time }: TrailLineOf<'prompt'>,
): Promise<string | undefined> {
  if (!mayDeserveNudge(project, text)) return undefined;
  const lines = (await import('../learn/lessons/nudge.js')).nudgeFor(project, scars, id, time);
  if (!lines || config.capture !== 'nudge') return undefined;
  const { conversation } = session;
  const isDue =
    conversation.all('claim', 'nudged ').length < MOST_NUDGES && conversation.claim([`nudged ${id}`]).size > 0;
  return isDue ? `${MESSAGE_MARK} ${lines}` : undefined;
}

async function reasonsForRefusals(run: HookRun, call: HookCallAt<'stop'>): Promise<TrailLineOf<'prompt'>[]> {
  const calls = unendedCalls(readTrail(trailFile(run.project, call.session), { sinceLastReply: true }));
  if (calls.length === 0) return [];
  const { refusalLines } = await import('../notice/capture/refusals.js');
  return refusalLines(run.project, placeOf(run), calls, call.transcriptFile ?? call.transcript);
}
