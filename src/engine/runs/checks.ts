import { CLAIMS, type Claim } from '../../scar/types.js';
import { anyOf, lazyRegex } from '../../syntax/regex/word-list.js';
import { isRehearsal } from '../../syntax/shell/match.js';
import { callOf, hasOption, optionValues } from '../../syntax/shell/options.js';
import { tryParseShell } from '../../syntax/shell/parse.js';
import { onlyReads } from '../../syntax/shell/read-only.js';
import type { Invocation } from '../../syntax/shell/script.js';
import { BUILDERS, FORMATTERS, LINTERS, TEST_RUNNERS, TYPE_CHECKERS } from '../words/checkers.js';
import { HANDLE_NAMES, MANAGING, TAKE_FILES, TAKE_TASKS } from '../words/programs.js';
import { sourceRunElsewhere } from './elsewhere.js';

/** A whole word of a name such as `test:unit` or `check_types`. */
const part = (words: readonly string[]): string => `(?:^|[^a-z])${anyOf(words)}(?![a-z])`;

const NAMES: Record<Claim, () => RegExp> = {
  tests: lazyRegex(() => `${part(TEST_RUNNERS)}|[a-z]Tests?$`),
  lint: lazyRegex(() => `lint|${part(LINTERS)}`, 'i'),
  types: lazyRegex(() => part(TYPE_CHECKERS), 'i'),
  build: lazyRegex(() => `${part(BUILDERS)}|^c(?:c|\\+\\+)$`),
};

const formatterName = lazyRegex(() => part(FORMATTERS));

/** The checks that a run is, by its name alone. */
export function checksOf(invocation: Invocation): Claim[] {
  if (isInert(invocation)) return [];
  const inner = startedElsewhere(invocation);
  if (inner) return [...new Set(inner.flatMap(checksOf))];
  const names = namesOf(invocation);
  const own = CLAIMS.filter((claim) => NAMES[claim]().test(names[0] ?? ''));
  // What a known checker is given are files: `eslint test` runs no tests.
  if (own.length > 0 && names[0] !== 'xcodebuild') return names[0] === 'ruff' && names[1] === 'format' ? [] : own;
  // `gradle build -x test` leaves the tests out.
  const asked = names.filter(
    (name) =>
      !/^(?:-x|--exclude-task)$/.test(invocation.args[invocation.args.indexOf(name) - 1] ?? '') ||
      names[0] !== 'gradle',
  );
  const named = CLAIMS.filter((claim) => asked.some((name) => NAMES[claim]().test(name)));
  return hasOption(callOf(invocation), 'no-run') ? named.map((claim) => (claim === 'tests' ? 'build' : claim)) : named;
}

export function isFormatter(invocation: Invocation): boolean {
  if (isInert(invocation)) return false;
  return (
    startedElsewhere(invocation)?.some(isFormatter) ?? namesOf(invocation).some((name) => formatterName().test(name))
  );
}

function startedElsewhere(invocation: Invocation): Invocation[] | undefined {
  const source = sourceRunElsewhere(invocation);
  return source === undefined
    ? undefined
    : (tryParseShell(source, '/')?.invocations.filter(({ wraps }) => !wraps) ?? []);
}

/** The program, then the words that say what it is to do. */
export function namesOf(invocation: Invocation): string[] {
  const call = callOf(invocation);
  const operands = call.operands.map(({ value }) => value).filter((value) => !/\n/.test(value));
  if (/^(?:node|tsx|ts-node)$/.test(call.program) && hasOption(call, 'test')) return ['test'];
  if (TAKE_FILES.includes(call.program)) return [call.program];
  if (/^(?:docker|podman)$/.test(call.program)) return [call.program, ...containerNames(invocation, operands)];
  if (TAKE_TASKS.includes(call.program))
    return [call.program, ...operands, ...optionValues(call, 'target', 'targets').map(({ value }) => value)];
  // `yarn workspaces foreach -A run test`
  if (call.program === 'yarn' && operands.includes('foreach')) return [call.program, ...operands.slice(-1)];
  const isIndirect =
    /^(?:run|run-script|task|exec|manage\.py|artisan|workspaces?)$/.test(operands[0] ?? '') || call.doubtful.size > 0;
  return [call.program, ...operands.slice(0, !isIndirect ? 1 : operands[0] === 'run' ? 2 : 3)];
}

/**
 * With no command, as in `docker compose run tests`, the service's name says what runs. An image or a service that is
 * only built or left running may be called anything.
 */
function containerNames(invocation: Invocation, operands: string[]): string[] {
  if (operands.includes('build')) return ['build'];
  if (hasOption(callOf(invocation), 'd', 'detach')) return [];
  return operands.includes('run') ? invocation.args.slice(-1) : operands;
}

/** It surely checks nothing. */
export function isInert(invocation: Invocation): boolean {
  const call = callOf(invocation);
  if (HANDLE_NAMES.includes(call.program) || onlyReads(invocation) || isRehearsal(invocation)) return true;
  if (hasOption(call, 'version', 'collect-only', 'co', 'listTests', 'list')) return true;
  return MANAGING.includes(call.operands[0]?.value ?? '') && !/^(?:mvn|make|gradle|go|cargo)$/.test(call.program);
}
