// Each tool that a real client offers is either mapped to what it does, or listed here as one that cannot run, read or
// write. A client that gains a tool fails this test until somebody has decided which.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { claudeCodeActions } from '../../src/hosts/claude-code/tools.js';
import { codexActions } from '../../src/hosts/codex/tools.js';
import { copilotActions } from '../../src/hosts/copilot/tools.js';
import { geminiActions } from '../../src/hosts/gemini/tools.js';
import { opencodeActions } from '../../src/hosts/opencode/tools.js';
import { piActions } from '../../src/hosts/pi/tools.js';
import { qwenActions } from '../../src/hosts/qwen/tools.js';
import { createRepo } from '../support/repo.js';
import { clientFolder } from './rig/install-clients.js';
import { runAgent } from './rig/session.js';

const HOSTS = {
  'claude-code': {
    actionsOf: claudeCodeActions,
    declared: declaredByClaudeCode,
    // Otherwise it sends only the names of most.
    runs: [{ env: { ENABLE_TOOL_SEARCH: 'false' } }],
    // Glob lists names. Workflow starts subagents, whose calls are hooked. Artifact and Projects upload, and show nothing.
    harmless: `Artifact AskUserQuestion CronCreate CronDelete CronList EnterWorktree ExitPlanMode ExitWorktree Glob ListAgents
      ListMcpResources Mcp OfferChromeSetup Projects ProposeGoal ProposeSkills PushNotification ReadMcpResourceDir RefreshMcpTools
      RemoteTrigger ReportFindings ScheduleWakeup SendMessage Skill TaskCreate TaskGet TaskList TaskStop TaskUpdate TodoWrite WebFetch
      WebSearch Workflow EnterPlanMode ReadNotifications ShowOnboardingRolePicker`,
  },
  codex: {
    actionsOf: codexActions,
    runs: [{}, { args: ['--model', 'scripted'] }],
    // A script of exec has no files or processes but through the other tools, whose calls are hooked.
    harmless: `clock__curr_time exec followup_task interrupt_agent list_agent_models list_agents list_mcp_resource_templates
      list_mcp_resources request_user_input_async send_message send_message_to_user_async sleep wait wait_agent
      close_agent create_goal get_goal request_user_input resume_agent send_input update_goal web_search`,
  },
  gemini: {
    actionsOf: geminiActions,
    runs: [{}],
    harmless: `activate_skill enter_plan_mode glob google_web_search list_background_processes list_directory
      read_background_output update_topic web_fetch write_todos`,
  },
  copilot: {
    actionsOf: copilotActions,
    runs: [{}, { env: { COPILOT_MODEL: 'gpt-5.4' } }],
    // The databases of sql and session_store_sql are the client's own.
    harmless: `fetch_copilot_cli_documentation glob list_agents list_bash read_agent read_bash session_store_sql skill sql
      stop_bash write_agent`,
  },
  opencode: { actionsOf: opencodeActions, runs: [{}], harmless: 'glob skill todowrite webfetch' },
  qwen: {
    actionsOf: qwenActions,
    declared: declaredByQwen,
    runs: [{}],
    // The calls that exec, tool_call, workflow and sub-sessions make are hooked. The omni and image tools take only media.
    harmless: `artifact ask_user_question create_sub_session cron_create cron_delete cron_list display_image enter_plan_mode
      enter_worktree exec exit_plan_mode exit_worktree get_goal glob image_gen list_agents list_directory loop_wakeup lsp
      propose_goal record_artifact record_source report_findings request_shutdown save_memory send_message skill
      structured_output task_create task_list task_stop task_update team_create team_delete team_plan_approval todo_write
      tool_call tool_search update_goal web_fetch web_search workflow omni_caption_audio omni_caption_image omni_clip_audio
      omni_clip_image omni_clip_video omni_convert_image omni_downsample_audio omni_downsample_image omni_downscale_video
      omni_extract_audio omni_extract_keyframes omni_ocr_image omni_recall_media_memory omni_transcribe_audio
      omni_understand_video_segments`,
  },
  pi: {
    actionsOf: piActions,
    declared: declaredByPi,
    runs: [{ args: ['--tools', 'read,bash,edit,write,grep,find,ls'] }],
    harmless: 'find ls',
  },
};

