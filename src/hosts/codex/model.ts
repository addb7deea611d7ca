import fs from 'node:fs';
import { tryReadText } from '../../project/files.js';
import { join } from '../../syntax/paths.js';
import type { ModelCall, ModelClient } from '../model-client.js';
import { fieldsOf, textAt, tryJson } from '../payload.js';

/** Codex has no one switch for its tools. */
const FEATURES = [
  'hooks',
  'shell_tool',
  'unified_exec',
  'view_image',
  'image_generation',
  'multi_agent',
  'goals',
  'sleep_tool',
  'apps',
  'plugins',
  'browser_use',
  'computer_use',
  'tool_suggest',
  'memories',
  'daemon_auto_start',
  'unbounded_connection_retries',
];
// Unlike `--disable`, a setting that this version does not know is no error.
const SETTINGS = [
  ...FEATURES.map((name) => `features.${name}=false`),
  'agents.enabled=false',
  'web_search="disabled"',
  'notify=[]',
];

export const codexModel: ModelClient = {
  program: 'codex',
  async ask({ folder, instructions, input, schema, run }) {
    const [schemaFile, answerFile] = [join(folder, 'schema.json'), join(folder, 'answer.json')];
    fs.writeFileSync(schemaFile, JSON.stringify(schema));
    const settings = asArguments([...SETTINGS, await serversOff(run)]);
    const alone = ['--ephemeral', '--skip-git-repo-check', '--sandbox', 'read-only', ...settings];
    const form = ['--json', '--output-schema', schemaFile, '-o', answerFile];
    await run(['exec', ...alone, ...form, '-'], `${instructions}\n\n${input}`);
    return tryJson(tryReadText(answerFile));
  },
  complaintIn(stdout) {
    const events = stdout.split('\n').map((line) => fieldsOf(tryJson(line)));
    return textAt(events.findLast(({ type }) => type === 'turn.failed')?.error, 'message');
  },
};

/** MCP servers run outside the sandbox, and each must be switched off by name. */
async function serversOff(run: ModelCall['run']): Promise<string> {
  const servers = [tryJson(await run(['mcp', 'list', '--json', ...asArguments(SETTINGS)]))].flat();
  const names = servers.flatMap((server) => textAt(server, 'name') ?? []);
  return `mcp_servers={${names.map((name) => `${JSON.stringify(name)}={enabled=false}`).join(',')}}`;
}

function asArguments(settings: readonly string[]): string[] {
  return settings.flatMap((setting) => ['-c', setting]);
}
