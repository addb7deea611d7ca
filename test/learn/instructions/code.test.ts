import { describe, it } from 'vitest';
import { expectInstruction } from './support.js';

describe('code', () => {
  it.each([
    [
      'Never use `console.log`; use the logger.',
      'a.ts :: console.log(1);',
      ['a.ts :: // console.log is banned', 'README.md :: console.log(1)'],
    ],
    ['No console.log statements in production code', 'src/a.js :: console.log(1);', 'src/a.test.js :: console.log(1);'],
    [
      'Do not call `os.Exit` outside `cmd/`.',
      'pkg/a.go :: func f() { os.Exit(1) }',
      'cmd/a.go :: func f() { os.Exit(1) }',
    ],
    [
      'Use `datetime.now(UTC)` instead of `datetime.utcnow()`',
      'a.py :: t = datetime.utcnow()',
      'a.py :: t = datetime.now(UTC)',
    ],
    [
      'Avoid `.unwrap()` in library code',
      'src/a.rs :: fn f() { g().unwrap(); }',
      ['src/a.rs :: fn f() { g().unwrap_or(1); }', 'tests/a.rs :: fn f() { g().unwrap(); }'],
    ],
    [
      'Use `tracing::info!`, not `println!`',
      'a.rs :: fn f() { println!("a"); }',
      'a.rs :: fn f() { tracing::info!("a"); }',
    ],
    ['Never use `System.out.println`.', 'A.java :: System.out.println(1);', 'A.java :: log.info(1);'],
    ['Do not use `GlobalScope`', 'A.kt :: GlobalScope.launch {}', 'A.kt :: viewModelScope.launch {}'],
    [
      'Never call `fetch` directly. Go through `api.get()`.',
      'a.ts :: await fetch(url);',
      ['a.ts :: refetch(); cache.fetch(1);'],
    ],
    [
      'Use `<Image>` rather than `<img>`',
      'a.tsx :: const a = <img src="a" />;',
      'a.tsx :: const a = <Image src="a" />;',
    ],
    ['Do not add `# type: ignore` or `# noqa` comments.', 'a.py :: x = 1  # noqa: E501', 'a.py :: ignore = 1'],
    ['Never use `@ts-ignore`; `@ts-expect-error` is fine', 'a.ts :: // @ts-ignore', 'a.ts :: // @ts-expect-error'],
    ['Use the logger, not `puts`', 'a.rb :: puts total', 'a.rb :: outputs = 1'],
    ['No `!important`', 'a.css :: a { top: 0 !important; }', 'a.css :: a { top: 0; }'],
    ['PREFER `#[expect()]` over `#[allow()]`', 'a.rs :: #[allow(dead_code)]', 'a.rs :: #[expect(dead_code)]'],
    ['Use `X | None`, not `Optional[X]`', 'a.py :: a: Optional[int]', 'a.py :: a: int | None'],
    [
      'Use `set[T]` instead of `Set[T]`, and `tuple[T]` instead of `Tuple[T]`',
      'a.py :: a: Tuple[int]',
      'a.py :: a: tuple[int]',
    ],
    ['Prefer `slice()` over `String.substr()`', 'a.ts :: name.substr(1);', 'a.ts :: name.slice(1);'],
    ['Do not silence errors with `@ts-ignore`', 'a.ts :: // @ts-ignore', 'a.ts :: ignore();'],
    ['Never use `shell=True`', 'a.py :: run(c, shell = True)', 'a.py :: run(c, shell=False)'],
    ['Never use `dangerouslySetInnerHTML`', 'a.jsx :: <p dangerouslySetInnerHTML={a} />', 'a.jsx :: <p>{a}</p>'],
    [
      'Never read `os.environ` directly; use `Settings` from `app/config.py`.',
      'app/a.py :: os.environ["A"]',
      'app/config.py :: os.environ["A"]',
    ],
    ['No `print()`. It is fine in `scripts/`.', 'app/a.py :: print(1)', 'scripts/a.py :: print(1)'],
    ['Tests must not call `Date.now()`', 'a.test.ts :: Date.now();', 'a.ts :: Date.now();'],
    ['## Testing\n\n- Never use `setTimeout`', 'test/a.ts :: setTimeout(f);', 'src/a.ts :: setTimeout(f);'],
    ['## Python\n\n- No `eval()`', 'a.py :: eval(x)', 'a.js :: eval(x);'],
    ['## Anti-patterns\n\n- Using `print()` instead of `logger.info()`', 'a.py :: print(1)', 'a.py :: logger.info(1)'],
  ])('names: %s', expectInstruction);

  it.each([
    [
      'Use httpx, not requests',
      ['a.py :: import requests', 'a.py :: from requests.auth import A'],
      'a.py :: requests = []',
    ],
    [
      'Do not import from `lodash`',
      "a.ts :: import get from 'lodash/get';",
      "a.ts :: import { get } from 'lodash-es';",
    ],
    [
      'Use `next/navigation` instead of `next/router`',
      "a.tsx :: import { a } from 'next/router';",
      "a.tsx :: import { a } from 'next/navigation';",
    ],
    ['Never use `github.com/pkg/errors`', 'a.go :: import (\n\t"github.com/pkg/errors"\n)', 'a.go :: import "errors"'],
    [
      '`src/core/` must not import from `src/ui/`',
      "src/core/a.ts :: import { a } from '../ui/a';",
      "src/app/a.ts :: import { a } from '../ui/a';",
    ],
  ])('imports: %s', expectInstruction);

  it.each([
    ['Avoid the `any` type - prefer `unknown`', 'a.ts :: const a = b as any;', "a.ts :: const a = 'any';"],
    ['No any types unless absolutely necessary', 'a.ts :: let a: any[];', 'a.ts :: let a: Many;'],
    ['Never use bare `except:`', 'a.py :: try: f()\nexcept: pass', 'a.py :: try: f()\nexcept OSError: pass'],
    ['Use `const` or `let`, never `var`', 'a.js :: var a = 1;', 'a.js :: let variant = 1;'],
    ['Avoid enums; use maps.', 'a.ts :: enum A { B }', 'a.ts :: const a = z.enum([]);'],
    ['Use ES modules (import/export), not CommonJS', "a.js :: const a = require('a');", "a.js :: import a from 'a';"],
    ['No inline styles', 'a.tsx :: const a = <p style={{ top: 0 }} />;', 'a.tsx :: const a = <p className="a" />;'],
    ['Never hardcode colors', "a.tsx :: const a = '#ff00aa';", "a.tsx :: const a = '#section';"],
    ["Don't leave TODO comments", 'a.py :: # TODO: later', 'a.py :: todo = []'],
    ['Max line length: 88', `a.py :: ${'x'.repeat(89)}`, [`a.py :: ${'x'.repeat(88)}`, `a.md :: ${'x'.repeat(200)}`]],
    ['Keep files under 100 lines', `a.ts :: ${'a;\n'.repeat(101)}`, 'a.ts :: a;'],
  ])('idioms: %s', expectInstruction);
});

