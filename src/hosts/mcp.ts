// The tools of MCP servers that run commands or touch files on this machine. No host says where a server acts, so a tool
// counts only when its name is a known one and nothing in its server's name or its arguments points elsewhere.

import type { Action } from '../engine/actions.js';
import { isAbsolute } from '../syntax/paths.js';
import { anyOf, lazyRegex } from '../syntax/regex/word-list.js';
import { blindCommand, edit, otherTool, patch, read, remove, replacement, write } from './actions.js';
import { type Fields, fieldsOf, textAt } from './payload.js';
import { shellWord } from './shell-word.js';

/** Models take no tool with a name even half as long. */
const LONGEST_NAME = 256;
const PATH = ['path', 'file_path', 'filePath', 'relative_path', 'pathInProject'];
const CONTENT = ['content', 'contents', 'text'];
const OLD = ['oldText', 'old_text', 'old_string', 'old_str', 'needle'];
const NEW = ['newText', 'new_text', 'new_string', 'new_str', 'repl'];
const FOLDER = ['cwd', 'directory', 'workdir', 'working_directory', 'working_dir', 'workingDir', 'projectPath'];
/** Any other argument, such as `repo`, `host` or `sandbox_id`, may name another place. */
const LOCAL_ARGUMENT = new RegExp(
  `^(?:${[...PATH, ...CONTENT, ...OLD, ...NEW, ...FOLDER].join('|')}|paths|source|destination|edits|command|cmd|args|shell|stdin|` +
    'mode|head|tail|offset|limit|length|encoding|overwrite|recursive|dryRun|dry_run|isUrl|description|origin|' +
    'timeout\\w*|max\\w*|truncate\\w*|verbose\\w*|capture\\w*|(?:start|end)_?[lL]ine|replace_?[aA]ll|allow_multiple\\w*|' +
    'expected_replacements|caseSensitive|executeInShell|reuseExistingTerminalWindow|run_in_background)$',
);
const ELSEWHERE = [
  'git(?:hub|lab|ea)',
  'bitbucket',
  'drive',
  'dropbox',
  'box\\b',
  'cloud',
  'notion',
  'obsidian',
  's3',
  'aws',
  'azure',
  'gcp',
  'ssh',
  'ftp',
  'remote',
  'prod',
  'staging',
  'docker',
  'container',
  'kube',
  'k8s',
  'sandbox',
  'e2b',
  'daytona',
  'modal',
  '\\bvm\\b',
];
const elsewhere = lazyRegex(() => anyOf(ELSEWHERE), 'i');
/** Their relative paths start in the project. Another server's may start anywhere. */
const IN_PROJECT = /file|\bfs\b|desktop|serena|jetbrains|intellij|\bide\b|local|editor/i;

type Mapping = (input: Fields, local: (path: string | undefined) => string | undefined) => Action[];

const TOOLS: [RegExp, Mapping][] = [
  [
    toolNamed('read_(?:text_|media_)?file|read_multiple_files|get_file_text_by_path'),
    (input, local) =>
      [textAt(input, ...PATH), input.paths]
        .flat()
        .flatMap((path) => (typeof path === 'string' ? read(local(path)) : [])),
  ],
  [
    toolNamed('(?:write|create|create_text|create_new|append)_file'),
    (input, local) => {
      const [path, content] = [local(textAt(input, ...PATH)), textAt(input, ...CONTENT)];
      return input.mode === 'append' ? appended(path, content) : write(path, content);
    },
  ],
  [
    toolNamed('edit_(?:file|block)|replace_(?:content|text_in_file|in_file)|str_replace'),
    (input, local) => {
      const edits = Array.isArray(input.edits) ? input.edits : [input];
      const all = input.replaceAll ?? input.replace_all;
      return edit(
        local(textAt(input, ...PATH)),
        edits.flatMap((one) => replacement(textAt(one, ...OLD), textAt(one, ...NEW), all)),
      );
    },
  ],
  [toolNamed('(?:delete|remove)_file'), (input, local) => remove(local(textAt(input, ...PATH)))],
  [
    toolNamed('(?:move|rename)_file'),
    (input, local) => {
      const [from, to] = [local(textAt(input, 'source')), local(textAt(input, 'destination'))];
      return from && to ? patch(`*** Begin Patch\n*** Update File: ${from}\n*** Move to: ${to}\n*** End Patch\n`) : [];
    },
  ],
  [
    toolNamed(
      '(?:run|exec|execute)(?:_shell|_terminal|_bash)?_(?:command|cmd)|(?:start|run)_process|shell(?:_exec|_execute)?|bash',
    ),
    (input) => {
      const words = [input.command ?? input.cmd, input.args ?? []].flat();
      const line = words.length === 1 ? textAt(input, 'command', 'cmd') : undefined;
      const isPlain = words.every((word) => typeof word === 'string');
      return isPlain ? blindCommand(line ?? words.map(shellWord).join(' '), textAt(input, ...FOLDER)) : [];
    },
  ],
];

/** Each host has its own way to put the server before the tool: `mcp__fs__write_file`, `fs-write_file`, `MCP:write_file`. */
function toolNamed(names: string): RegExp {
  return new RegExp(`^(.+?)[_:./-](?:${names})$`);
}

/** An edit with no old text is judged by its new text alone. */
function appended(path: string | undefined, text: string | undefined): Action[] {
  return edit(path, replacement('', text));
}

/** A tool that is not the host's own: always a call that `tool` triggers see, and besides what it is known to do. */
export function foreignTool(name: string, input: unknown): Action[] {
  const fields = fieldsOf(input);
  const [names, mapping] = name.length > LONGEST_NAME ? [] : (TOOLS.find(([each]) => each.test(name)) ?? []);
  const server = names?.exec(name)?.[1]?.replaceAll('_', ' ') ?? '';
  const isLocal = !elsewhere().test(server) && Object.keys(fields).every((key) => LOCAL_ARGUMENT.test(key));
  if (!mapping || !isLocal || fields.dryRun === true || fields.dry_run === true || fields.isUrl === true)
    return otherTool(name, input);
  const base = textAt(fields, 'projectPath');
  const local = (path: string | undefined): string | undefined => {
    if (!path || isAbsolute(path)) return path;
    return base ? `${base}/${path}` : IN_PROJECT.test(server) ? path : undefined;
  };
  return [
    ...otherTool(name, input),
    ...mapping(name.endsWith('append_file') ? { ...fields, mode: 'append' } : fields, local),
  ];
}
