import type { CommandMatcher, TriggerOf } from '../../scar/types.js';
import { matchesGlobs } from '../../syntax/globs.js';
import { within } from '../../syntax/paths.js';
import { type Pattern, testPattern } from '../../syntax/regex/pattern.js';
import { isFromPath } from '../../syntax/shell/from-path.js';
import { programName } from '../../syntax/shell/locate.js';
import {
  argumentsBeyond,
  hasFlag,
  isProgram,
  isRehearsal,
  matchesRun,
  matchesWrapper,
  passesOptionsOn,
  wantedCall,
} from '../../syntax/shell/match.js';
import { callOf } from '../../syntax/shell/options.js';
import { parseShell } from '../../syntax/shell/parse.js';
import type { Invocation } from '../../syntax/shell/script.js';
import type { AgentEvent } from '../events.js';
import type { Hit, TriggerKind } from '../scope.js';
import { findInLine } from './command-line.js';

/** Conditions look back over the line for each hit, and nobody needs more than a few. */
export const MOST_HITS = 10;

/** Undefined means unknown. */
type Answer = boolean | undefined;

export const commandTrigger: TriggerKind<TriggerOf<'command'>> = {
  events: ['command'],
  about: 'call',
  side: undefined,
  inCommits: undefined,
  needs: [],
  contentOf: () => undefined,
  covers: ({ matcher }, { event }) =>
    (matcher.line !== undefined && event.kind === 'command') ||
    invocationsOf(event).some((invocation) => matcher.run.some((run) => isProgram(run, invocation))),

  find({ matcher }, { event, world }) {
    if (matcher.line) return event.kind === 'command' ? findInLine(matcher.line, event.command, event.cwd) : [];
    const hits = new Map<string, Hit>();
    let isUnknown = false;
    for (const invocation of invocationsOf(event)) {
      if (hits.size === MOST_HITS) break;
      const answer = matchesCommand(matcher, invocation, world.root);
      isUnknown ||= answer === undefined;
      // A wrapper and what it starts, or the rounds of a loop, are one place in the command.
      const place = `${invocation.cwd}\0${invocation.text}`;
      if (answer && !hits.has(place)) hits.set(place, { code: invocation.text, invocation });
    }
    return hits.size === 0 && isUnknown ? undefined : [...hits.values()];
  },
};

export function invocationsOf(event: AgentEvent): Invocation[] {
  return event.kind === 'command' ? parseShell(event.command, event.cwd).invocations : [];
}

export function matchesCommand(matcher: CommandMatcher, invocation: Invocation, root: string): Answer {
  const run = matcher.run.find((words) => matchesRun(words, invocation));
  if (!run || isHarmless(matcher, run, invocation)) return false;
  const { flags, withoutFlags, args, withoutArgs, via, withoutVia, env, withoutEnv, cwd, pipedTo } = matcher;
  // An argument such as `$FLAGS` could turn out to be anything.
  const orUnknown = (found: boolean): Answer => found || (hasOpenArgument(invocation) ? undefined : false);
  const hasAnyFlag = (list: string[]): Answer => orUnknown(list.some((flag) => hasFlag(invocation, flag)));
  const hasArgument = (pattern: Pattern): Answer =>
    orUnknown(argumentsBeyond(run, invocation).some((arg) => testPattern(pattern, arg)));
  const isVia = (list: string[][]): Answer =>
    list.some(
      (words) => isSpelled(words, invocation) || invocation.via.some((wrapper) => matchesWrapper(words, wrapper)),
    );
  const answers = [
    flags ? hasAnyFlag(flags) : true,
    withoutFlags ? not(hasAnyFlag(withoutFlags)) : true,
    args ? hasArgument(args) : true,
    withoutArgs ? not(hasArgument(withoutArgs)) : true,
    via ? isVia(via) : true,
    withoutVia ? not(isVia(withoutVia)) : true,
    env ? hasVariable(env, invocation) : true,
    withoutEnv ? not(hasVariable(withoutEnv, invocation)) : true,
    cwd ? isInFolder(cwd, invocation, root) : true,
    matcher.fromPath === undefined || matcher.fromPath === isFromPath(invocation),
    pipedTo ? invocation.masked && pipedTo.some((program) => invocation.pipedTo.includes(program)) : true,
  ];
  return answers.includes(false) ? false : answers.includes(undefined) ? undefined : true;
}

/** `without_via: ./gradlew` tells one alias of a program from the others. */
function isSpelled([file = '', ...rest]: readonly string[], { program }: Invocation): boolean {
  return rest.length === 0 && programName(file) === program;
}

function not(answer: Answer): Answer {
  return answer === undefined ? undefined : !answer;
}

/** `--help` and `--dry-run` do no harm, unless the scar is about them or about the interpreter that hands them on. */
function isHarmless({ flags = [], args }: CommandMatcher, run: readonly string[], invocation: Invocation): boolean {
  if (!isRehearsal(invocation)) return false;
  if (passesOptionsOn(invocation) && wantedCall(run).operands.length === 0) return false;
  return ![...run, ...flags, args?.source ?? ''].some((word) => /help|dry-?run|^-h$/.test(word));
}

function hasOpenArgument(invocation: Invocation): boolean {
  return callOf(invocation).operands.some(({ known, value }) => !known && /^[$`]/.test(value));
}

function hasVariable(wanted: readonly string[], { env }: Invocation): Answer {
  const answers = wanted.map((entry) => {
    const [name = '', value] = entry.split(/=(.*)/s);
    const word = env[name];
    if (!word || value === undefined) return word !== undefined;
    return word.known ? word.value === value : undefined;
  });
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
}

function isInFolder(globs: NonNullable<CommandMatcher['cwd']>, { cwd }: Invocation, root: string): Answer {
  if (cwd === undefined) return undefined;
  const folder = within(root, cwd);
  // With the slash, `web`, `web/` and `web/**` all cover the folder itself.
  return (
    folder !== undefined &&
    (matchesGlobs(globs, folder === '' ? '' : `${folder}/`) || matchesFolderItself(globs, folder))
  );
}

function matchesFolderItself(globs: NonNullable<CommandMatcher['cwd']>, folder: string): boolean {
  return !globs.rules.some(({ negated }) => negated) && matchesGlobs(globs, folder);
}
