// Passes OpenCode's callbacks to `scars hook opencode`, and acts on its answers.
// Any exception here would deny the tool call, so nothing is thrown but a denial.
import { connect } from './connect.js';

export const Scars = async ({ client, directory }) => {
  const send = connect('opencode');
  const sessions = new Map();

  function sessionOf(id) {
    if (!sessions.has(id)) sessions.set(id, { waiting: [], working: false });
    return sessions.get(id);
  }

  /** Context that could not be given when it came, as one text. */
  const takeContext = (id) => sessionOf(id).waiting.splice(0).join('\n\n');

  async function show(message) {
    // `opencode run` has no screen for a toast.
    if (process.argv.includes('run')) process.stderr.write(`${message}\n`);
    else await client.tui.showToast({ body: { message, variant: 'warning', duration: 15_000 } });
  }

  async function ask(id, payload) {
    const answer = await send({ ...payload, cwd: directory, parent: sessionOf(id).parent });
    if (answer.notice) show(answer.notice).catch(() => {});
    if (answer.context) sessionOf(id).waiting.push(answer.context);
    return answer;
  }

  async function endTurn(id, event) {
    const session = sessionOf(id);
    // Idle also follows an interrupt, twice. A subagent's parent has gone on, so it cannot be sent back.
    if (!session.working || session.parent) return;
    session.working = false;
    const { sendBack } = await ask(id, { hook: 'event.session.idle', input: event, reply: session.reply });
    if (!sendBack) return;
    const body = { ...session.speaker, parts: [{ type: 'text', text: sendBack }] };
    await client.session.promptAsync({ path: { id }, body });
  }

  async function follow(event) {
    const { sessionID, info, error } = event.properties ?? {};
    if (event.type === 'session.created')
      sessionOf(info.id).parent = sessions.get(info.parentID)?.parent ?? info.parentID;
    if (event.type === 'session.deleted') sessions.delete(info.id);
    if (event.type === 'session.error' && error) sessionOf(sessionID).working = false;
    if (event.type === 'session.compacted') await ask(sessionID, { hook: 'event.session.compacted', input: event });
    if (event.type === 'session.idle') await endTurn(sessionID, event);
  }

  return {
    'chat.message': async (input, output) => {
      const { sessionID, agent, model } = input;
      Object.assign(sessionOf(sessionID), { working: true, reply: undefined, speaker: { agent, model } });
      await ask(sessionID, { hook: 'chat.message', input, output });
      const last = output.parts?.at(-1);
      const text = last?.id && takeContext(sessionID);
      if (!text) return;
      output.parts.push({
        id: `${last.id}s`,
        sessionID,
        messageID: last.messageID,
        type: 'text',
        text,
        synthetic: true,
      });
    },
    'tool.execute.before': async (input, output) => {
      const { deny } = await ask(input.sessionID, { hook: 'tool.execute.before', input, output });
      if (deny) throw new Error(deny);
    },
    'tool.execute.after': async (input, output) => {
      await ask(input.sessionID, { hook: 'tool.execute.after', input, output });
      const text = typeof output?.output === 'string' && takeContext(input.sessionID);
      if (text) output.output += `\n\n${text}`;
    },
    'experimental.text.complete': async (input, output) => {
      sessionOf(input.sessionID).reply = output.text;
    },
    event: ({ event }) => follow(event).catch(() => {}),
  };
};
