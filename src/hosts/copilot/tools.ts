import type { Action } from '../../engine/actions.js';
import {
  command,
  edit,
  inPowerShell,
  otherTool,
  patch,
  read,
  replacement,
  search,
  subagent,
  typedKeys,
  write,
} from '../actions.js';
import { foreignTool } from '../mcp.js';
import { fieldsOf, textAt, unpacked } from '../payload.js';

/**
 * Takes Copilot's tool names, and the ones of Claude Code's that it gives them in that host's hooks.
 * Empty when a known tool's arguments cannot be read.
 */
export function copilotActions(tool: string, packed: unknown): Action[] {
  const input = unpacked(packed);
  const path = textAt(input, 'path', 'file_path');
  switch (tool) {
    case 'create':
    case 'Write':
      return write(path, textAt(input, 'file_text', 'content'));
    case 'edit':
    case 'Edit':
      if (typeof input === 'string') return patch(input);
      return edit(
        path,
        replacement(textAt(input, 'old_str', 'old_string'), textAt(input, 'new_str', 'new_string') ?? ''),
      );
    case 'apply_patch':
      return patch(typeof input === 'string' ? input : textAt(input, 'input', 'patch'));
    case 'view':
    case 'Read':
      return read(path);
    case 'bash':
    case 'Bash':
      return command(textAt(input, 'command'), undefined, textAt(input, 'mode') === 'async');
    case 'powershell':
    case 'PowerShell':
      return inPowerShell(copilotActions('bash', input));
    case 'task':
    case 'Agent':
    case 'Task':
      return subagent(tool, input);
    case 'write_bash':
      return [...otherTool(tool, input), ...typedKeys(textAt(input, 'input'))];
    case 'write_powershell':
      return [...otherTool(tool, input), ...inPowerShell(typedKeys(textAt(input, 'input')))];
    case 'grep':
    case 'rg':
    case 'Grep': {
      const { paths = path, glob, output_mode: mode } = fieldsOf(input);
      return [...otherTool(tool, input), ...(mode === 'content' ? search(paths, glob) : [])];
    }
    default:
      return foreignTool(tool, input);
  }
}
