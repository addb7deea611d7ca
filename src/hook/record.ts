import { codeOf } from '../errors.js';
import { ADAPTERS } from '../hosts/adapters.js';
import { type FireRecord, recordCall, recordHost } from '../project/fire-log.js';
import { within } from '../syntax/paths.js';
import { safeQuote } from '../syntax/secrets.js';
import { estimateTokens } from '../syntax/text.js';
import type { Guard, HookRun, PendingFire } from './run.js';
import { findingLines } from './wording.js';

/** Enough of a match for the user to label the fire by. */
const LONGEST_MATCH = 300;

/** Logs the call once in each repository whose scars it met. `told` is all that the agent was told. */
export function recordRun(run: HookRun, told: string, startedAt: number): void {
  const { call, adapter, session } = run;
  const host = call.sender ?? adapter.name;
  // `doctor` asks when a host last called, and a sender that is no host has only this one's hooks.
  const installedFor = Object.hasOwn(ADAPTERS, host) ? host : adapter.name;
  const ms = Math.round((process.uptime() * 1000 - startedAt) * 10) / 10;
  const active = run.guards.filter(({ scars }) => scars.length > 0);
  try {
    if (call.phase === 'start' && call.model && active.length > 0) session.keepModel(call.model);
    const model = call.model ?? (run.opportunities.length + run.fires.length > 0 ? session.keptModel() : undefined);
    for (const [index, guard] of [...new Map(active.map((each) => [each.project.stateDir, each])).values()].entries()) {
      const isHere = (other: Guard): boolean => other.project.stateDir === guard.project.stateDir;
      const fires = run.fires
        .filter(({ finding }) => isHere(finding.guard))
        .map((fire) => toRecord(run, fire, { host, model }, ms));
      const covered = [...new Set(run.opportunities.flatMap((each) => (isHere(each.guard) ? each.scar.id : [])))];
      recordCall(
        guard.project,
        { time: Date.now(), host, model, ms, tokens: index === 0 ? estimateTokens(told) : 0, covered },
        fires,
      );
      if (call.phase !== 'before' && call.phase !== 'after') recordHost(guard.project, installedFor);
    }
  } catch (error) {
    session.turn.failed ??= codeOf(error) ?? 'unknown';
  }
}

function toRecord(
  { call }: HookRun,
  { id, finding, action }: PendingFire,
  agent: Pick<FireRecord, 'host' | 'model'>,
  ms: number,
): FireRecord {
  const { scar } = finding;
  const { project } = finding.guard;
  return {
    schema_version: 1,
    event_id: id,
    timestamp: new Date().toISOString(),
    session_id: call.session,
    scar_id: scar.id,
    scar_version: scar.version,
    ...agent,
    event_type: call.event,
    tool_name: 'tool' in call ? call.tool : null,
    level: finding.level,
    severity: scar.severity,
    action,
    trigger: finding.trigger,
    trigger_match: safeQuote(finding.code, LONGEST_MATCH),
    path: finding.path,
    folder: (project.git && within(project.git.top, project.root)) || undefined,
    line: finding.line,
    latency_ms: ms,
    tokens_added: action === 'logged' ? 0 : estimateTokens(findingLines([finding]).join('\n')),
  };
}
