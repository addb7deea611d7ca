import type { Case, CommandNode, CompoundList, For, If, Select, TestExpression } from 'unbash';
import { expandArithmetic, expandFields, expandWord } from './expand.js';
import { given, not, premiseOfTest } from './premise.js';
import { withRedirects } from './redirects.js';
import { type Premise, UNKNOWN, unknownWord } from './script.js';
import { afterTests, guarded, inSubshell, type NodeResult, noOutcome, type ShellPlace } from './state.js';
import { chosenItem, statusOfTest } from './value-tests.js';
import { gather, walkList, walkNode } from './walk.js';

/** A loop over more words is followed once, with its variable unknown. */
const MOST_ROUNDS = 24;
/** Nested loops multiply their rounds, so a deeper one is followed once, with its variable unknown. */
const MOST_UNROLLED_DEPTH = 3;

export function walkCompound(node: Exclude<CommandNode, { type: 'Command' }>, place: ShellPlace): NodeResult {
  switch (node.type) {
    case 'Redirected':
      return withRedirects(node.redirects, place, (inner) => walkNode(node.command, inner));
    case 'Subshell':
      return walkBody(node.body, inSubshell(place));
    case 'BraceGroup':
      return walkBody(node.body, place);
    case 'If':
      return walkIf(node, place);
    case 'For':
    case 'Select':
      return walkFor(node, place);
    case 'While':
      return walkMaybe(place, [node.clause, node.body]);
    case 'ArithmeticFor':
      return walkMaybe(place, [node.body]);
    case 'Case':
      return walkCase(node, place);
    case 'Function':
      place.shell.functions[node.name.value] = { body: node.body, source: place.source };
      return noOutcome();
    case 'Coproc':
      return gather([walkBody(node.body, { ...inSubshell(place), background: true })], []);
    case 'TestCommand':
      expandTest(node.expression, place);
      return {
        ...noOutcome(),
        ...tested(place, premiseOfTest(node.expression, place), () => statusOfTest(node.expression, place)),
      };
    case 'ArithmeticCommand':
      expandArithmetic(node.expression, place);
      place.trace.openTests++;
      return noOutcome();
  }
}

export function walkBody(body: CompoundList | CommandNode, place: ShellPlace): NodeResult {
  return body.type === 'CompoundList' ? walkList(body.commands, place) : walkNode(body, place);
}

/** Follows code that may or may not run. What it would change in the shell is unknown afterwards. */
export function walkBranch(place: ShellPlace, walk: (place: ShellPlace) => NodeResult): NodeResult {
  const inner = inSubshell(place);
  const outcome = walk(inner);
  const { shell } = place;
  if (inner.shell.leaving !== 'shell') {
    if (inner.shell.cwd !== shell.cwd) shell.cwd = undefined;
    for (const name of Object.keys(inner.shell.variables)) shell.variables[name] = unknownWord(`$${name}`);
    for (const name of Object.keys(inner.shell.exported)) shell.exported[name] = unknownWord(`$${name}`);
  }
  return { ...outcome, output: outcome.output.length > 0 ? UNKNOWN : [] };
}

function walkMaybe(place: ShellPlace, bodies: readonly CompoundList[]): NodeResult {
  const outcomes = bodies.map((body) => walkBranch(place, (inner) => walkBody(body, inner)));
  return { ...gather(outcomes, outcomes), proven: [] };
}

/** How a test ends. One that asks about no file is decided only in a script file, where arguments choose what is done. */
export function tested(
  place: ShellPlace,
  premise: Premise | undefined,
  status: () => boolean | undefined,
): Pick<NodeResult, 'premise' | 'sure'> {
  if (premise || !place.file) return { premise };
  const sure = status();
  if (sure === undefined) place.trace.openTests++;
  return { sure };
}

function walkCase({ word, items }: Case, place: ShellPlace): NodeResult {
  const value = expandWord(word, place);
  const chosen = place.file && chosenItem(value, items);
  if (chosen !== undefined) return chosen ? walkBody(chosen.body, place) : noOutcome();
  return walkMaybe(
    place.file ? { ...place, hidden: 'undecided' } : place,
    items.map(({ body }) => body),
  );
}

function walkIf(node: If, outer: ShellPlace): NodeResult {
  let place = outer;
  const clauses: NodeResult[] = [];
  const bodies: NodeResult[] = [];
  let isSettled = false;
  const { openTests } = outer.trace;
  // In a script file, a branch that is surely taken may set a variable or end the script.
  let isSure = outer.file !== undefined;
  for (const { clause, then } of [node, ...node.elif]) {
    const test = walkBody(clause, place);
    clauses.push(test);
    place = afterTests(place, openTests);
    isSure &&= test.sure !== undefined;
    const taken = given(guarded(place, test.proven), test.premise);
    if (test.sure !== false)
      bodies.push(isSure ? walkBody(then, taken) : walkBranch(taken, (inner) => walkBody(then, inner)));
    place = given(place, not(test.premise));
    isSettled = test.sure === true;
    if (isSettled) break;
  }
  if (node.else && !isSettled) bodies.push(isSure ? walkBody(node.else, place) : walkMaybe(place, [node.else]));
  return { ...gather([...clauses, ...bodies], bodies), proven: [] };
}

function walkFor({ name, wordlist, body }: For | Select, place: ShellPlace): NodeResult {
  const { shell } = place;
  const words = wordlist?.flatMap((word) => expandFields(word, place));
  const isUnrolled = words && words.length <= MOST_ROUNDS && place.depth <= MOST_UNROLLED_DEPTH;
  const rounds: NodeResult[] = [];
  for (const word of isUnrolled ? words : [unknownWord(`$${name.value}`)]) {
    shell.variables[name.value] = word;
    const isOnce = word.known && !word.glob;
    rounds.push(isOnce ? walkBody(body, place) : walkMaybe(place, [body]));
    if (shell.leaving === 'loop') shell.leaving = undefined;
  }
  return gather(rounds, shell.errexit ? rounds : rounds.slice(-1));
}

function expandTest(root: TestExpression, place: ShellPlace): void {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === 'TestUnary') expandWord(node.operand, place);
    else if (node.type === 'TestBinary') for (const word of [node.left, node.right]) expandWord(word, place);
    else if (node.type === 'TestLogical') for (const operand of node.operands) pending.push(operand);
    else pending.push(node.type === 'TestNot' ? node.operand : node.expression);
  }
}
