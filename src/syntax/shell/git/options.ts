// git's options, in the notation of ../programs.ts.
import type { CommandOption, OptionList } from '../option-list.js';
import type { ProgramCall } from '../options.js';
import { knownWord, sliceWord, type Word } from '../script.js';

const PATHSPEC = 'pathspec-from-file= pathspec-file-nul';
const CHECKOUT = 'q|quiet recurse-submodules? progress m|merge conflict=';
const BRANCHING = 'guess d|detach t|track? orphan= overwrite-ignore ignore-other-worktrees';
const RESTORING = `U|unified= inter-hunk-context= overlay ours theirs p|patch ignore-skip-worktree-bits ${PATHSPEC}`;
const MERGING = 'abort quit continue s|strategy= X|strategy-option= S|gpg-sign? signoff rerere-autoupdate';
const PICKING = `${MERGING} s skip cleanup= n|no-commit commit e|edit m|mainline=`;

/** These lists have every long option, so the start of one is enough to tell it from the others. */
export const WHOLE_GIT_OPTIONS: Record<string, string> = {
  'git add':
    'A|all u|update f|force n|dry-run p|patch v|verbose i|interactive e|edit renormalize N|intent-to-add ' +
    `ignore-removal refresh ignore-errors ignore-missing sparse chmod= ${PATHSPEC}`,
  'git branch':
    'd|delete D f|force m|move M c|copy C u|set-upstream-to= v|verbose q|quiet t|track? unset-upstream color? ' +
    'r|remotes contains abbrev? a|all l|list show-current create-reflog edit-description merged column? sort= ' +
    'points-at= i|ignore-case recurse-submodules format= omit-empty',
  'git checkout': `b= B= f|force ${CHECKOUT} ${BRANCHING} ${RESTORING}`,
  'git cherry-pick': `${PICKING} ff allow-empty allow-empty-message keep-redundant-commits empty=`,
  'git clean': 'f|force n|dry-run e|exclude= i|interactive q|quiet',
  'git commit':
    'm|message= F|file= C|reuse-message= c|reedit-message= t|template= author= date= fixup= squash= trailer= ' +
    'cleanup= u|untracked-files? S|gpg-sign? n|no-verify verify a|all s|signoff e|edit amend dry-run q|quiet ' +
    'v|verbose reset-author status i|include interactive p|patch o|only short branch ahead-behind porcelain long ' +
    `z|null no-post-rewrite allow-empty allow-empty-message ${PATHSPEC}`,
  'git merge':
    `${MERGING} m|message= F|file= no-verify verify stat summary log? squash commit e|edit cleanup= ff ff-only ` +
    'verify-signatures into-name= v|verbose q|quiet allow-unrelated-histories progress autostash overwrite-ignore',
  'git push':
    'f|force n|dry-run d|delete u|set-upstream o|push-option= repo= no-verify verify force-with-lease? v|verbose ' +
    'q|quiet all|branches mirror tags porcelain force-if-includes recurse-submodules= thin receive-pack|exec= ' +
    'progress prune follow-tags signed? atomic ipv4 ipv6',
  'git rebase':
    `${MERGING} i|interactive x|exec= onto= no-verify verify keep-base q|quiet v|verbose stat skip edit-todo apply m|merge ` +
    'committer-date-is-author-date reset-author-date ignore-date ignore-whitespace whitespace= f|force-rebase ff root ' +
    'show-current-patch empty= keep-empty autosquash update-refs autostash r|rebase-merges? fork-point ' +
    'reschedule-failed-exec reapply-cherry-picks',
  'git reset': `hard soft mixed merge keep p|patch q|quiet refresh recurse-submodules? N|intent-to-add ${PATHSPEC}`,
  'git restore': `s|source= S|staged W|worktree ignore-unmerged ${CHECKOUT} ${RESTORING}`,
  'git revert': `${PICKING} reference`,
  'git rm': `f|force n|dry-run cached q|quiet ignore-unmatch sparse ${PATHSPEC}`,
  'git stash': `m|message= u|include-untracked a|all k|keep-index S|staged p|patch q|quiet index ${PATHSPEC}`,
  'git switch': `c|create= C|force-create= f|force|discard-changes ${CHECKOUT} ${BRANCHING}`,
  'git tag':
    'm|message= F|file= u|local-user= d|delete f|force a|annotate l|list v|verify e|edit s|sign cleanup= create-reflog ' +
    'column? contains merged sort= points-at format= color? i|ignore-case trailer=',
  'git worktree': 'b= B= f|force d|detach checkout lock reason= q|quiet track guess-remote n|dry-run expire= porcelain',
};

