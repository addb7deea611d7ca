import type { Action } from '../../engine/actions.js';
import {
  blindCommand,
  command,
  edit,
  fileResource,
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

/** Empty when a known tool's arguments cannot be read. */
export function qwenActions(tool: string, input: unknown): Action[] {
  const path = textAt(input, 'file_path', 'absolute_path');
  const fields = fieldsOf(input);
  switch (tool) {
    case 'write_file':
      return write(path, textAt(input, 'content'));
    case 'edit': {
      const [old, text] = [textAt(input, 'old_string'), textAt(input, 'new_string')];
      // An empty old_string is how this tool creates a file.
      return old === '' ? write(path, text) : edit(path, replacement(old, text, fields.replace_all));
    }
    case 'notebook_edit':
      return notebookEdit(input);
    case 'read_file':
    case 'zoom_image':
      return read(path);
    case 'run_shell_command':
      return command(textAt(input, 'command'), textAt(input, 'directory'), fields.is_background === true);
    case 'monitor':
      return [...otherTool(tool, input), ...blindCommand(textAt(input, 'command'), textAt(input, 'directory'), true)];
    case 'agent':
    case 'task':
      return subagent(tool, input);
    case 'grep_search':
      return [...otherTool(tool, input), ...search(fields.path, fields.glob)];
    case 'read_mcp_resource':
      return [...otherTool(tool, input), ...fileResource(textAt(input, 'uri'))];
    default:
      return foreignTool(tool, input);
  }
}
