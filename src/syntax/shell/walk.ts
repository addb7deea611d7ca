// Follows a command line as a shell would, without running anything.

import { type AndOr, type ParsedScript, type Pipeline, parse, type Statement } from 'unbash';
import { ScarsError } from '../../errors.js';
import { LIMITS } from '../../limits.js';
import { walkCommand } from './command.js';
import { walkBranch, walkCompound } from './compound.js';
import { both, either, given, not } from './premise.js';
import type { Invocation, Piece, Premise } from './script.js';
import {
  afterTests,
  CHARS_PER_STEP,
  guarded,
  inSubshell,
  type NodeResult,
  noOutcome,
  type ShellPlace,
} from './state.js';

/** `piped_to` looks this far down a pipeline. */
const MOST_STAGES = 16;

export function walkSource(source: string, place: ShellPlace): NodeResult {
  spend(place, source.length / CHARS_PER_STEP);
  return walkScript(parse(source), { ...place, source });
}

export function walkScript(script: ParsedScript, outer: ShellPlace): NodeResult {
  const place = { ...outer, source: script.source ?? outer.source };
  if (script.errors?.some(({ message }) => /nesting|depth/.test(message))) throw nestingError();
  if (script.errors?.length) place.trace.broken = true;
  return walkList(runnable(script, place.source), place);
}

/** A shell runs whole lines until it meets one that it cannot parse. */
function runnable({ commands, errors }: ParsedScript, source: string): readonly Statement[] {
  if (!errors?.length) return commands;
  const errorAt = errors.reduce((first, { pos }) => Math.min(first, pos), source.length);
  const last = commands.findLastIndex(({ end }, index) => {
    const gap = source.slice(end, Math.min(commands[index + 1]?.pos ?? errorAt, errorAt));
    return gap.includes('\n') && !/^\s*(?:&&|\|)/.test(gap);
  });
  return commands.slice(0, last + 1);
}

export function nestingError(): ScarsError {
  return new ScarsError(
    `The command nests more than the limit of ${LIMITS.commandNesting} levels, so it was not checked.`,
    'Split it into simpler commands.',
  );
}

export function spend({ trace, depth }: ShellPlace, work: number): void {
  if (depth > LIMITS.commandNesting) throw nestingError();
  trace.workLeft -= work;
  if (trace.workLeft < 0) {
    throw new ScarsError(
      `The command unfolds past the limit of ${LIMITS.commandSteps} steps, so it was not checked.`,
      'Split it into simpler commands.',
    );
  }
}

export function walkList(statements: readonly Statement[], outer: ShellPlace): NodeResult {
  let place = { ...outer, depth: outer.depth + 1 };
  const { shell } = place;
  const all: NodeResult[] = [];
  const binding: NodeResult[] = [];
  for (const statement of statements) {
    if (shell.leaving) break;
    const outcome = walkStatement(statement, place);
    all.push(outcome);
    const { command } = statement;
    // `set -e` lets an `&&` list fail quietly.
    const endsOnFailure = (shell.errexit && command.type !== 'AndOr') || exitsOnFailure(statement);
    if (endsOnFailure) place = guarded(place, outcome.proven);
    if (endsOnFailure || shell.leaving || statement === statements.at(-1)) binding.push(outcome);
  }
  return { ...gather(all, binding), sure: all.at(-1)?.sure, premise: all.at(-1)?.premise };
}

/** The output of `all`, and the status of those that decide it. */
export function gather(all: readonly NodeResult[], binding: readonly NodeResult[]): NodeResult {
  return {
    proven: binding.flatMap(({ proven }) => proven),
    suspects: binding.flatMap(({ suspects }) => suspects),
    sources: all.flatMap(({ sources }) => sources),
    output: all.flatMap(({ output }): readonly Piece[] => output),
  };
}

function exitsOnFailure({ command, background }: Statement): boolean {
  if (background || command.type !== 'AndOr' || command.operators.at(-1) !== '||') return false;
  return isFailingExit(command.commands.at(-1));
}

