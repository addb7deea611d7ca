// What each host does with a hook's answer.

const join = (...texts) => texts.filter(Boolean).join('\n');
const sentBack = (output) => (output.decision === 'block' ? { effect: 'send-back', told: output.reason } : {});

function claudeCode(output, call) {
  const specific = output.hookSpecificOutput?.hookEventName === call.event ? output.hookSpecificOutput : {};
  if (call.phase === 'prompt' && output.decision === 'block') return { effect: 'deny' };
  if (Object.values(specific).includes(null)) return {};
  if (call.phase === 'stop') return specific.additionalContext ? { effect: 'send-back' } : sentBack(output);
  return {
    effect: specific.permissionDecision,
    told: join(specific.permissionDecisionReason, specific.additionalContext),
  };
}

function codex(output, call) {
  const known = ['hookSpecificOutput', 'systemMessage', 'decision', 'reason'];
  if (Object.keys(output).some((key) => !known.includes(key))) return {};
  if (call.phase === 'stop') return sentBack(output);
  if (call.phase === 'prompt' && output.decision === 'block') return { effect: 'deny' };
  const { permissionDecision, additionalContext } = output.hookSpecificOutput ?? {};
  // The reason itself may be swallowed by the model's script.
  return { effect: permissionDecision === 'ask' ? undefined : permissionDecision, told: additionalContext };
}

function gemini(output, call) {
  if (call.phase === 'stop') return sentBack(output);
  if (call.phase === 'before' || output.decision) return { effect: output.decision, told: output.reason };
  return { told: output.hookSpecificOutput?.additionalContext };
}

function copilot(output, call) {
  if (output.type === 'progress') return {};
  if (call.phase === 'stop') return sentBack(output);
  const fields = (call.event === 'PreToolUse' ? output.hookSpecificOutput : output) ?? {};
  return { effect: fields.permissionDecision, told: join(fields.permissionDecisionReason, fields.additionalContext) };
}

function cursor(output, call) {
  if (call.phase === 'stop')
    return output.followup_message ? { effect: 'send-back', told: output.followup_message } : {};
  if (call.phase !== 'before') return { told: output.additional_context };
  // An answer without the decision does not fit the schema, and that blocks.
  if (Object.keys(output).length > 0 && !output.permission) return { effect: 'deny' };
  if (output.permission === 'ask' && call.event !== 'beforeShellExecution') return {};
  return { effect: output.permission, told: output.permission && output.agent_message };
}

function vscode(output, call) {
  if (call.phase !== 'stop') return claudeCode(output, call);
  return output.hookSpecificOutput?.hookEventName === call.event ? sentBack(output.hookSpecificOutput) : {};
}

function pi({ deny, ask, sendBack, context }) {
  return {
    effect: (deny && 'deny') || (ask && 'ask') || (sendBack && 'send-back'),
    told: join(deny, sendBack, context),
  };
}

function opencode({ deny, sendBack, context }) {
  return { effect: (deny && 'deny') || (sendBack && 'send-back'), told: join(deny, sendBack, context) };
}

export const REACTIONS = {
  'claude-code': claudeCode,
  codex,
  gemini,
  copilot,
  cursor,
  vscode,
  opencode,
  qwen: claudeCode,
  pi,
};
