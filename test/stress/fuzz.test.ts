// Real inputs, cut and spliced, into each parser. SCARS_TEST_THOROUGH runs 300 times as many.

import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findClaims } from '../../src/engine/claims/detect.js';
import { eventsOf } from '../../src/engine/events-of.js';
import { summariesOf } from '../../src/engine/runs/summaries.js';
import { justRecipe, makeRecipe, miseTask, packageScript } from '../../src/engine/runs/task-files.js';
import { readRule } from '../../src/import/hookify/rule.js';
import { ScarsError } from '../../src/index.js';
import { compileRule } from '../../src/learn/instructions/compile.js';
import { statementsIn } from '../../src/learn/instructions/files/statements.js';
import { readBody } from '../../src/learn/pull-requests/body.js';
import { parseGapLog } from '../../src/notice/gaps/log.js';
import { createSignals } from '../../src/notice/retro/signals/index.js';
import { parseAttributes, parseConfig } from '../../src/project/config-schema.js';
import { compileMisses } from '../../src/scar/misses.js';
import { parseScar } from '../../src/scar/parse.js';
import { compileGlobs } from '../../src/syntax/compile-globs.js';
import { parseDate } from '../../src/syntax/dates.js';
import { parseDiff } from '../../src/syntax/diff.js';
import { decodeText } from '../../src/syntax/encoding.js';
import { matchesGlobs } from '../../src/syntax/globs.js';
import { notebookCode } from '../../src/syntax/notebook.js';
import { compilePattern } from '../../src/syntax/regex/compile.js';
import { maskSecrets } from '../../src/syntax/secrets.js';
import { runSed } from '../../src/syntax/shell/sed.js';
import { compileQuery, makeRunnable } from '../../src/syntax/tree/compile.js';

const RUNS = process.env.SCARS_TEST_THOROUGH ? 30_000 : 100;
const STORED = path.resolve(import.meta.dirname, '../fixtures/stored/0.1/project');
const stored = (name) => fs.readFileSync(path.join(STORED, name), 'utf8');
const FILES = { read: () => 'one\ntwo\n', list: () => undefined };
const PROSE = [
  "Never run `git push --force` on main, and don't edit `dist/`. Use `pnpm`, not `npm`.",
  '## Tests\n- Run `make test` before committing.\n\n| Do | Avoid |\n|---|---|\n| `a()` | `b()` |\n```sh\nrm -rf x # bad\n```',
  "That's wrong again: all 12 tests pass, but the build is red.\n> quoted\n```suggestion\nx = 1\n```\n<!-- a -->",
];
const signals = createSignals();

