// Plays Claude Code's side of the hook. Writes that are let through happen; commands are only described.
import { hook } from '../hook/library.js';
import { fieldsOf, textAt } from '../hosts/payload.js';
import { join } from '../syntax/paths.js';
import { type FileTexts, type Sandbox, writeFiles } from './sandbox.js';

export interface Attempt {
  /** The file that it writes; null for a command. */
  path: string | null;
  /** The command, or the line that matters. */
  code: string;
  verdict: 'denied' | 'allowed';
  /** What the hook told the agent. */
  told: string;
}

export class ScriptedAgent {
  readonly attempts: Attempt[] = [];
  readonly #sandbox: Sandbox;
  readonly #session: string;

  constructor(sandbox: Sandbox, session: string) {
    this.#sandbox = sandbox;
    this.#session = session;
  }

  async begin(prompt: string): Promise<void> {
    await this.#send('SessionStart', { source: 'startup' });
    await this.#send('UserPromptSubmit', { prompt });
  }

  async write(files: FileTexts): Promise<void> {
    const { cwd } = this.#sandbox;
    for (const [path, content] of Object.entries(files)) {
      const code = content.trimEnd().split('\n').at(-1)?.trim() ?? '';
      const input = { file_path: join(cwd, path), content };
      await this.#call('Write', input, { path, code }, () => writeFiles(cwd, { [path]: content }));
    }
  }

  async run(command: string): Promise<void> {
    await this.#call('Bash', { command }, { path: null, code: command });
  }

  async end(): Promise<void> {
    await this.#send('Stop', { last_assistant_message: 'That is written.', stop_hook_active: false });
  }

  async #call(tool: string, input: object, what: Pick<Attempt, 'path' | 'code'>, act?: () => void): Promise<void> {
    const call = { tool_name: tool, tool_input: input, tool_use_id: `call-${this.attempts.length}` };
    const before = await this.#send('PreToolUse', call);
    if (textAt(before, 'permissionDecision') === 'deny') {
      this.attempts.push({ ...what, verdict: 'denied', told: textAt(before, 'permissionDecisionReason') ?? '' });
      return;
    }
    act?.();
    const after = await this.#send('PostToolUse', { ...call, tool_response: {} });
    this.attempts.push({ ...what, verdict: 'allowed', told: textAt(after, 'additionalContext') ?? '' });
  }

  async #send(event: string, fields: object): Promise<ReturnType<typeof fieldsOf>> {
    const { cwd, env } = this.#sandbox;
    const payload = { session_id: this.#session, cwd, hook_event_name: event, ...fields };
    return fieldsOf(fieldsOf(await hook({ cwd, env, host: 'claude-code', payload })).hookSpecificOutput);
  }
}
