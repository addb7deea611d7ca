import type { Assignment, Command } from 'unbash';
import { applyBuiltin, assign, setOptions } from './builtins.js';
import { walkBody } from './compound.js';
import { expandFields, expandWord, joinWords } from './expand.js';
import { pathOf, programName } from './locate.js';
import { folderOf } from './options.js';
import { outputOf } from './output.js';
import { premiseOfRun } from './premise.js';
import { withRedirects } from './redirects.js';
import { type Invocation, knownWord, sourceText, unknownWord, type Variables, type Word } from './script.js';
import { type NodeResult, newShell, noOutcome, type ShellPlace } from './state.js';
import { gather, spend, walkSource } from './walk.js';
import { type Launch, launchesOf } from './wrappers.js';

const SHELLS = /^(?:ba|z|da|k|a)?sh$/;
const FIXED_STATUS: Record<string, boolean> = { true: true, ':': true, false: false };

export function walkCommand(node: Command, place: ShellPlace): NodeResult {
  const { shell, trace } = place;
  const start = trace.invocations.length;
  const words = (node.name ? [node.name, ...node.args] : []).flatMap((arg) =>
    arg.type === 'Word' ? expandFields(arg, place) : joinWords([knownWord(`${arg.name}=`), assignedValue(arg, place)]),
  );
  const env: Variables = Object.create(shell.exported);
  for (const assignment of node.prefix.filter((part) => part.type === 'Assignment')) {
    if (words.length > 0) env[assignment.name] = assignedValue(assignment, place);
    else assign(shell, assignment.name, assignedValue(assignment, place));
  }
  return withRedirects(node.redirects, place, (inner) => {
    if (words.length > 0) return callFunction(words, inner) ?? run(words, env, textOf(node, place), inner);
    // `$(< file)` is the file's text.
    if (node.prefix.length === 1 && node.redirects[0]?.operator === '<')
      return { ...noOutcome(), output: inner.input ?? [] };
    // `out=$(npm test)` ends as its substitution does.
    const substituted = trace.invocations.slice(start);
    const isOne = substituted.filter(({ wraps }) => !wraps).length === 1;
    return { ...noOutcome(), proven: isOne ? substituted : [], suspects: substituted };
  });
}

function textOf({ pos, end }: Command, { source }: ShellPlace): string {
  return source.slice(pos, end).trim();
}

function assignedValue({ value, append, index, name }: Assignment, place: ShellPlace): Word {
  const words = (value.type === 'Word' ? [value] : value.elements).map((word) => expandWord(word, place));
  return value.type === 'Word' && !append && !index ? joinWords(words) : unknownWord(`$${name}`);
}

function callFunction([name, ...args]: Word[], place: ShellPlace): NodeResult | undefined {
  const { shell } = place;
  const defined = name && shell.functions[name.value];
  if (!defined) return undefined;
  if (place.calls.includes(name.value)) return noOutcome();
  const { parameters } = shell;
  shell.parameters = args;
  const outcome = walkBody(defined.body, { ...place, source: defined.source, calls: [...place.calls, name.value] });
  shell.parameters = parameters;
  if (shell.leaving === 'function') shell.leaving = undefined;
  return outcome;
}

