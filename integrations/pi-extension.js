// Passes Pi's events to `scars hook pi`, and acts on its answers.
// Any exception here would deny the tool call, so nothing is thrown.
import { connect } from './connect.js';

const textOf = (content) => (Array.isArray(content) ? content.flatMap((block) => block.text ?? []).join('\n') : '');
const asMessage = (content) => ({ customType: 'scars', content, display: false });

export default function (pi) {
  const send = connect('pi');
  /** Context that could not be given when it came. */
  const waiting = [];
  const takeContext = () => waiting.splice(0).join('\n\n');
  let reply;

  function show(message, { hasUI, ui }) {
    if (hasUI) ui.notify(message, 'warning');
    else process.stderr.write(`${message}\n`);
  }

  async function ask(event, context) {
    const { cwd, model, sessionManager } = context;
    const answer = await send({ event, cwd, model: model?.id, session: sessionManager.getSessionId(), reply });
    if (answer.notice) show(answer.notice, context);
    if (answer.context) waiting.push(answer.context);
    return answer;
  }

  pi.on('session_start', async (event, context) => void (await ask(event, context)));
  pi.on('session_compact', async ({ type }, context) => void (await ask({ type }, context)));

  pi.on('input', async ({ type, text, source }, context) => {
    reply = undefined;
    const { deny } = await ask({ type, text, source }, context);
    if (deny) show(deny, context);
    return { action: deny ? 'handled' : 'continue' };
  });

  pi.on('before_agent_start', () => (waiting.length > 0 ? { message: asMessage(takeContext()) } : undefined));

  pi.on('tool_call', async (event, context) => {
    const answer = await ask(event, context);
    const isAllowed = answer.ask && context.hasUI && (await context.ui.confirm('Allow this?', answer.ask));
    const reason = answer.deny ?? answer.ask;
    return reason && !isAllowed ? { block: true, reason } : undefined;
  });

  pi.on('tool_result', async (event, context) => {
    const { type, toolName, toolCallId, input, content, structuredContent, isError } = event;
    await ask({ type, toolName, toolCallId, input, isError, content: textOf(content) }, context);
    // The result of a call that a script made goes to the script, and not to the model.
    if (waiting.length === 0 || event.parentToolCallId) return undefined;
    return { content: [...content, { type: 'text', text: takeContext() }], structuredContent };
  });

  pi.on('message_end', ({ message }) => {
    if (message.role === 'assistant') reply = textOf(message.content);
  });

  pi.on('agent_before_settle', async ({ type, entries, outcome }, context) => {
    if (outcome !== 'completed') return undefined;
    const { sendBack } = await ask({ type }, context);
    if (!sendBack) return undefined;
    return { entries: [...entries, { type: 'custom_message', ...asMessage(sendBack) }], continue: true };
  });
}
