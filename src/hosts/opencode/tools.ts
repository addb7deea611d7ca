import type { Action } from '../../engine/actions.js';
import { command, edit, otherTool, patch, read, replacement, search, subagent, write } from '../actions.js';
import { foreignTool } from '../mcp.js';
import { fieldsOf, textAt } from '../payload.js';

/** Empty when a known tool's arguments cannot be read. */
export function opencodeActions(tool: string, input: unknown): Action[] {
  const path = textAt(input, 'filePath');
  switch (tool) {
    case 'write':
      return write(path, textAt(input, 'content'));
    case 'edit': {
      const [old, text] = [textAt(input, 'oldString'), textAt(input, 'newString')];
      // An empty oldString is how this tool writes a whole file.
      return old === '' ? write(path, text) : edit(path, replacement(old, text, fieldsOf(input).replaceAll));
    }
    case 'apply_patch':
    case 'patch':
      return patch(textAt(input, 'patchText'));
    case 'read':
      return read(path);
    case 'bash':
      return command(textAt(input, 'command'), textAt(input, 'workdir'));
    case 'task':
      return subagent(tool, input);
    case 'grep':
      return [...otherTool(tool, input), ...search(fieldsOf(input).path, fieldsOf(input).include)];
    default:
      return foreignTool(tool, input);
  }
}