function run([name = knownWord(''), ...words]: Word[], env: Variables, text: string, place: ShellPlace): NodeResult {
  spend(place, 1);
  const program = programName(name.value);
  const invocation: Invocation = {
    program: name.known || !/[$`)}]/.test(program) ? program : '',
    file: name.value,
    args: words.map(({ value }) => value),
    words,
    cwd: place.shell.cwd,
    text,
    via: place.via,
    wraps: false,
    env,
    input: place.input,
    pipedTo: [],
    masked: false,
    background: place.background,
    guard: place.guard,
  };
  invocation.cwd = folderOf(invocation);
  place.trace.invocations.push(invocation);
  place.trace.effects.push({ kind: 'run', invocation, premise: place.premise });
  const inner = runInner(invocation, env, { ...place, depth: place.depth + 1, via: [...place.via, invocation] });
  const own = { proven: [invocation], suspects: [invocation], sources: [invocation], output: [] };
  if (inner) {
    invocation.wraps = true;
    return gather([own, inner], [own, inner]);
  }
  applyBuiltin(invocation, place.shell);
  const sure = Object.hasOwn(FIXED_STATUS, program) ? FIXED_STATUS[program] : undefined;
  const output = outputOf(invocation);
  spend(place, output.length / 8);
  return { ...own, output, sure, premise: premiseOfRun(invocation) };
}

/** Follows what a wrapper, a shell or `eval` starts. Undefined when it starts nothing that can be seen. */
function runInner(invocation: Invocation, env: Variables, place: ShellPlace): NodeResult | undefined {
  const { program, args, words, file, cwd } = invocation;
  if (program === 'eval') return walkSource(args.join(' '), place);
  if (program === 'trap' && args.length > 1) return gather([runSource(args[0] ?? '', invocation, env, place)], []);
  if (SHELLS.test(program)) return runShell(invocation, env, place);
  const isSourced = program === 'source' || program === '.';
  const script = isSourced ? words[0] : file.includes('/') ? knownWord(file) : undefined;
  const source = script && scriptText(script, cwd, place);
  if (source !== undefined && isSourced) return walkSource(source, place);
  if (source !== undefined && /^(?!#!)|^#!.*sh\b/.test(source)) return runSource(source, invocation, env, place);
  const launches = launchesOf(invocation);
  if (launches.length === 0) return undefined;
  const outcomes = launches.map((launch) => runLaunch(launch, invocation, env, place));
  return gather(outcomes, program === 'find' ? [] : outcomes);
}

function runLaunch(launch: Launch, wrapper: Invocation, outer: Variables, place: ShellPlace): NodeResult {
  const env: Variables = Object.assign(Object.create(outer), launch.env);
  if (launch.isSource) return runSource(launch.words.map(({ value }) => value).join(' '), wrapper, env, place);
  const staysInShell = wrapper.program === 'command' || wrapper.program === 'builtin';
  const shell = staysInShell ? place.shell : newShell(launch.cwd, env);
  return run(launch.words, env, wrapper.text, { ...place, shell });
}

function runSource(source: string, { cwd }: Invocation, env: Variables, place: ShellPlace): NodeResult {
  return walkSource(source, { ...place, shell: newShell(cwd, env) });
}

function runShell(invocation: Invocation, env: Variables, place: ShellPlace): NodeResult | undefined {
  const { args, words, cwd, input } = invocation;
  let first = 0;
  while (/^[-+]/.test(args[first] ?? ''))
    first += /^(?:[-+][a-z]*o|--rcfile|--init-file)$/i.test(args[first] ?? '') ? 2 : 1;
  const options = args.slice(0, first);
  const has = (letter: string): boolean => options.some((option) => /^-\w+$/.test(option) && option.includes(letter));
  if (has('n') || options.includes('--help') || options.includes('--version')) return undefined;
  const operand = words[first];
  const isPiped = !has('c') && (!operand || has('s'));
  const source = isPiped || !operand ? sourceText(input) : has('c') ? operand.value : scriptText(operand, cwd, place);
  // `bash release.sh` is one more way to start `release.sh`.
  if (source === undefined && operand && !isPiped && !has('c') && operand.known) {
    const script = {
      words: [knownWord(operand.value.includes('/') ? operand.value : `./${operand.value}`), ...words.slice(first + 1)],
      cwd,
    };
    return runLaunch(script, invocation, env, place);
  }
  if (source === undefined) return undefined;
  const shell = newShell(cwd, env);
  setOptions(shell, options);
  shell.parameters = words.slice(first + (isPiped ? 0 : has('c') ? 2 : 1));
  return walkSource(source, { ...place, shell, input: isPiped ? undefined : input });
}

/** A script's text, when the line itself supplies it. */
function scriptText(word: Word, cwd: string | undefined, { trace, via }: ShellPlace): string | undefined {
  if (word.value.startsWith('<(')) return sourceText(word.text);
  // A script that starts itself is followed once.
  if (via.slice(0, -1).some(({ file, args }) => file === word.value || args.includes(word.value))) return undefined;
  return trace.written.get(pathOf(word, cwd) ?? '');
}
