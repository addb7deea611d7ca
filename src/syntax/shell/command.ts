import type { Assignment, Command } from 'unbash';
import { applyBuiltin, assign } from './builtins.js';
import { tested, walkBody } from './compound.js';
import { expandFields, expandWord, joinWords } from './expand.js';
import { workTreeOf } from './git/targets.js';
import { runBeside, runInner } from './inner.js';
import { programName } from './locate.js';
import { folderOf } from './options.js';
import { outputOf } from './output.js';
import { premiseOfRun } from './premise.js';
import { withRedirects } from './redirects.js';
import { type Invocation, knownWord, unknownWord, type Variables, type Word } from './script.js';
import { CHARS_PER_STEP, type NodeResult, noOutcome, record, type ShellPlace } from './state.js';
import { statusOfRun } from './value-tests.js';
import { gather, spend } from './walk.js';

const FIXED_STATUS: Record<string, boolean> = { true: true, ':': true, false: false };

export function walkCommand(node: Command, outer: ShellPlace): NodeResult {
  const place = byAuthor(node, outer);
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

/** Of a script that the agent has only edited, the other lines are the project's. */
function byAuthor({ pos, end }: Command, place: ShellPlace): ShellPlace {
  const { file, source } = place;
  if (!file?.spans || source !== file.text || place.hidden === 'undecided') return place;
  spend(place, file.spans.length / CHARS_PER_STEP);
  return { ...place, hidden: file.spans.some(([from, to]) => from < end && to > pos) ? undefined : 'foreign' };
}

function textOf({ pos, end }: Command, { source, trace }: ShellPlace): string {
  const text = source.slice(pos, end).trim();
  return trace.asWritten.get(text) ?? text;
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

export function run(
  [name = knownWord(''), ...words]: Word[],
  env: Variables,
  text: string,
  place: ShellPlace,
): NodeResult {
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
  invocation.cwd = place.isAway ? undefined : folderOf(invocation);
  if (program === 'git' && !place.isAway) invocation.cwd = workTreeOf(invocation);
  if (!place.hidden) place.trace.invocations.push(invocation);
  record(place, { kind: 'run', invocation });
  const within = { ...place, depth: place.depth + 1, via: [...place.via, invocation] };
  const inner = runInner(invocation, env, within);
  const own = { proven: [invocation], suspects: [invocation], sources: [invocation], output: [] };
  if (inner) {
    invocation.wraps = true;
    return gather([own, inner], [own, inner]);
  }
  runBeside(invocation, env, within);
  applyBuiltin(invocation, place.shell);
  const sure = Object.hasOwn(FIXED_STATUS, program) ? FIXED_STATUS[program] : undefined;
  const output = outputOf(invocation);
  spend(place, output.length / 8);
  const premise = premiseOfRun(invocation);
  // A test may be a variable that holds `true` or `false`.
  const isTest = ['test', '[', ''].includes(invocation.program);
  const status = (): boolean | undefined => (invocation.program === '' ? undefined : statusOfRun(invocation));
  return { ...own, output, sure, premise, ...(isTest && tested(place, premise, status)) };
}