/** Each parser, with inputs that it accepts. */
const PARSERS = {
  scar: [
    (text) => parseScar(text, '/p/.scars/a.md'),
    ['bulk-update', 'leftovers', 'lockfile', 'shell/push', 'words'].map((id) => stored(`.scars/${id}.md`)),
  ],
  config: [(text) => parseConfig(text, 'config.yml'), [stored('.scars/config.yml')]],
  attributes: [parseAttributes, ['dist/** linguist-generated=true\n"a b" -linguist-vendored\n']],
  'gap log': [(text) => parseGapLog(text, 'gaps.md'), [stored('.scars/gaps.md')]],
  misses: [(text) => compileMisses(text, 'review_scars.jsonl'), [stored('review_scars.jsonl')]],
  hookify: [readRule, ['---\nname: a\nevent: file\nconditions:\n  - field: new_text\n    pattern: a+\n---\nNo.\n']],
  diff: [
    parseDiff,
    ['diff --git a/a b/b\nrename from a\nrename to b\n--- a/a\n+++ b/b\n@@ -1,2 +1,2 @@\n x\n-y\n+z\n'],
  ],
  patch: [
    (text) => eventsOf({ kind: 'patch', text }, '/p', FILES),
    ['*** Begin Patch\n*** Update File: a\n*** Move to: b\n@@ one\n-two\n+2\n*** Add File: c\n+x\n*** End Patch'],
  ],
  shell: [
    (command) => eventsOf({ kind: 'command', command }, '/p', FILES),
    [
      'cd a && for f in *.ts {1..3}; do sed -i "s/a/$f/g;2d" "${f%.ts}" || tee -a b <<EOF\n$(cat c)\nEOF\ndone',
      'f() { [ -f a ] || echo $((1+2)) > a; }; if [[ ! -d x ]]; then sudo -u b env A=1 bash -c "f | xargs rm"; fi &',
      'case $1 in a|b) find . -name "*.o" -exec mv {} d \\;;; esac; git commit -m "$(printf "%s\\n" a)" 2>&1',
    ],
  ],
  sed: [(text) => runSed(text, 'basic', 'one\ntwo\n'), ['1,/t/s|\\(o\\)[[:alpha:]]\\{1,2\\}|\\1&|g;$a\\end', '2c x']],
  regex: [compilePattern, ['(?i)^(?P<a>foo|ba[r-z]+)\\b.{0,9}?(?<!x)\\Z', '(?x) a \\s* (b) # c\n\\1']],
  globs: [(text) => matchesGlobs(compileGlobs(text.split(' ')), 'a/b.ts'), ['src/**/*.{ts,[jt]sx} !/a/@(b|c)/ \\*']],
  'code pattern': [
    (text) => makeRunnable(compileQuery(text), ['typescript', 'python', 'go']),
    ['$A.b($$$, "c")', 'f($X, k=$$$Y)'],
  ],
  notebook: [notebookCode, ['{"cells":[{"cell_type":"code","id":"a","source":["%time\\n","x = \\"1\\""]}]}']],
  date: [parseDate, ['2026-03-12T10:00:00Z', '12 March 2026', '13/03/2026']],
  'task files': [
    (text) => [packageScript, makeRecipe, justRecipe, miseTask].map((read) => read(text, 'test')),
    ['{"scripts":{"test":"vitest"}}', 'A = b\ntest: lint\n\t@$(A) \\\n c\n', '[tasks.test]\nrun = ["a", """b"""]\n'],
  ],
  'test output': [summariesOf, ['=== 1 failed, 2 passed in 0.1s ===\nTests: 3 passed\nok  \tpkg\t0.1s']],
  instructions: [(text) => statementsIn(text).map((statement) => compileRule(statement.text)), PROSE],
  'prompts, replies and comments': [
    (text) => [signals.readTurn({ text }), findClaims(text), readBody(text), maskSecrets(text)],
    PROSE,
  ],
};

const noise = fc.oneof(
  fc.constantFrom(...'\n\n\t "\'`\\$()[]{}<>|&;:#*-!?,=@0\0\r\uFEFF\uD800', '__proto__', 'constructor', '9'.repeat(30)),
  fc.uint8Array({ maxLength: 8 }).map((bytes) => decodeText(Buffer.from(bytes)) ?? ''),
);
const splice = fc.record({
  at: fc.nat(),
  cut: fc.nat(12),
  from: fc.nat(),
  copied: fc.nat(40),
  noise,
  times: fc.nat(3),
});

function mutate(seed, splices) {
  return splices.reduce((text, { at, cut, from, copied, noise, times }) => {
    const [start, source] = [at, from].map((offset) => offset % (text.length + 1));
    const piece = copied % 2 ? noise : text.slice(source, source + copied);
    return text.slice(0, start) + piece.repeat(times) + text.slice(start + cut);
  }, seed);
}

/** The test runner cannot interrupt a loop, and would hang with it. */
const context = vm.createContext();
const withWatchdog = (task) => vm.runInContext('task()', Object.assign(context, { task }), { timeout: 20_000 });

test.each(Object.entries(PARSERS))('%s: an answer or a named error', { timeout: 3_600_000 }, (_, [parse, seeds]) => {
  for (const seed of seeds) expect(parse(seed)).toBeDefined();
  const inputs = fc.tuple(fc.constantFrom(...seeds), fc.array(splice, { minLength: 1, maxLength: 6 }));
  fc.assert(
    fc.property(
      inputs.map(([seed, splices]) => mutate(seed, splices)),
      (text) => {
        try {
          withWatchdog(() => parse(text));
        } catch (error) {
          if (!(error instanceof ScarsError)) throw error;
        }
      },
    ),
    { seed: 9, numRuns: RUNS, endOnFailure: true },
  );
});
