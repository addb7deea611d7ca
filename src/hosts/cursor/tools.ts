import type { Action } from '../../engine/actions.js';
import { command, edit, otherTool, patch, read, remove, replacement, search, subagent, write } from '../actions.js';
import { foreignTool } from '../mcp.js';
import { fieldsOf, textAt, unpacked } from '../payload.js';

// Cursor does not document the arguments of its file tools, so each likely spelling is taken.
function change(path: string | undefined, input: unknown): Action[] {
  const { edits } = fieldsOf(input);
  const replacements = (Array.isArray(edits) ? edits : [input]).flatMap((one) =>
    replacement(textAt(one, 'old_string'), textAt(one, 'new_string'), fieldsOf(one).replace_all),
  );
  if (replacements.length > 0) return edit(path, replacements);
  return write(path, textAt(input, 'content', 'contents', 'file_text', 'text'));
}

/** Empty when a known tool's arguments cannot be read. */
export function cursorActions(tool: string, packed: unknown): Action[] {
  const input = unpacked(packed);
  const path = textAt(input, 'file_path', 'path', 'filePath', 'target_file');
  switch (tool) {
    case 'Write':
    case 'Edit':
    case 'StrReplace':
    case 'MultiEdit':
      return change(path, input);
    case 'ApplyPatch':
      return patch(typeof input === 'string' ? input : textAt(input, 'patch', 'input'));
    case 'Delete':
      return remove(path);
    case 'Read':
    case 'ReadFile':
      return read(path);
    case 'Shell':
    case 'Bash':
      return command(textAt(input, 'command'), textAt(input, 'cwd') || textAt(input, 'working_directory'));
    case 'Task':
      return subagent(tool, input);
    case 'Grep': {
      const { glob, output_mode: mode = 'content' } = fieldsOf(input);
      return [...otherTool(tool, input), ...(mode === 'content' ? search(path, glob) : [])];
    }
    default:
      return foreignTool(tool, input);
  }
}
