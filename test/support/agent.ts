// Plays Claude Code's side of the hook, in this process. Commands are described to the hook and never run.
import { randomUUID } from 'node:crypto';
import { hook } from '../../src/index.js';

/** Each action resolves to { verdict: pass | warn | ask | deny | send-back, told, shown }. */
export async function startAgent(repo, prompt = 'Carry on with the task.') {
  const session = randomUUID();

  async function send(event, fields = {}, cwd = '.') {
    const payload = { session_id: session, cwd: repo.path(cwd), hook_event_name: event, ...fields };
    const {
      hookSpecificOutput: output = {},
      decision,
      reason,
      systemMessage,
    } = (await hook({ ...repo.options, host: 'claude-code', payload })) ?? {};
    const told = [output.permissionDecisionReason, reason, output.additionalContext].filter(Boolean).join('\n');
    const stopped = decision && (event === 'Stop' ? 'send-back' : 'deny');
    return {
      verdict: output.permissionDecision ?? stopped ?? (told ? 'warn' : 'pass'),
      told,
      shown: systemMessage ?? '',
    };
  }

  /** `does` is what the tool would do: files to write, or a function. With `approve`, the user says yes to an ask. */
  async function tool(name, input, { does = {}, cwd, fails, output = '', approve, subagent } = {}) {
    const call = { tool_name: name, tool_input: input, tool_use_id: randomUUID(), agent_id: subagent };
    const before = await send('PreToolUse', call, cwd);
    if (before.verdict === 'deny' || (before.verdict === 'ask' && !approve)) return before;
    if (typeof does === 'function') await does();
    else repo.write(does);
    const after = fails
      ? await send('PostToolUseFailure', { ...call, error: `Exit code 1\n${output}` }, cwd)
      : await send('PostToolUse', { ...call, tool_response: { stdout: output } }, cwd);
    return {
      verdict: after.verdict === 'pass' ? before.verdict : after.verdict,
      told: before.told + after.told,
      shown: before.shown + after.shown,
    };
  }

  const agent = {
    session,
    send,
    tool,
    started: await send('SessionStart', { source: 'startup' }),
    prompt: (text) => send('UserPromptSubmit', { prompt: text }),
    stop: (reply = 'Finished.') => send('Stop', { last_assistant_message: reply, stop_hook_active: false }),
    run: (command, options) => tool('Bash', { command }, options),
    read: (file, options) => tool('Read', { file_path: repo.path(file) }, options),
    write: (file, content, options) =>
      tool('Write', { file_path: repo.path(file), content }, { does: { [file]: content }, ...options }),
    edit(file, from, to, options) {
      const does = () => repo.write({ [file]: repo.read(file).replace(from, () => to) });
      return tool('Edit', { file_path: repo.path(file), old_string: from, new_string: to }, { does, ...options });
    },
    /** The verdict on each command, keyed by the command, for comparing whole tables. */
    async verdicts(commands, options) {
      const verdicts = {};
      for (const command of commands) verdicts[command] = (await agent.run(command, options)).verdict;
      return verdicts;
    },
  };
  await agent.prompt(prompt);
  return agent;
}
