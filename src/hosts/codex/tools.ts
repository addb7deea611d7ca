import type { Action } from '../../engine/actions.js';
import { command, fileResource, otherTool, patch, read, subagent, typedKeys } from '../actions.js';
import { foreignTool } from '../mcp.js';
import { fieldsOf, textAt, unpacked } from '../payload.js';
import { shellWord } from '../shell-word.js';

/** Older versions and transcripts give a list of words, most often `bash -lc SCRIPT`. */
function commandLine(input: unknown): string | undefined {
  const words = fieldsOf(input).command;
  if (!Array.isArray(words)) return textAt(input, 'command', 'cmd');
  if (!words.every((word) => typeof word === 'string')) return undefined;
  // With its own path and options, PowerShell takes the line last.
  if (/(?:pwsh|powershell)\.exe$/i.test(words[0] ?? '') && words.at(-2) === '-Command') return words.at(-1);
  return words.length === 3 && /^-l?c$/.test(words[1] ?? '') ? words[2] : words.map(shellWord).join(' ');
}

/** Takes the hooks' tool names and the transcripts'. Empty when a known tool's arguments cannot be read. */
export function codexActions(tool: string, packed: unknown): Action[] {
  const input = unpacked(packed);
  switch (tool) {
    case 'Bash':
    case 'exec_command':
    case 'shell':
    case 'shell_command':
    case 'local_shell':
      return command(commandLine(input), textAt(input, 'workdir'));
    case 'apply_patch':
      return patch(typeof input === 'string' ? input : textAt(input, 'command', 'input', 'patch'));
    case 'view_image':
      return read(textAt(input, 'path'));
    case 'spawn_agent':
    case 'Agent':
      return subagent(tool, input);
    case 'write_stdin':
      return [...otherTool(tool, input), ...typedKeys(textAt(input, 'chars'))];
    case 'read_mcp_resource':
      return [...otherTool(tool, input), ...fileResource(textAt(input, 'uri'))];
    default:
      return foreignTool(tool, input);
  }
}