function isFailingExit(node: Statement['command'] | undefined): boolean {
  if (node?.type === 'BraceGroup') return isFailingExit(node.body.commands.at(-1)?.command);
  return node?.type === 'Command' && node.name?.value === 'exit' && node.args[0]?.text !== '0';
}

function walkStatement({ command, background }: Statement, place: ShellPlace): NodeResult {
  if (!background) return walkNode(command, place);
  return gather([walkNode(command, { ...inSubshell(place), background: true })], []);
}

export function walkNode(node: Statement['command'], place: ShellPlace): NodeResult {
  spend(place, 1);
  if (node.type === 'Command') return walkCommand(node, place);
  if (node.type === 'AndOr') return walkAndOr(node, place);
  return node.type === 'Pipeline' ? walkPipeline(node, place) : walkCompound(node, place);
}

function walkAndOr({ commands, operators }: AndOr, outer: ShellPlace): NodeResult {
  const all: NodeResult[] = [];
  let binding: NodeResult[] = [];
  let place = outer;
  let sure: boolean | undefined = true;
  let premise: Premise | undefined;
  const { openTests } = outer.trace;
  for (const [index, node] of commands.entries()) {
    const isAnd = operators[index - 1] !== '||';
    if (outer.shell.leaving || sure === !isAnd) continue;
    const isCertain: boolean = sure !== undefined;
    const mayBeSkipped: boolean = !isCertain && (!isAnd || leaves(node));
    const run = (at: ShellPlace): NodeResult =>
      walkNode(node, given(afterTests(at, openTests), isAnd ? premise : not(premise)));
    const outcome: NodeResult = mayBeSkipped ? walkBranch(isAnd ? place : outer, run) : run(isAnd ? place : outer);
    premise = all.length === 0 ? outcome.premise : (isAnd ? both : either)(premise, outcome.premise);
    all.push(outcome);
    if (isAnd) {
      binding.push(outcome);
      place = guarded(place, outcome.proven);
    } else if (outcome.sure !== false && !isFailingExit(node)) {
      binding = [{ ...outcome, proven: [] }];
      place = outer;
    }
    sure = isCertain || outcome.sure === !isAnd ? outcome.sure : undefined;
  }
  return { ...gather(all, binding), sure, premise };
}

/** Whether a node ends its script, function or loop. After `&&`, the rest still runs when the chain has failed. */
function leaves(node: Statement['command'] | undefined): boolean {
  if (node?.type === 'BraceGroup') return leaves(node.body.commands.at(-1)?.command);
  return node?.type === 'Command' && ['exit', 'return', 'break', 'continue', 'exec'].includes(node.name?.value ?? '');
}

function walkPipeline({ commands, prefixes }: Pipeline, place: ShellPlace): NodeResult {
  const { invocations } = place.trace;
  const { pipefail } = place.shell;
  const stages: NodeResult[] = [];
  for (const node of commands) {
    const start = invocations.length;
    const input = stages.at(-1)?.output ?? place.input;
    const outcome = walkNode(node, commands.length > 1 ? { ...inSubshell(place), input } : place);
    const programs = invocations.slice(start, start + MOST_STAGES).map(({ program }) => program);
    for (const source of stages.slice(-MOST_STAGES).flatMap(({ sources }): Invocation[] => sources)) {
      source.pipedTo.push(...programs);
      source.masked ||= !pipefail;
    }
    stages.push(outcome);
  }
  const last = stages.at(-1) ?? noOutcome();
  const isNegated = prefixes.filter(({ type }) => type === 'Negation').length % 2 === 1;
  const binding = isNegated ? [] : pipefail ? stages : [last];
  const premise = stages.length > 1 ? undefined : isNegated ? not(last.premise) : last.premise;
  return { ...gather(stages, binding), output: last.output, premise };
}
