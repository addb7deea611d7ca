import { CLAIMS, type Claim } from '../../scar/types.js';
import { isRehearsal } from '../../syntax/shell/match.js';
import { callOf, hasOption } from '../../syntax/shell/options.js';
import { onlyReads } from '../../syntax/shell/read-only.js';
import type { Invocation } from '../../syntax/shell/script.js';

/** Programs, and subcommands, tasks or scripts, whose name says what they check. */
const NAMES: Record<Claim, RegExp> = {
  tests:
    /(?:^|[^a-z])(?:tests?|specs?|e2e|cov|coverage|pytest|unittest|vitest|jest|mocha|ava|tap|uvu|jasmine|karma|playwright|cypress|rspec|phpunit|pest|bats|ctest|nextest|gotestsum|ginkgo|behave|cucumber|nose2|runtests?|prove|busted|kaocha|testthat|paratest|wdio|k6|newman)(?![a-z])|[a-z]Tests?$/,
  lint: /lint|(?:^|[^a-z])(?:biome|ruff|flake8|clippy|vet|staticcheck|rubocop|standard(?:rb)?|shellcheck|phpcs|detekt|checkstyle|credo|analyze|ultracite|xo)(?![a-z])/i,
  types:
    /(?:^|[^a-z])(?:type-?check|check[-:_]types|types|tsc|tsgo|mypy|(?:based)?pyright|pyre|pyrefly|ty|phpstan|psalm|srb|svelte-check|dialyzer)(?![a-z])/i,
  build:
    /(?:^|[^a-z])(?:build|compile|assemble|tsup|webpack|rollup|esbuild|ninja|xcodebuild|msbuild|javac|rustc|swiftc|kotlinc|scalac|ghc|gcc|g\+\+|clang|hugo|jekyll|parcel|tsdown|latexmk|(?:pdf|xe|lua)latex)(?![a-z])|^c(?:c|\+\+)$/,
};

/** They name a check without running it: `mkdir test`, `git add build`, `pip install pytest`. */
const HANDLES_NAMES =
  /^(?:apt(?:-get)?|awk|brew|chmod|code|cp|curl|find|gh|git|kill|killall|ln|mkdir|mv|open|pip|pkill|rm|rmdir|sed|tar|touch|unzip|wget|zip)$/;
const MANAGES =
  /^(?:add|install|uninstall|remove|update|upgrade|info|view|show|list|ls|why|pip|sync|init|get|mod|logs|pull|install-deps|show-report)$/;
const TAKES_TASKS = /^(?:make|gradle|mvn|turbo|nx|just|rake|task|xcodebuild|sbt|zig|R|kubectl|ssh)$/;
/** What they are given are files, even when called `tests`. */
const TAKES_FILES =
  /^(?:prettier|black|isort|autopep8|autoflake|yapf|gofmt|goimports|rustfmt|shfmt|clang-format|py_compile|compileall|vim?|nano|rimraf|cloc)$/;

/** The checks that a run is, by its name alone. */
export function checksOf(invocation: Invocation): Claim[] {
  if (isInert(invocation)) return [];
  const names = namesOf(invocation);
  const own = CLAIMS.filter((claim) => NAMES[claim].test(names[0] ?? ''));
  // What a known checker is given are files: `eslint test` runs no tests.
  if (own.length > 0 && names[0] !== 'xcodebuild') return names[0] === 'ruff' && names[1] === 'format' ? [] : own;
  const named = CLAIMS.filter((claim) => names.some((name) => NAMES[claim].test(name)));
  return hasOption(callOf(invocation), 'no-run') ? named.map((claim) => (claim === 'tests' ? 'build' : claim)) : named;
}

/** The program, then the words that say what it is to do. */
export function namesOf(invocation: Invocation): string[] {
  const call = callOf(invocation);
  const operands = call.operands.map(({ value }) => value).filter((value) => !/\n/.test(value));
  if (call.program === 'node' && hasOption(call, 'test')) return ['test'];
  if (TAKES_FILES.test(call.program)) return [call.program];
  if (/^(?:docker|podman)$/.test(call.program)) return [call.program, ...containerNames(invocation, operands)];
  if (TAKES_TASKS.test(call.program)) return [call.program, ...operands];
  const isIndirect =
    /^(?:run|run-script|task|exec|manage\.py|artisan|workspaces?)$/.test(operands[0] ?? '') || call.doubtful.size > 0;
  return [call.program, ...operands.slice(0, !isIndirect ? 1 : operands[0] === 'run' ? 2 : 3)];
}

/** What runs in a container. An image or a service that is only built or left running may be called anything. */
function containerNames(invocation: Invocation, operands: string[]): string[] {
  if (operands.includes('run') || operands.includes('exec')) return invocation.args.filter((arg) => !/^-|=/.test(arg));
  if (operands.includes('build')) return ['build'];
  return hasOption(callOf(invocation), 'd', 'detach') ? [] : operands;
}

/** It surely checks nothing. */
export function isInert(invocation: Invocation): boolean {
  const call = callOf(invocation);
  if (HANDLES_NAMES.test(call.program) || onlyReads(invocation) || isRehearsal(invocation)) return true;
  if (hasOption(call, 'version', 'collect-only', 'co', 'listTests', 'list')) return true;
  return MANAGES.test(call.operands[0]?.value ?? '') && !/^(?:mvn|make|gradle|go|cargo)$/.test(call.program);
}
