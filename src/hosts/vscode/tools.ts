import type { Action } from '../../engine/actions.js';
import {
  blindCommand,
  command,
  edit,
  otherTool,
  patch,
  read,
  replacement,
  search,
  subagent,
  write,
} from '../actions.js';
import { foreignTool } from '../mcp.js';
import { fieldsOf, plainText, textAt, unpacked } from '../payload.js';
import { shellWord } from '../shell-word.js';

/** One edit for each file, so that a later replacement sees the earlier ones. */
function replacements(all: unknown): Action[] {
  const list = Array.isArray(all) ? all : [];
  return [...new Set(list.map((one) => textAt(one, 'filePath')))].flatMap((path) =>
    edit(
      path,
      list
        .filter((one) => textAt(one, 'filePath') === path)
        .flatMap((one) => replacement(textAt(one, 'oldString'), textAt(one, 'newString'))),
    ),
  );
}

function notebookEdit(path: string | undefined, input: unknown): Action[] {
  const { editType, newCode, language } = fieldsOf(input);
  if (!path) return [];
  const mode = editType === 'insert' || editType === 'delete' ? editType : 'replace';
  const markdown = language === 'markdown' || undefined;
  // Its ids for cells are not those in the file, so the new code is judged as a new cell.
  return [{ kind: 'notebook', path, source: plainText(newCode), mode: mode === 'replace' ? 'insert' : mode, markdown }];
}

function task(input: unknown): Action[] {
  const { command: program, args, isBackground } = fieldsOf(fieldsOf(input).task);
  if (typeof program !== 'string') return [];
  const line = [program, ...(Array.isArray(args) ? args.map((arg) => shellWord(String(arg))) : [])].join(' ');
  return blindCommand(line, textAt(input, 'workspaceFolder'), isBackground === true);
}

/** Empty when a known tool's arguments cannot be read. */
export function vscodeActions(tool: string, packed: unknown): Action[] {
  const input = fieldsOf(unpacked(packed));
  const path = textAt(input, 'filePath');
  switch (tool) {
    case 'create_file':
      return write(path, textAt(input, 'content') ?? '');
    case 'replace_string_in_file':
      return replacements([input]);
    case 'multi_replace_string_in_file':
      return replacements(input.replacements);
    // A second model places this code, so only the new text is known.
    case 'insert_edit_into_file':
      return edit(path, replacement('', textAt(input, 'code')));
    case 'apply_patch':
      return patch(textAt(input, 'input'));
    case 'edit_notebook_file':
      return notebookEdit(path, input);
    case 'read_file':
    case 'view_image':
      return read(path);
    case 'run_in_terminal':
      return command(textAt(input, 'command'), undefined, input.isBackground === true || input.mode === 'async');
    case 'send_to_terminal':
      return [...otherTool(tool, input), ...blindCommand(textAt(input, 'command'))];
    case 'create_and_run_task':
      return [...otherTool(tool, input), ...task(input)];
    case 'grep_search':
      return [...otherTool(tool, input), ...search([], input.includePattern)];
    case 'runSubagent':
    case 'search_subagent':
    case 'explore_subagent':
    case 'execution_subagent':
      return subagent(tool, input);
    default:
      return foreignTool(tool, input);
  }
}
