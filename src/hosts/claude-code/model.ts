import type { ModelClient } from '../model-client.js';
import { fieldsOf, textAt, tryJson } from '../payload.js';

// `--bare` would also switch hooks off, but it ignores a subscription's login.
const ALONE = ['--safe-mode', '--tools', '', '--strict-mcp-config', '--no-session-persistence'];

export const claudeCodeModel: ModelClient = {
  program: 'claude',
  async ask({ instructions, input, schema, run }) {
    const form = ['--output-format', 'json', '--json-schema', JSON.stringify(schema)];
    const stdout = await run(['-p', ...ALONE, '--system-prompt', instructions, ...form], input);
    // A run in which the model never answered in form still exits 0.
    return fieldsOf(resultIn(stdout)).structured_output;
  },
  complaintIn: (stdout) => textAt(resultIn(stdout), 'result'),
};

/** With `verbose` set, the client prints a list of messages that ends with the result. */
function resultIn(stdout: string): unknown {
  return [tryJson(stdout)].flat().at(-1);
}
