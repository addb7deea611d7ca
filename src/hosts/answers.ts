import { type HookAnswer, type HookCall, MESSAGE_MARK } from './adapter.js';

/** `fields` without its empty values, or undefined when none is left: a stray `null` voids a whole answer. */
export function compact(fields: Record<string, unknown>): object | undefined {
  const entries = Object.entries(fields).filter(([, value]) => value !== undefined && value !== '');
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function paragraphs(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** For a host that has no way to show the user a message. */
export function relayed(notice: string | undefined): string | undefined {
  return notice ? `${MESSAGE_MARK} Pass this on to the user: ${notice.replace(`${MESSAGE_MARK} `, '')}` : undefined;
}

/** The `hookSpecificOutput` object, which Claude Code began and others took up. */
export function hookSpecific(event: string, fields: Record<string, unknown>): object | undefined {
  const present = compact(fields);
  return present && { hookEventName: event, ...present };
}

/** Context goes only with a send-back: alone, it would make the agent go on too. */
export function stopFields({ decision, context }: HookAnswer): Record<string, string> {
  return decision ? { decision: 'block', reason: paragraphs(decision.reason, context) } : {};
}

/** Claude Code's whole answer, for the hosts that took it up as it is. */
export function claudeStyleAnswer(answer: HookAnswer, call: HookCall | undefined): object | undefined {
  const { decision, context, notice: systemMessage } = answer;
  if (!call) return compact({ systemMessage });
  if (call.phase === 'stop') return compact({ ...stopFields(answer), systemMessage });
  if (call.phase === 'prompt' && decision)
    return compact({ decision: 'block', reason: decision.reason, systemMessage });
  const hookSpecificOutput = hookSpecific(call.event, {
    permissionDecision: decision?.kind,
    permissionDecisionReason: decision?.reason,
    additionalContext: context,
  });
  return compact({ hookSpecificOutput, systemMessage });
}
