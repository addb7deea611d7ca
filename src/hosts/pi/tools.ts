import type { Action } from '../../engine/actions.js';
import { command, edit, fileResource, inPowerShell, otherTool, read, replacement, search, write } from '../actions.js';
import { foreignTool } from '../mcp.js';
import { fieldsOf, textAt } from '../payload.js';

/** Empty when a known tool's arguments cannot be read. */
export function piActions(tool: string, input: unknown): Action[] {
  // Its tools drop the `@` with which a prompt names a file.
  const path = textAt(input, 'path')?.replace(/^@/, '');
  const { edits, glob } = fieldsOf(input);
  switch (tool) {
    case 'write':
      return write(path, textAt(input, 'content'));
    case 'edit':
      return edit(
        path,
        (Array.isArray(edits) ? edits : [input]).flatMap((one) =>
          replacement(textAt(one, 'oldText'), textAt(one, 'newText')),
        ),
      );
    case 'read':
      return read(path);
    case 'bash':
      return command(textAt(input, 'command'));
    case 'powershell':
      return inPowerShell(command(textAt(input, 'command')));
    case 'grep':
      return [...otherTool(tool, input), ...search(path, glob)];
    case 'read_mcp_resource':
      return [...otherTool(tool, input), ...fileResource(textAt(input, 'uri'))];
    default:
      return foreignTool(tool, input);
  }
}