/** With any other list, a shorter start may well be that of an option which is not listed. */
const SHORTEST_START = 3;
const RESET_MODES = ['hard', 'soft', 'mixed', 'merge', 'keep'];
/** The capital letters of `git branch`, and what each is short for together with `--force`. */
const FORCED = { D: ['d', 'delete'], M: ['m', 'move'], C: ['c', 'copy'] };
const FORCE = { names: ['f', 'force'] };

/** git takes any unambiguous start of a long option, and of its negation. */
export function unabbreviate(word: Word, list: OptionList, subcommand: Word | undefined): Word {
  if (!word.value.startsWith('--')) return word;
  const [start = ''] = word.value.slice(2).split('=', 1);
  const shortest = Object.hasOwn(WHOLE_GIT_OPTIONS, `git ${subcommand?.value}`) ? 1 : SHORTEST_START;
  const long = [...list.keys()].filter((key) => key.length > 1 && key !== 'help');
  if (start.length < shortest || long.includes(start) || long.includes(start.replace(/^no-/, ''))) return word;
  const [name, other] = new Set([...long, ...long.map((key) => `no-${key}`)].filter((key) => key.startsWith(start)));
  if (!name || other) return word;
  const rest = sliceWord(word, start.length + 2);
  const [first, ...others] = rest.text;
  if (rest.value === '') return knownWord(`--${name}`);
  return {
    ...rest,
    value: `--${name}${rest.value}`,
    text: typeof first === 'string' ? [`--${name}${first}`, ...others] : rest.text,
  };
}

/** Drops the options that a later one takes back, and adds those that another spelling amounts to. */
export function settleGitOptions(call: ProgramCall): void {
  const subcommand = call.operands[0]?.value;
  const latest = new Map(call.options.flatMap(({ names }, at) => names.map((name) => [name, at] as const)));
  const opposites = (name: string): string[] =>
    subcommand === 'reset' && RESET_MODES.includes(name)
      ? RESET_MODES
      : [name.startsWith('no-') ? name.slice(3) : `no-${name}`];
  call.options = call.options.filter(
    ({ names }, at) => !names.flatMap(opposites).some((name) => (latest.get(name) ?? at) > at),
  );
  if (subcommand === 'push') call.options.push(...impliedByPush(call));
  if (subcommand === 'branch') call.options.push(...impliedByBranch(call));
}

function impliedByPush(call: ProgramCall): CommandOption[] {
  const refspecs = call.operands.slice(2).map(({ value }) => value);
  const forces = has(call, 'mirror') || refspecs.some((refspec) => /^\+./.test(refspec));
  const deletes = has(call, 'mirror') || has(call, 'prune') || refspecs.some((refspec) => /^\+?:./.test(refspec));
  return [...(forces ? [FORCE] : []), ...(deletes ? [{ names: ['d', 'delete'] }] : [])];
}

function impliedByBranch(call: ProgramCall): CommandOption[] {
  return Object.entries(FORCED).flatMap(([letter, names]) => {
    if (has(call, letter)) return [{ names }, FORCE];
    return has(call, 'force') && has(call, names[0] as string) ? { names: [letter] } : [];
  });
}

function has({ options }: ProgramCall, name: string): boolean {
  return options.some(({ names }) => names.includes(name));
}