/** What the declarations that Claude Code ships call some tools. They list those too that an account or a flag turns on. */
const DECLARED_AS = { FileEdit: 'Edit', FileRead: 'Read', FileWrite: 'Write', ReadMcpResource: 'ReadMcpResourceTool' };
const SAMPLES = {
  output_mode: 'content',
  uri: 'file:///a',
  names_only: false,
  edits: [{ oldText: 'a', newText: 'b' }],
};
/** For a tool of which only the name is known. */
const LIKELY_FIELDS = [
  'command',
  'content',
  'file_path',
  'new_string',
  'old_string',
  'notebook_path',
  'path',
  'edits',
  'uri',
];

/** Each tool's name and the names of its arguments. A free-form tool has none. */
function toolsIn(tool) {
  const inner = tool.functionDeclarations ?? tool.tools ?? (tool[tool.type] && [tool[tool.type]]);
  if (inner) return inner.flatMap(toolsIn);
  const schema = tool.input_schema ?? tool.parameters ?? tool.parametersJsonSchema;
  const scripted = [
    ...(tool.description ?? '').matchAll(/^declare const tools: \{ (\w+)\((?:args: \{(.*?)\n?\}\))?/gms),
  ];
  return [
    [tool.name ?? tool.type, schema && Object.keys(schema.properties ?? {})],
    ...scripted.map(([, name, fields]) => [name, fields && fieldsIn(fields)]),
  ];
}

const fieldsIn = (declaration) => [...declaration.matchAll(/^ {2}"?([\w-]+)"?\??:/gm)].map(([, name]) => name);

function declaredByClaudeCode() {
  const file = path.join(clientFolder('claude-code'), 'node_modules/@anthropic-ai/claude-code/sdk-tools.d.ts');
  const declarations = fs.readFileSync(file, 'utf8').matchAll(/^export interface (\w+)Input \{(\}|.*?^\})/gms);
  return [...declarations].map(([, name, fields]) => [DECLARED_AS[name] ?? name, fieldsIn(fields)]);
}

const namedIn = (text) => [...text.matchAll(/"(\w+)"/g)].map(([, name]) => [name, LIKELY_FIELDS]);

/** It offers most of its tools only once the model has searched for them. */
function declaredByQwen() {
  const folder = path.join(clientFolder('qwen'), 'node_modules/@qwen-code/qwen-code/chunks');
  const texts = fs
    .readdirSync(folder)
    .filter((name) => name.endsWith('.js'))
    .map((name) => fs.readFileSync(path.join(folder, name), 'latin1'));
  return namedIn(texts.flatMap((text) => /^var ToolNames = \{.*?^\}/ms.exec(text) ?? [])[0].replace(/\/\/.*/g, ''));
}

function declaredByPi() {
  const file = path.join(clientFolder('pi'), 'node_modules/@earendil-works/pi-coding-agent/dist/core/tools/index.d.ts');
  return namedIn(/type ToolName = .*/.exec(fs.readFileSync(file, 'utf8'))[0]);
}

test.each(Object.entries(HOSTS))(
  'every tool of %s is accounted for',
  async (host, { actionsOf, declared, runs, harmless }) => {
    const tools = declared?.() ?? [];
    for (const options of runs) {
      const [request] = (await runAgent(host, createRepo({ 'a.txt': 'a\n' }), ['Finished.'], options)).turns;
      tools.push(...[request, ...(request.input ?? [])].flatMap((part) => part.tools ?? []).flatMap(toolsIn));
    }
    // It is called with the arguments that the client itself names, so a renamed one shows as well.
    const isMapped = ([name, fields]) => {
      const input = fields ? Object.fromEntries(fields.map((field) => [field, SAMPLES[field] ?? 'a\n'])) : 'a\n';
      return actionsOf(name, input).some(({ kind, subagent }) => kind !== 'tool' || subagent);
    };
    const open = tools.filter((tool) => !isMapped(tool) && !harmless.split(/\s+/).includes(tool[0]));
    expect(open.map(([name, fields]) => `${name}(${fields ?? ''})`)).toEqual([]);
    expect(tools.filter(isMapped).length).toBeGreaterThan(3);
  },
);
