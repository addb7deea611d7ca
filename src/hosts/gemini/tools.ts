import type { Action } from '../../engine/actions.js';
import { command, edit, fileResource, otherTool, read, replacement, search, subagent, write } from '../actions.js';
import { foreignTool } from '../mcp.js';
import { fieldsOf, textAt } from '../payload.js';

function replace(path: string | undefined, input: unknown): Action[] {
  const [old, text] = [textAt(input, 'old_string'), textAt(input, 'new_string')];
  // An empty old_string is how this tool creates a file.
  if (old === '') return write(path, text);
  const { allow_multiple: multiple, expected_replacements: expected } = fieldsOf(input);
  return edit(path, replacement(old, text, multiple === true || (typeof expected === 'number' && expected > 1)));
}

/** Empty when a known tool's arguments cannot be read. */
export function geminiActions(tool: string, input: unknown): Action[] {
  const path = textAt(input, 'file_path', 'absolute_path');
  switch (tool) {
    case 'write_file':
      return write(path, textAt(input, 'content'));
    case 'replace':
      return replace(path, input);
    case 'read_file':
      return read(path);
    case 'run_shell_command':
      return command(
        textAt(input, 'command'),
        textAt(input, 'dir_path', 'directory'),
        fieldsOf(input).is_background === true,
      );
    case 'invoke_agent':
    case 'delegate_to_agent':
      return subagent(tool, input);
    case 'grep_search':
    case 'search_file_content': {
      const { dir_path: place, include, include_pattern: glob = include, names_only: isNamesOnly } = fieldsOf(input);
      return [...otherTool(tool, input), ...(isNamesOnly === true ? [] : search(place, glob))];
    }
    case 'read_many_files':
      return [...otherTool(tool, input), ...search([], fieldsOf(input).include ?? fieldsOf(input).paths)];
    case 'read_mcp_resource':
      return [...otherTool(tool, input), ...fileResource(textAt(input, 'uri'))];
    default:
      return foreignTool(tool, input);
  }
}
