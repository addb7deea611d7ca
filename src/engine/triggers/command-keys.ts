// Whether one program of a command line is what a `command` matcher asks for.

import type { CommandMatcher, OptionValue } from '../../scar/types.js';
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
  valuesOfFlag,
  wantedCall,
} from '../../syntax/shell/match.js';
import { callOf } from '../../syntax/shell/options.js';
import type { Invocation } from '../../syntax/shell/script.js';
import { describeCommand } from '../describe.js';
import type { Scope } from '../scope.js';
import { not, someHolds, type Truth } from '../truth.js';

interface Subject {
  invocation: Invocation;
  /** The alternative of `run` that it matches. */
  run: readonly string[];
  root: string;
  /** The host does not wait for the whole line. */
  background: boolean;
}

type Keys = Required<Omit<CommandMatcher, 'run' | 'line' | 'through'>>;

const KEYS: { [Key in keyof Keys]: (value: Keys[Key], subject: Subject) => Truth } = {
  flags: hasAnyFlag,
  withoutFlags: (flags, subject) => not(hasAnyFlag(flags, subject)),
  args: hasArgument,
  withoutArgs: (pattern, subject) => not(hasArgument(pattern, subject)),
  values: (values, subject) => not(someHolds(values.map((value) => not(hasValue(value, subject))))),
  withoutValues: (values, subject) => not(someHolds(values.map((value) => hasValue(value, subject)))),
  via: isVia,
  withoutVia: (wrappers, subject) => !isVia(wrappers, subject),
  env: (settings, { invocation }) => hasVariable(settings, invocation),
  withoutEnv: (settings, { invocation }) => not(hasVariable(settings, invocation)),
  cwd: (globs, { invocation, root }) => isInFolder(globs, invocation, root),
  fromPath: (wanted, { invocation }) => wanted === isFromPath(invocation),
  background: (wanted, { invocation, background }) => wanted === (background || invocation.background),
  unquoted: (pattern, { invocation }) =>
    invocation.words.some(({ unquoted }) => unquoted !== undefined && testPattern(pattern, unquoted)),
  pipedTo: (programs, { invocation }) => invocation.masked && programs.some((one) => invocation.pipedTo.includes(one)),
};

export function matchesCommand(
  matcher: CommandMatcher,
  invocation: Invocation,
  root: string,
  { note, background = false }: Pick<Scope, 'note'> & { background?: boolean } = {},
): Truth {
  const run = matcher.run.find((words) => matchesRun(words, invocation));
  if (!run) {
    if (note && matcher.run.some((words) => isProgram(words, invocation)))
      note(`\`${invocation.text}\` lacks a word or flag of \`run\` (${describeCommand(matcher)}).`);
    return false;
  }
  if (isHarmless(matcher, run, invocation)) {
    note?.(`\`${invocation.text}\` only prints help or rehearses.`);
    return false;
  }
  let open: string | undefined;
  for (const key of Object.keys(KEYS) as (keyof Keys)[]) {
    const value = matcher[key];
    const answer = value === undefined || KEYS[key](value as never, { invocation, run, root, background });
    if (answer === undefined) open ??= key;
    if (answer !== false) continue;
    note?.(`\`${invocation.text}\` does not meet \`${asWritten(key)}\`.`);
    return false;
  }
  if (open)
    note?.(
      `\`${asWritten(open)}\` is unknown for \`${invocation.text}\`, because of a part that the line does not fix.`,
    );
  return open ? undefined : true;
}

function asWritten(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** An argument such as `$FLAGS` could turn out to be anything. */
function orUnknown(found: boolean, invocation: Invocation): Truth {
  return found || (hasOpenArgument(invocation) ? undefined : false);
}

function hasAnyFlag(flags: readonly string[], { invocation }: Subject): Truth {
  return orUnknown(
    flags.some((flag) => hasFlag(invocation, flag)),
    invocation,
  );
}

function hasArgument(pattern: Pattern, { invocation, run }: Subject): Truth {
  return orUnknown(
    argumentsBeyond(run, invocation).some((arg) => testPattern(pattern, arg)),
    invocation,
  );
}

function hasValue({ flag, pattern }: OptionValue, { invocation }: Subject): Truth {
  const values = valuesOfFlag(invocation, flag);
  if (values.length === 0) return orUnknown(false, invocation);
  return someHolds(values.map(({ known, value }) => (known ? testPattern(pattern, value) : undefined)));
}

function isVia(wrappers: readonly string[][], { invocation }: Subject): boolean {
  return wrappers.some(
    (words) => isSpelled(words, invocation) || invocation.via.some((wrapper) => matchesWrapper(words, wrapper)),
  );
}

/** `without_via: ./gradlew` tells one alias of a program from the others. */
function isSpelled([file = '', ...rest]: readonly string[], { program }: Invocation): boolean {
  return rest.length === 0 && programName(file) === program;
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

function hasVariable(wanted: readonly string[], { env }: Invocation): Truth {
  const answers = wanted.map((entry) => {
    const [name = '', value] = entry.split(/=(.*)/s);
    const word = env[name];
    if (!word || value === undefined) return word !== undefined;
    return word.known ? word.value === value : undefined;
  });
  return someHolds(answers);
}

function isInFolder(globs: NonNullable<CommandMatcher['cwd']>, { cwd }: Invocation, root: string): Truth {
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
