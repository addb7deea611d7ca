// What git will really do with a command: its aliases, the settings that amount to a flag, and the commands that it starts.
import { parse } from 'unbash';
import { callOf, hasOption, optionValues, reword } from '../options.js';
import { ask } from '../outside.js';
import { type Invocation, knownWord, type Word } from '../script.js';
import type { Trace } from '../state.js';
import type { Launch } from '../wrappers.js';
import { type GitSetting, lastValue, settingsOf, storeSetting } from './settings.js';

/** git ignores an alias with the name of one of its commands. For a rarer command it is looked up in vain. */
const OWN_COMMANDS =
  ' add am apply archive bisect blame branch bundle cat-file check-ignore checkout cherry cherry-pick clean clone commit ' +
  'config count-objects describe diff diff-files diff-index diff-tree difftool fetch filter-branch for-each-ref ' +
  'format-patch fsck gc grep hash-object help init log ls-files ls-remote ls-tree merge merge-base merge-tree mergetool ' +
  'mv name-rev notes prune pull push range-diff read-tree rebase reflog remote reset restore rev-list rev-parse revert ' +
  'rm shortlog show show-branch show-ref sparse-checkout stash status submodule switch symbolic-ref tag update-index ' +
  'update-ref version worktree ';
/** No branch or tag may be named so. */
const NO_REVISION = /(?:^|\/)\.(?!\.\.)|^\/|\/$|\.lock$|^:(?!\/.)|[*?[ ]/;
const FILTERS = ['tree-filter', 'index-filter', 'msg-filter', 'env-filter', 'commit-filter'];

/** Spells out in `invocation` what git will take it to mean. It returns what the subcommand stands for, if it is an alias. */
export function followGit(invocation: Invocation, shellCwd: string | undefined, trace: Trace): Launch[] {
  const [subcommand] = callOf(invocation).operands;
  if (!subcommand?.known) return [];
  const settings = settingsOf(invocation, trace);
  const stored = subcommand.value === 'config' ? storeSetting(invocation, trace) : [];
  if (settings.length + stored.length > 0)
    invocation.implied = [...settings, ...stored].map(({ key, value }) => `${key}=${value}`);
  if (isForcedBy(settings, invocation))
    reword(invocation, invocation.words.toSpliced(invocation.words.indexOf(subcommand) + 1, 0, knownWord('--force')));
  const path = subcommand.value === 'checkout' ? firstPath(invocation, trace) : undefined;
  if (path) markPaths(invocation, path);
  // With no path after it, the mark only says that the name before it is a branch.
  else if (subcommand.value === 'checkout' && endsWithMark(invocation))
    reword(invocation, invocation.words.slice(0, -1));
  return OWN_COMMANDS.includes(` ${subcommand.value} `)
    ? []
    : aliasLaunches(invocation, subcommand, settings, shellCwd, trace);
}

function isForcedBy(settings: readonly GitSetting[], invocation: Invocation): boolean {
  const [subcommand, remote, refspec] = callOf(invocation).operands;
  if (subcommand?.value === 'clean')
    return /^(?:false|no|off|0)$/i.test(lastValue(settings, 'clean.requireforce') ?? '');
  if (subcommand?.value !== 'push' || refspec) return false;
  const ofRemote = (name: string): string =>
    lastValue(settings, `remote.${remote?.value.toLowerCase() ?? 'origin'}.${name}`) ?? '';
  return ofRemote('push').startsWith('+') || /^(?:true|yes|on|1)$/i.test(ofRemote('mirror'));
}

/** Where the paths begin in a `git checkout` that has no `--` to say so. */
function firstPath(invocation: Invocation, trace: Trace): Word | 'elsewhere' | undefined {
  const call = callOf(invocation);
  const [, first, second] = call.operands;
  if (invocation.args.includes('--') || hasOption(call, 'b', 'B', 'orphan', 'detach', 'track')) return undefined;
  if (hasOption(call, 'pathspec-from-file')) return 'elsewhere';
  if (!first?.known) return second?.known ? second : undefined;
  const { cwd } = invocation;
  // `git branch docs && git checkout docs` names a branch that is not there yet.
  const isNamedEarlier = trace.invocations.some(
    (one) =>
      one !== invocation &&
      one.program === 'git' &&
      /^(?:branch|tag|switch)$/.test(one.args[0] ?? '') &&
      one.args.includes(first.value),
  );
  const isPath =
    NO_REVISION.test(first.value) || (!isNamedEarlier && cwd !== undefined && ask(trace, 'isPath', first.value, cwd));
  return isPath ? first : second?.known ? second : undefined;
}

function endsWithMark(invocation: Invocation): boolean {
  const { args } = invocation;
  return args.indexOf('--') === args.length - 1 && !hasOption(callOf(invocation), 'pathspec-from-file');
}

/** Options may follow the paths only while no `--` stands before them, so they are moved in front of it. */
function markPaths(invocation: Invocation, first: Word | 'elsewhere'): void {
  const { operands } = callOf(invocation);
  const paths = new Set(first === 'elsewhere' ? [] : operands.slice(operands.indexOf(first)));
  reword(invocation, [...invocation.words.filter((word) => !paths.has(word)), knownWord('--'), ...paths]);
}

function aliasLaunches(
  invocation: Invocation,
  name: Word,
  settings: readonly GitSetting[],
  shellCwd: string | undefined,
  trace: Trace,
): Launch[] {
  const { words, via, cwd } = invocation;
  // git refuses an alias that leads back to itself.
  if (via.some((one) => one.program === 'git' && callOf(one).operands[0]?.value === name.value)) return [];
  const key = `alias.${name.value.toLowerCase()}`;
  const alias = lastValue(settings, key) ?? (cwd === undefined ? undefined : ask(trace, 'gitSetting', key, cwd));
  const at = words.indexOf(name);
  if (!alias || at === -1) return [];
  const rest = words.slice(at + 1);
  if (alias.startsWith('!'))
    return [{ words: [knownWord(`${alias.slice(1)} "$@"`)], cwd, isSource: true, parameters: rest }];
  const node = parse(`git ${alias}`).commands[0]?.command;
  const own =
    node?.type === 'Command' ? node.args.flatMap((arg) => (arg.type === 'Word' ? knownWord(arg.value) : [])) : [];
  return [{ words: [knownWord(invocation.file), ...words.slice(0, at), ...own, ...rest], cwd: shellCwd }];
}

/** The commands that git starts in the course of its own work. */
export function gitLaunches(invocation: Invocation): Launch[] {
  const call = callOf(invocation);
  const { words, cwd } = invocation;
  const [subcommand, action, first] = call.operands;
  const lines = (...names: string[]): Launch[] =>
    optionValues(call, ...names).map((line) => ({ words: [line], cwd, isSource: true }));
  const command = first ? words.slice(words.indexOf(first)) : [];
  if (subcommand?.value === 'rebase') return lines('exec');
  if (subcommand?.value === 'filter-branch') return lines(...FILTERS).map((launch) => ({ ...launch, cwd: undefined }));
  if (subcommand?.value === 'bisect' && action?.value === 'run' && first) return [{ words: command, cwd }];
  if (subcommand?.value !== 'submodule' || action?.value !== 'foreach' || !first) return [];
  // Which submodules there are is not known, and so neither is the folder.
  return [{ words: command, cwd: undefined, isSource: command.length === 1 }];
}