describe('paths', () => {
  it.each([
    ['Do not edit files in `dist/`', 'dist/a.js :: a', 'src/dist.js :: a'],
    ['Never modify `pnpm-lock.yaml` or `*.pb.go` by hand', 'api/a.pb.go :: a', 'api/a.go :: a'],
    [
      '`routeTree.gen.ts` is generated from `routes/`. Do not edit it.',
      'src/routeTree.gen.ts :: a',
      'routes/a.ts :: a',
    ],
    ['`legacy/` is read-only.', 'legacy/a.py :: a', 'new/a.py :: a'],
    ['Files in `gen/` must not be edited manually', 'gen/a.ts :: a', 'src/a.ts :: a'],
    [
      '| Folder | Holds |\n|---|---|\n| `out/` | Build output, do not edit |\n| `src/` | Sources |',
      'out/a.js :: a',
      'src/a.js :: a',
    ],
    ['## Protected files\n\n- `LICENSE`\n- `.github/workflows/`', '.github/workflows/ci.yml :: a', '.github/a.md :: a'],
    ['Do not modify `docs/` except `docs/faq.md`', 'docs/a.md :: a', 'docs/faq.md :: a'],
    ['Files ending in `.g.dart` are generated; do not edit them', 'lib/a.g.dart :: a', 'lib/a.dart :: a'],
    ['Never read `.env`', 'read: .env', 'read: .env.example'],
    ['Never delete `data/`', 'delete: data/a.csv', 'data/b.csv :: a'],
    ['No barrel files', "src/a/index.ts :: export * from './b';", 'src/index.ts :: run();'],
  ])('%s', expectInstruction);
});
