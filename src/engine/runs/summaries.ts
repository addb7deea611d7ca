import type { Claim } from '../../scar/types.js';
import { stripEscapes } from '../../syntax/text.js';

/** For each kind of check, whether a runner's own summary line says that it passed. */
export type Summaries = Partial<Record<Claim, boolean>>;

/** A runner's summary is a short line near the end of its output. */
const OUTPUT_CHARS = 16_000;
const LINE_CHARS = 240;
/** Workspace runners put the package and its task before each line, mise the task, and Compose the service. */
const LINE_PREFIX =
  /^(?:[@\w./-]+[: ](?:test|lint|build|typecheck|check)[\w:-]*:|\[(?:test|lint)[\w:-]*\]|[\w.-]+[-_]\d+ +\|) /;

/** Whole lines only: a log line that merely says "failed" is no summary. A failure outweighs a pass. */
// It is a function so that only a hook call which reads an output makes these regexes.
const summaryLines = (): [Claim, passed: boolean, RegExp][] => [
  // Jest, Vitest, PHPUnit's Pest, Maven, Mocha, Bun, Playwright, node:test
  ['tests', false, /^(?:Tests?|Test Files|Test Suites):? .*\b[1-9]\d* failed\b/],
  ['tests', true, /^(?:Tests?|Test Files|Test Suites):? .*\b[1-9]\d* passed\b/],
  ['tests', false, /^[1-9]\d* (?:failing|fail|failed)$|^[#ℹ] fail [1-9]/],
  ['tests', true, /^[1-9]\d* (?:passing|passed) \(|^0 fail$|^[#ℹ] fail 0$/],
  // pytest, unittest
  [
    'tests',
    false,
    /^(?:=+ )?(?:\d+ \w+, )*[1-9]\d* (?:failed|errors?)(?:, \d+ \w+)*(?: in [\d.]+ ?s.*)?(?: =+)?$(?<!^\d+ errors?|warnings?)/,
  ],
  ['tests', true, /^(?:=+ )?[1-9]\d* passed(?:, \d+ (?!failed|error)\w+)*(?: in [\d.]+ ?s.*)?(?: =+)?$/],
  ['tests', false, /^FAILED \((?:failures|errors)=|^FAILED \S+::/],
  ['tests', true, /^Ran [1-9]\d* tests? in \S+ OK\b/],
  // Go, Cargo, Deno
  [
    'tests',
    false,
    /^FAIL(?:$|\s+\S+\s+(?:[\d.]+s|\[\w+ failed\])$)|^--- FAIL: |^test result: FAILED|^FAILED \| \d+ passed/,
  ],
  ['tests', true, /^ok\s+\S+\s+(?:[\d.]+s|\(cached\))|^PASS$|^test result: ok\.|^ok \| \d+ passed/],
  ['tests', false, /^Summary \[.*\b[1-9]\d* failed/],
  ['tests', true, /^Summary \[.*\b[1-9]\d* passed/],
  // RSpec, Minitest, ExUnit, JUnit, PHPUnit, .NET, XCTest, CTest, Dart
  ['tests', false, /^(?:Executed )?\d+ (?:examples?|specs?|runs|tests?|doctests?),.* [1-9]\d* (?:failures?|errors?)\b/],
  ['tests', true, /^(?:Executed )?[1-9]\d* (?:examples?|specs?|runs|tests?|doctests?),.* 0 failures/],
  [
    'tests',
    false,
    /^(?:\[\w+\] )?Tests run: \d+,.* (?:Failures|Errors): [1-9]|^\d+ tests completed, \d+ failed|^FAILURES!$/,
  ],
  ['tests', true, /^(?:\[\w+\] )?Tests run: [1-9]\d*, Failures: 0, Errors: 0|^OK \(\d+ tests?,|^OK, but /],
  [
    'tests',
    false,
    /^Failed! +- Failed:|^\*\* TEST FAILED|tests passed, [1-9]\d* tests failed out of|: Some tests failed\.$/,
  ],
  ['tests', true, /^Passed! +- Failed:|^\*\* TEST SUCCEEDED|^100% tests passed|: All tests passed!$/],
  // .NET's newer runners, Swift Testing, GoogleTest, Catch2, ScalaTest, Bazel, clojure.test
  [
    'tests',
    false,
    /^Test Run Failed|^Test run summary: Failed|^Test summary: .*failed: [1-9]|^\W+Test run with .* failed after/,
  ],
  [
    'tests',
    true,
    /^Test Run Successful|^Test run summary: Passed|^Test summary: total: [1-9]\d*, failed: 0|^\W+Test run with [1-9].* passed after/,
  ],
  ['tests', false, /^\[ +FAILED +\] \d+ tests?|^test cases: .*[1-9]\d* failed|\*\*\* \d+ TESTS? FAILED/],
  ['tests', false, /^Executed \d+ out of .* fails?\b|^\d+ failures, \d+ errors\.$(?<!^0 failures, 0 errors\.)/],
  [
    'tests',
    true,
    /^\[ +PASSED +\] [1-9]|^(?:\[info\] )?All tests passed\b|^Executed \d+ out of .* pass(?:es)?\.$|^0 failures, 0 errors\.$/,
  ],
  // xcodebuild, and a project's own script
  ['tests', false, /^Test Suite '(?:All|Selected) tests' failed/],
  ['tests', true, /^Test Suite '(?:All|Selected) tests' passed|^(?:\[\w+\])?\W*all (?:\d+ )?tests passed\W*$/i],
  // AVA, Cypress, Karma, Cucumber, gotestsum, Ginkgo, prove, testthat
  ['tests', false, /^[1-9]\d* tests? failed$|^\W*\d+ of \d+ failed \(|^TOTAL: \d+ FAILED|^\d+ scenarios? \(.*failed/],
  ['tests', false, /^DONE \d+ tests?,.* (?:failure|error)|^FAIL! -- |^Result: FAIL|^\[ FAIL [1-9]/],
  ['tests', true, /^[1-9]\d* tests? passed$|^\W*All specs passed!|^TOTAL: \d+ SUCCESS|^\d+ scenarios? \(\d+ passed\)/],
  ['tests', true, /^DONE [1-9]\d* tests?(?:, \d+ skipped)? in |^SUCCESS! -- |^Result: PASS|^\[ FAIL 0 /],
  // ESLint, Ruff, Biome, RuboCop, golangci-lint, Oxlint
  [
    'lint',
    false,
    /^✖ \d+ problems? \([1-9]|^Found [1-9]\d* errors?\.$|inspected, [1-9]\d* offenses? detected$|^[1-9]\d* issues:$/,
  ],
  [
    'lint',
    true,
    /^All checks passed!$|^✖ \d+ problems? \(0 errors|no offenses detected$|^0 issues\.$|No ESLint warnings or errors/,
  ],
  [
    'lint',
    true,
    /^Checked \d+ files? in \S+ (?:No fixes applied|Fixed \d+ files?)\.$|^Found \d+ warnings? and 0 errors|^All matched files use Prettier/,
  ],
  // tsc, mypy, Pyright
  [
    'types',
    false,
    /(?:\): |:\d+ - )error TS\d+:|^Found [1-9]\d* errors? in |^[1-9]\d* errors?, \d+ warnings?, \d+ (?:inform|notes)/,
  ],
  ['types', true, /^Success: no issues found|^Found 0 errors\b|^0 errors, \d+ warnings?, \d+ (?:inform|notes)/],
  [
    'build',
    false,
    /^(?:\[\w+\] |\*\* )?BUILD FAIL(?:ED|URE)|^Build FAILED|^Failed to compile|^error: could not compile|^error during build/,
  ],
  [
    'build',
    true,
    /^(?:\[\w+\] |\*\* )?BUILD SUCCE|^Build (?:succeeded|complete)|^✓ (?:built in|Compiled successfully)|^Finished .* target\(s\) in/,
  ],
];

export function summariesOf(output: string): Summaries | undefined {
  const text = stripEscapes(output.slice(-OUTPUT_CHARS)).replace(/^(Ran \d+ tests? in \S+)(?:\r?\n)+OK/gm, '$1 OK');
  let lines: ReturnType<typeof summaryLines> | undefined;
  let summaries: Summaries | undefined;
  for (const written of text.split('\n')) {
    if (
      written.length > LINE_CHARS ||
      !/pass|fail|error|ok\b|succe|issue|offense|problem|check|match|buil|compile|finished|^DONE /i.test(written)
    )
      continue;
    const line = written.replace(LINE_PREFIX, '').trim();
    lines ??= summaryLines();
    for (const [claim, passed, pattern] of lines) {
      if (summaries?.[claim] !== false && pattern.test(line)) summaries = { ...summaries, [claim]: passed };
    }
  }
  return summaries;
}
