import { callOf, hasOption } from './options.js';
import type { Invocation, Script } from './script.js';

/** They write no file, whatever they are given. */
const READERS = [
  ':',
  '[',
  'basename',
  'cat',
  'cd',
  'cmp',
  'column',
  'comm',
  'cut',
  'date',
  'df',
  'diff',
  'dirname',
  'du',
  'echo',
  'exit',
  'export',
  'false',
  'file',
  'grep',
  'head',
  'hostname',
  'id',
  'jq',
  'less',
  'ls',
  'lsof',
  'md5sum',
  'more',
  'nl',
  'od',
  'pgrep',
  'popd',
  'printenv',
  'printf',
  'ps',
  'pushd',
  'pwd',
  'read',
  'readlink',
  'realpath',
  'seq',
  'set',
  'sha1sum',
  'sha224sum',
  'sha256sum',
  'sha384sum',
  'sha512sum',
  'shasum',
  'sleep',
  'stat',
  'strings',
  'tac',
  'tail',
  'test',
  'tr',
  'true',
  'type',
  'uname',
  'wc',
  'which',
  'whoami',
];
const GIT_READERS = [
  'blame',
  'cat-file',
  'check-ignore',
  'describe',
  'diff',
  'diff-tree',
  'for-each-ref',
  'grep',
  'log',
  'ls-files',
  'ls-remote',
  'ls-tree',
  'merge-base',
  'rev-list',
  'rev-parse',
  'shortlog',
  'show',
  'show-ref',
  'status',
];
const GH_READERS = /^(?:pr|issue|run|repo|release|auth) (?:view|list|diff|checks|status|watch)$/;
const READING_CMDLETS =
  /^(?:(?:Get|Select|Where|Format|Measure|Test|Write|Join|Resolve|Split|Sort)-[A-Z]\w+|\w+-Location)$/;
const PLAIN_WRAPPERS = /^(?:(?:ba|z|da)?sh|command|env|eval|g?timeout|nice|sudo|xargs)$/;
/** Addresses followed by `p`, `q`, `d` or `=`: nothing that writes a file or runs a program. */
const SED_PRINTS = /^(?:[\d,$+~; pqd=]|\/[^/]*\/)*$/;

/** True only when the command surely writes no file. */
export function isReadOnly({ effects, broken }: Script): boolean {
  return (
    !broken &&
    effects.every((effect) => effect.kind === 'read' || (effect.kind === 'run' && onlyReads(effect.invocation)))
  );
}

export function onlyReads(invocation: Invocation): boolean {
  const { args, wraps, file, words } = invocation;
  // `./test` is the project's own program, whatever it is called.
  if (file.includes('/') && !/^\/(?:usr\/)?bin\//.test(file)) return false;
  if (wraps && PLAIN_WRAPPERS.test(invocation.program)) return true;
  const call = callOf(invocation);
  const [first = '', second = ''] = call.operands.map(({ value }) => value);
  switch (call.program) {
    case 'git':
      if (first === 'branch' || first === 'remote' || first === 'tag')
        return second === '' && !hasOption(call, 'm', 'd');
      return (
        (GIT_READERS.includes(first) || /^(?:stash|worktree) list$/.test(`${first} ${second}`)) &&
        !hasOption(call, 'output', 'c', 'O')
      );
    case 'gh':
      return GH_READERS.test(`${first} ${second}`) || first === 'api' || first === 'search';
    case 'find':
      return !args.some((arg) => /^-(?:delete|fprint|fls)/.test(arg));
    case 'sed':
      return (
        !hasOption(call, 'i', 'I', 'f', 'e') &&
        words.every(({ known }, at) => known || at > 1) &&
        SED_PRINTS.test(first)
      );
    case 'rg':
      return !hasOption(call, 'pre');
    case 'sort':
    case 'tree':
      return !hasOption(call, 'o');
    case 'uniq':
      return call.operands.length < 2;
    case 'command':
      return hasOption(call, 'v', 'V');
    default:
      return READERS.includes(call.program) || READING_CMDLETS.test(call.program);
  }
}
