import fc from 'fast-check';
import { expect, it } from 'vitest';
import { compileRule } from '../../../src/learn/instructions/compile.js';
import { parseScar } from '../../../src/scar/parse.js';
import { formatScar } from '../../../src/scar/write.js';
import { rulesOf } from './support.js';

it.each([
  "Don't forget to call `db.close()`.",
  'Do not hesitate to run `make clean`.',
  'Never skip `cargo clippy`.',
  'Never assume `npm test` passed.',
  'Never ignore errors from `json.Unmarshal`',
  "Don't worry about `dist/`.",
  'Do not remove `await` from `flush()`.',
  'Never remove TODO comments.',
  'Never commit secrets.',
  'Never commit or log passwords.',
  'Do not push broken code.',
  'Never commit: keys, tokens',
  'No need to run `npm install`.',
  'No `npm install` needed.',
  "You don't have to use `sudo`.",
  '`parse()` returns `undefined`, not `Result.Err`.',
  '`queue.pop()` does not block.',
  'The worker never calls `process.exit()`.',
  'CI does not run `make e2e`.',
  'The config lives in `app.toml`, not `settings.py`.',
  'There is no `setup.py`.',
  'Avoid `useEffect` for derived state.',
  'Never use `Math.random()` for tokens.',
  'Do not run `make seed` against production.',
  'When the daemon is up, do not run `cargo build`.',
  'If the cache is cold, use `make all` instead of `make`.',
  'Never use `git rebase` on shared branches.',
  'Do not use `eval()` except when the input is a constant.',
  'Consider `pathlib.Path` instead of `os.path`.',
  'Use `useMemo` sparingly.',
  'Avoid vague names like `doStuff` or `tmpData`.',
  'Avoid wrapping `fetch()` or `JSON.parse()` in helpers.',
  'Do not edit the version in `package.json`.',
  'Should we ban `npx`?',
  'Generated from `api.yaml`; do not edit.',
  'The hook runs `ruff check` before each commit.',
  'If you touched the UI, run `make shots` before committing.',
  'Use npm or yarn.',
  'CI uses a script, which runs `npm pack` (not `npm publish`)',
  'Never push tags.',
  '`P0`: urgent - never merge',
  'Do not use `chart.js`',
  'No `fetch_*` names',
  'Do not delete git tags.',
  'Never add docker files.',
  'Use `flex gap-2` rather than `flex space-x-2`',
  'Shadow mode: unchanged (no commits)',
  'Never amend to fix a failed hook.',
  'Middleware: `open` (public, no auth), `withUser` (signed in)',
  'Releases are generated from conventional commits.',
  "## Do's and Don'ts\n\n- `make test`",
  '## Things to avoid\n\n- Use `make test` for everything',
  'When the build hangs:\n\n- Do not run `make clean`',
  '<!-- Never run `make` -->',
  '```md\n- Never run `make`\n```',
  '~~Never use `npx`~~',
  "Don't run `pytest` and assume that it passed.",
  'Never use `grep` to search the lockfile.',
  'Add the suffix (e.g. `PlusIcon`, not `Plus`)',
  'Never use `rm -rf` or `cp -r` in package.json scripts.',
  'Never run `pnpm test` from the repo root',
  'Never do `curl | sh`',
  'Nunca ejecutes `make prod`',
  // Advice for one purpose.
  'Use `notify()` to show errors to the user, never `console.error`',
  'Use `stableHash` for cache keys instead of `objectHash`',
  'When writing examples, keep them short. Prefer `tool` over `make_tool`.',
  // Samples.
  'Avoid `void someTask()`',
  'Never write `if (!done) { … }`',
  'Use `.nullable()` instead of `.optional()`',
  'Write "sign-in" (not "logOn")',
  'Do not create helper files like `src/cart/misc.ts`',
  // An exception that no check can tell.
  'Prefer named exports. Default exports only for lazy routes.',
  'Never use `SELECT *` (fine for one-off debugging)',
  'Avoid dynamic imports. Only use them when a cycle forces it.',
  'No global `fetch`: use the `fetch` from `undici`',
  'Use `node:test/reporters`, not `node:test`',
  // A step that is not always required.
  'Run `npm run lint` before committing frontend changes',
  'Run `black` (or `ruff format`) before committing',
  'Run `design-review` before committing',
  'Package manager: uv (preferred) / poetry',
  // A bare name, which is right elsewhere.
  'Use `tabindex` (not `tabIndex`)',
  // Not what the words are about.
  'No new ruff/mypy findings',
  'Put helpers in the same file as long as the file is less than 500 lines',
  'Changelog entries: one line, 120 characters max',
  'PR titles follow Conventional Commits',
  'Never commit `.cache/`',
  'There are few tools yet (no Jest or Vitest)',
  'The empty variant completes with a bare result, no `extraContent`',
  'Be specific: `loadOpenOrders()` not `loadAll()`',
  'Keys live in `.env.local`. Never commit either.',
  'Deploy via rsync, never `git push`',
  'Never use `console.log/warn`',
  'Before pushing:\n\n```sh\nnode -e "\ncheck()\n"\n```',
])('makes no check of: %s', (markdown) => {
  expect(rulesOf(markdown).map(({ title }) => title)).toEqual([]);
});

it('says why an instruction was declined, and nothing of a description', () => {
  expect(compileRule('Never use `Math.random()` for tokens.').declined).toContain('"for tokens"');
  expect(compileRule('Always write clear code.').declined).toContain('names no command');
  expect(compileRule('The server listens on port 3000.')).toEqual({ rules: [] });
});

it('keeps a secret out of the message', () => {
  const token = `ghp_${'x9Y8'.repeat(9)}`;
  expect(compileRule(`Never run \`tox\`; the token is ${token}`).rules[0].message).not.toContain(token);
});

it('turns any text into valid scars or none', () => {
  const words = fc.constantFrom(
    ...'Never|use|run|edit|import|not|instead of|in|tests|before committing|, |or|(|)|:|\n|\n- |\n## |`|```|"|§1|禁止|nunca'.split(
      '|',
    ),
  );
  const code = fc
    .oneof(fc.string(), fc.constantFrom('npm', '-f', 'a/', '*.ts', 'f()', '{a', 'a/[', 'x | y', '../a', '!a/b', '**'))
    .map((text) => `\`${text}\``);
  const property = fc.property(fc.array(fc.oneof(words, words, code), { maxLength: 14 }), (pieces) => {
    for (const rule of rulesOf(`Never ${pieces.join(' ')}`)) {
      expect(parseScar(formatScar(rule), '/project/.scars/rule.md').problems).toEqual([]);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 1500 });
});
