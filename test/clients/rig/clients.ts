// How to start each real client without a login, and its tool calls for a write and for a command.
import path from 'node:path';
import { clientFolder, newerNode } from './install-clients.js';

const PLATFORM = `${process.platform}-${process.arch}`;

const installed = (host, file) => path.join(clientFolder(host), 'node_modules', file);
const addFilePatch = (file, content) =>
  `*** Begin Patch\n*** Add File: ${file}\n${content.trimEnd().replace(/^/gm, '+')}\n*** End Patch\n`;

const claudeCode = {
  program: () => [installed('claude-code', `@anthropic-ai/claude-code-${PLATFORM}/claude`)],
  args: (prompt) => [
    '-p',
    prompt,
    '--output-format',
    'stream-json',
    '--verbose',
    '--permission-mode',
    'acceptEdits',
    '--allowedTools',
    'Bash',
  ],
  prepare: (_repo, url) => ({
    ANTHROPIC_API_KEY: 'dummy',
    ANTHROPIC_BASE_URL: url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  }),
  write: (file, content) => ({ tool: 'Write', input: { file_path: file, content } }),
  run: (command) => ({ tool: 'Bash', input: { command } }),
};

// Its default model calls tools from a script. This one swallows errors, as real ones do, so a denial is not enough.
const fromScript = (call) => ({
  tool: 'exec',
  input: `const [r] = await Promise.allSettled([tools.${call}]); text(r.value ?? 'failed');`,
});

const codex = {
  program: () => [process.execPath, installed('codex', '@openai/codex/bin/codex.js')],
  // Its sandbox needs kernel features that not every machine has, and the hooks are the test's own.
  args: (prompt) => ['exec', '--json', '--sandbox', 'danger-full-access', '--dangerously-bypass-hook-trust', prompt],
  prepare(repo, url) {
    const config = [
      'model_provider = "scripted"',
      'check_for_update_on_startup = false',
      'analytics = { enabled = false }',
      'features = { daemon_auto_start = false, plugins = false, apps = false }',
      `model_providers.scripted = { name = "scripted", base_url = "${url}/v1", env_key = "DUMMY_KEY", wire_api = "responses" }`,
      `projects.${JSON.stringify(repo.root)}.trust_level = "trusted"`,
    ];
    repo.write({ [`${repo.home}/.codex/config.toml`]: config.join('\n') });
    return { DUMMY_KEY: 'dummy' };
  },
  write: (file, content) => fromScript(`apply_patch(${JSON.stringify(addFilePatch(file, content))})`),
  run: (cmd) => fromScript(`exec_command(${JSON.stringify({ cmd, login: false })})`),
};

const gemini = {
  program: () => [process.execPath, installed('gemini', '@google/gemini-cli/bundle/gemini.js')],
  args: (prompt) => ['-m', 'gemini-2.5-pro', '--approval-mode', 'yolo', '-p', prompt],
  prepare(repo, url) {
    const settings = {
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      tools: { useRipgrep: false },
    };
    repo.write({
      [`${repo.home}/.gemini/settings.json`]: JSON.stringify(settings),
      [`${repo.home}/.gemini/trustedFolders.json`]: JSON.stringify({ [repo.root]: 'TRUST_FOLDER' }),
    });
    return { GEMINI_API_KEY: 'dummy', GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_NO_RELAUNCH: 'true' };
  },
  write: (file, content) => ({ tool: 'write_file', input: { file_path: file, content } }),
  run: (command) => ({ tool: 'run_shell_command', input: { command, description: 'A command' } }),
};

const copilot = {
  program: () => [installed('copilot', `@github/copilot-${PLATFORM}/copilot`)],
  args: (prompt) => ['--allow-all-tools', '--disable-client-telemetry', '--disable-builtin-mcps', '-p', prompt],
  prepare(repo, url) {
    const trustedFolders = [path.dirname(repo.root)];
    repo.write({ [`${repo.home}/.copilot/config.json`]: JSON.stringify({ trustedFolders }) });
    return {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_MODEL: 'scripted',
      // It unpacks itself here at the first start.
      XDG_CACHE_HOME: path.join(clientFolder('copilot'), 'cache'),
    };
  },
  write: (file, content) => ({ tool: 'create', input: { path: file, file_text: content } }),
  run: (command) => ({ tool: 'bash', input: { command, description: 'A command' } }),
};

const opencode = {
  // The baseline build runs on every x64 processor.
  program: () => [
    installed('opencode', `opencode-${PLATFORM}${process.arch === 'x64' ? '-baseline' : ''}/bin/opencode`),
  ],
  args: (prompt) => ['run', '--format', 'json', prompt],
  prepare(repo, url) {
    const scripted = {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: `${url}/v1`, apiKey: 'dummy' },
      models: { m: { tool_call: true } },
    };
    const config = { share: 'disabled', enabled_providers: ['scripted'], model: 'scripted/m', provider: { scripted } };
    repo.write({ [`${repo.home}/.config/opencode/opencode.json`]: JSON.stringify(config) });
    const off = ['AUTOUPDATE', 'MODELS_FETCH', 'LSP_DOWNLOAD', 'DEFAULT_PLUGINS'].map((what) => [
      `OPENCODE_DISABLE_${what}`,
      '1',
    ]);
    // It tries to install a package at every start, and this makes that fail at once.
    return {
      ...Object.fromEntries(off),
      npm_config_offline: 'true',
      npm_config_registry: url,
      npm_config_fetch_retries: '0',
    };
  },
  write: (filePath, content) => ({ tool: 'write', input: { filePath, content } }),
  run: (command) => ({ tool: 'bash', input: { command, description: 'A command' } }),
};

const qwen = {
  program: () => [newerNode(), installed('qwen', '@qwen-code/qwen-code/cli-entry.js')],
  args: (prompt) => ['--approval-mode', 'yolo', '--auth-type', 'openai', '-p', prompt],
  prepare(repo, url) {
    const settings = {
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
      // Otherwise an agent of its own takes turns with the model after each reply.
      memory: { enableManagedAutoMemory: false, enableManagedAutoDream: false, enableAutoSkill: false },
    };
    repo.write({ [`${repo.home}/.qwen/settings.json`]: JSON.stringify(settings) });
    return {
      OPENAI_API_KEY: 'dummy',
      OPENAI_BASE_URL: `${url}/v1`,
      OPENAI_MODEL: 'scripted',
      QWEN_CODE_NO_RELAUNCH: 'true',
    };
  },
  write: (file, content) => ({ tool: 'write_file', input: { file_path: file, content } }),
  run: (command) => ({ tool: 'run_shell_command', input: { command, is_background: false } }),
};

const pi = {
  program: () => [newerNode(), installed('pi', '@earendil-works/pi-coding-agent/dist/bundle/cli.js')],
  args: (prompt) => ['--approve', '--model', 'scripted/m', '-p', prompt],
  prepare(repo, url) {
    const scripted = { baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: 'dummy', models: [{ id: 'm' }] };
    repo.write({ [`${repo.home}/.pi/agent/models.json`]: JSON.stringify({ providers: { scripted } }) });
    return { PI_OFFLINE: '1', PI_TELEMETRY: '0' };
  },
  write: (file, content) => ({ tool: 'write', input: { path: file, content } }),
  run: (command) => ({ tool: 'bash', input: { command } }),
};

export const CLIENTS = { 'claude-code': claudeCode, codex, gemini, copilot, opencode, qwen, pi };
