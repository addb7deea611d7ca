// What a program starts. A wrapper does nothing else, so it ends as that does; any other starts it beside its own work.
import { run } from './command.js';
import { followGit, gitLaunches } from './git/follow.js';
import { codeOf, dialectOfShebang, followCode } from './interpreters.js';
import { isRehearsal } from './match.js';
import { type Invocation, knownWord, type Variables } from './script.js';
import { SHELLS, shellWork, spelledOut, walkScriptFile } from './script-files.js';
import { statementsOf } from './sql.js';
import { CHARS_PER_STEP, inScriptFile, type NodeResult, newShell, type ScriptFile, type ShellPlace } from './state.js';
import { gather, spend, walkSource } from './walk.js';
import { cmdletLaunches, POWERSHELL_SCRIPT, walkPowerShell } from './walk-powershell.js';
import { type Launch, launchesOf } from './wrappers.js';

const SHELL_SCRIPT = /^(?!#!)|^#!.*sh\b/;
/** A file of another language that has no `#!` line is not for the shell. */
const OTHER_LANGUAGE = /\.(?:py|[cm]?[jt]s|rb|pl|php|sql)$/;

/** Follows what a wrapper, a shell, an alias or `eval` starts. Undefined when it starts nothing that can be seen. */
export function runInner(invocation: Invocation, env: Variables, place: ShellPlace): NodeResult | undefined {
  const { program, args, cwd } = invocation;
  if (program === 'eval') return walkSource(args.join(' '), place);
  if (program === 'trap' && args.length > 1)
    return gather([walkSource(args[0] ?? '', { ...place, shell: newShell(cwd, env) })], []);
  if (SHELLS.includes(program)) {
    const work = shellWork(invocation, env, place);
    return work && 'words' in work ? runLaunch(work, invocation, env, place) : work;
  }
  const script = runScript(invocation, env, place);
  if (script) return script;
  const launches =
    program === 'git'
      ? followGit(invocation, place.shell.cwd, place.trace)
      : (cmdletLaunches(invocation) ?? launchesOf(invocation));
  if (launches.length === 0) return undefined;
  const outcomes = launches.map((launch) => runLaunch(launch, invocation, env, place));
  return gather(outcomes, program === 'find' ? [] : outcomes);
}

/** The script that is named as the program, when it is the agent's. */
function ownScript(invocation: Invocation, place: ShellPlace): ScriptFile | undefined {
  const { program, words, file } = invocation;
  const word = program === 'source' || program === '.' ? words[0] : file.includes('/') ? knownWord(file) : undefined;
  const script = word && spelledOut(word, invocation, place);
  return script?.isOnDisk && isRehearsal(invocation) ? undefined : script;
}

function runScript(invocation: Invocation, env: Variables, place: ShellPlace): NodeResult | undefined {
  const script = ownScript(invocation, place);
  if (!script) return undefined;
  const isSourced = invocation.program === 'source' || invocation.program === '.';
  if (POWERSHELL_SCRIPT.test(script.path ?? '')) {
    // Which lines of a translation are the agent's cannot be told.
    if (script.spans) return undefined;
    const shell = isSourced ? place.shell : newShell(invocation.cwd, env);
    return walkPowerShell(script.text, inScriptFile({ ...place, shell }, script));
  }
  if (isSourced) return walkScriptFile(script, place);
  // A scar that sees the project's scripts sees all of this one.
  const isWholeSeen = script.spans && place.trace.further?.(invocation, false).length;
  if (isWholeSeen || !SHELL_SCRIPT.test(script.text) || OTHER_LANGUAGE.test(invocation.file)) return undefined;
  const shell = newShell(invocation.cwd, env);
  shell.parameters = invocation.words;
  shell.variables[0] = knownWord(invocation.file);
  const outcome = walkScriptFile(script, { ...place, shell });
  // What a script from the disk prints is generated, as it would be if the script were not seen.
  return script.isOnDisk ? { ...outcome, output: [{ kind: 'output', of: invocation }] } : outcome;
}

/** Follows what a program that is no wrapper starts, and what it is given to run. */
export function runBeside(invocation: Invocation, env: Variables, place: ShellPlace): void {
  const start = (launch: Launch, at = place): NodeResult => runLaunch(launch, invocation, env, at);
  const read = (file: Parameters<typeof spelledOut>[0]): ScriptFile | undefined => spelledOut(file, invocation, place);
  invocation.implied ??= statementsOf(invocation, (file) => {
    const script = read(file);
    spend(place, (script?.text.length ?? 0) / CHARS_PER_STEP);
    return script?.spans ? undefined : script?.text;
  });
  const file = ownScript(invocation, place);
  const dialect = file && !file.spans && dialectOfShebang(file.text);
  const code = dialect ? { dialect, text: file.text, file } : codeOf(invocation, read);
  if (code && !(code.file?.isOnDisk && isRehearsal(invocation))) {
    spend(place, code.text.length / CHARS_PER_STEP);
    followCode(code, invocation, place, start);
  }
  if (invocation.program === 'git') for (const launch of gitLaunches(invocation)) start(launch);
  for (const launch of place.trace.further?.(invocation, place.isAway === true) ?? []) {
    // Tasks that call each other are followed once.
    if (launch.task === undefined || !place.scripts.includes(launch.task)) start(launch);
  }
}

function runLaunch(launch: Launch, wrapper: Invocation, outer: Variables, around: ShellPlace): NodeResult {
  const env: Variables = Object.assign(Object.create(launch.isAway ? null : outer), launch.env);
  const staysInShell = launch.staysInShell || wrapper.program === 'command' || wrapper.program === 'builtin';
  const place = {
    ...around,
    shell: staysInShell ? around.shell : newShell(launch.cwd, env),
    input: launch.input ?? (launch.hasNoInput ? undefined : around.input),
    background: around.background || launch.background === true,
    isAway: around.isAway || launch.isAway,
  };
  if (!launch.isSource) return run(launch.words, env, wrapper.text, place);
  if (launch.isPowerShell) return walkPowerShell(launch.words[0]?.value ?? '', { ...place, input: undefined });
  place.shell.parameters = launch.parameters;
  if (launch.task !== undefined) place.shell.variables[0] = knownWord(wrapper.file);
  const text = launch.words.map(({ value }) => value).join(' ');
  return walkScriptFile({ text, path: launch.task, isOnDisk: launch.task !== undefined }, place);
}
