import type { Action, Replacement } from '../../engine/actions.js';
import {
  blindCommand,
  command,
  edit,
  fileResource,
  inPowerShell,
  notebookEdit,
  otherTool,
  read,
  replacement,
  search,
  subagent,
  write,
} from '../actions.js';
import { foreignTool } from '../mcp.js';
import { fieldsOf, textAt } from '../payload.js';

function replacementOf(input: unknown): Replacement[] {
  return replacement(textAt(input, 'old_string'), textAt(input, 'new_string'), fieldsOf(input).replace_all);
}

/** Empty when a known tool's arguments cannot be read. */
export function claudeCodeActions(tool: string, input: unknown): Action[] {
  const path = textAt(input, 'file_path');
  switch (tool) {
    case 'Write':
      return write(path, textAt(input, 'content'));
    case 'Edit':
      return edit(path, replacementOf(input));
    case 'MultiEdit': {
      const { edits } = fieldsOf(input);
      return edit(path, Array.isArray(edits) ? edits.flatMap(replacementOf) : []);
    }
    case 'NotebookEdit':
      return notebookEdit(input);
    case 'Read':
      return read(path);
    case 'Bash':
      return command(textAt(input, 'command'), undefined, fieldsOf(input).run_in_background === true);
    case 'PowerShell':
      return inPowerShell(claudeCodeActions('Bash', input));
    case 'Agent':
    case 'Task':
      return subagent(tool, input);
    case 'Monitor':
      return [...otherTool(tool, input), ...blindCommand(textAt(input, 'command'), undefined, true)];
    case 'Grep': {
      const { path: place, glob, output_mode: mode } = fieldsOf(input);
      return [...otherTool(tool, input), ...(mode === 'content' ? search(place, glob) : [])];
    }
    case 'ReadMcpResourceTool':
      return [...otherTool(tool, input), ...fileResource(textAt(input, 'uri'))];
    default:
      // The connectors of an account run on its servers.
      return tool.startsWith('mcp__claude_ai_') ? otherTool(tool, input) : foreignTool(tool, input);
  }
}
