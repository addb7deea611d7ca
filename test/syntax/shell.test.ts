import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { shellFileEvents } from '../../src/engine/shell-files.js';
import { ScarsError } from '../../src/errors.js';
import { LIMITS } from '../../src/limits.js';
import { isAbsolute } from '../../src/syntax/paths.js';
import { isReadOnly } from '../../src/syntax/shell/read-only.js';
import { filesOf, parse, ROOT } from '../engine/shell/support.js';

const deploys = (command) =>
  parse(command).invocations.some(({ program, args }) => program === 'ship' && args[0] === 'it');

describe('what would really run', () => {
  test.each([
    'a; ship it',
    'a || ship it',
    'a | ship it &',
    '{ ship it; } 2>&1',
    '! ship it',
    'ship \\\n  it',
    'a\r\nship it\r\n',
    'echo "$(ship it)"',
    'echo `ship it`',
    'x=$(ship it)',
    'diff <(ship it) b',
    'echo ${x:-$(ship it)}',
    'echo $((1 + $(ship it)))',
    '[[ -n $(ship it) ]]',
    'cat <<E\n$(ship it)\nE',
    'echo > "$(ship it)"',
    'if a; then b; else ship it; fi',
    'while a; do ship it; done',
    'case $x in a) ship it;; esac',
    'for w in that it; do ship $w; done',
    'f() { ship "$@"; }; f it',
    'f() { f; ship $1; }; f it',
    'eval "ship it"',
    'bash -lc "ship it"',
    'bash -euo pipefail -c "ship it"',
    'sh -c \'ship "$1"\' _ it',
    'echo ship it | sh',
    "printf 'a\\nship it\\n' | bash -s",
    'bash <<< "ship it"',
    'cat <<E | sudo bash\nship it\nE',
    "cat > x.sh <<'E'\nship it\nE\nbash x.sh",
    'echo "ship it" > x.sh; chmod +x x.sh; ./x.sh',
    'trap "ship it" EXIT',
    'sudo -u root -E ship it',
    'env -i A=1 ship it',
    'env -S "ship it"',
    'nice -n 5 nohup ship it',
    'timeout -k 1 5s ship it',
    'command ship it',
    'exec ship it',
    '/usr/bin/time -f %e ship it',
    'flock /tmp/l ship it',
    'watch -n1 ship it',
    'echo it | xargs -n1 ship',
    'ls | xargs -I{} ship it {}',
    'find . -name a -exec ship it {} \\;',
    'npx -y ship@2 it',
    'npx -p x -c "ship it"',
    'npm exec -- ship it',
    'pnpm --filter web exec ship it',
    'yarn dlx ship it',
    'uv run --with x ship it',
    'uv tool run ship it',
    'poetry run ship it',
    'bundle exec ship it',
    'python3.12 -um ship it',
    'mise exec node@22 -- ship it',
    'corepack ship it',
    'doppler run -c dev -- ship it',
    'pwsh -NoProfile -Command "ship it"',
    'bash <<E\ncd $THERE\nship it\nE',
    './bin/ship it',
    '"$HOME/bin/ship" it',
    'ship.exe it',
    '\\ship it',
    's\'h\'"ip" it',
    "$'\\x73hip' it",
    '{ship,it}',
    'P=ship; $P it',
    'C="ship it"; $C',
    '$(which ship) it',
    '$(echo ship) it',
    "export P=ship; sh -c '$P it'",
    'a || exit 1; ship it',
    'a && exit 0; ship it',
    '(exit); ship it',
    'ship it\necho "open',
    'for x in a b; do continue; done; ship it',
  ])('%j runs it', (command) => {
    expect(deploys(command)).toBe(true);
  });

  test.each([
    'echo ship it',
    "echo '$(ship it)'",
    'echo "\\$(ship it)"',
    'a # ; ship it',
    "cat <<'E'\n$(ship it)\nE",
    'cat <<E\nship it\nE',
    'f() { ship it; }',
    'ship() { :; }; ship it',
    'command -v ship it',
    'sudo -l ship it',
    'bash -n -c "ship it"',
    'echo ship it | cat',
    'echo ship it | sh other.sh',
    'python -c "ship it"',
    'python x.py -m ship it',
    'sudo -u ship it',
    'false && ship it',
    'true || ship it',
    'if false; then ship it; fi',
    'exit 0; ship it',
    'ship it; echo "open',
    'ship it &&',
    'P=ship; P=echo; $P it',
    '(P=ship); $P it',
    'P=ship; if a; then P=b; fi; $P it',
    'C="ship it"; "$C"',
    "P=ship; sh -c '$P it'",
    'echo "ship it" > x.sh',
    'alias s="ship it"',
    'ssh host ship it',
    'constructor; __proto__; toString',
  ])('%j does not', (command) => {
    expect(deploys(command)).toBe(false);
  });
});

test.each([
  ['cd web && git status', `${ROOT}/web`],
  ['(cd web); git status', ROOT],
  ['cd web | cat; git status', ROOT],
  ['cd web & git status', ROOT],
  ['cd web || exit 1; git status', `${ROOT}/web`],
  ['pushd web; popd; git status', ROOT],
  ['cd web; cd -; git status', ROOT],
  ['cd ~/other; git status', '/home/dev/other'],
  ['D=web; cd "$PWD/$D"; git status', `${ROOT}/web`],
  ['git -C web -C api commit -C HEAD', `${ROOT}/web/api`],
  ['env -C /srv git status', '/srv'],
  ['sh -c "cd web"; git status', ROOT],
  ['cd "$THERE"; git status', undefined],
  ['if a; then cd web; fi; git status', undefined],
  ['git --git-dir=/x/.git status', undefined],
  ['git --git-dir=/x/.git --work-tree /x status', '/x'],
  ['cd web && git --work-tree=.. status', `${ROOT}/web`],
  ['GIT_WORK_TREE=/x git status', '/x'],
])('%j acts in %s', (command, folder) => {
  expect(parse(command).invocations.at(-1).cwd).toBe(folder);
});

test.each([
  ['git status && git diff HEAD | head -5', true],
  ["sed -n '1,20p' a.ts 2>/dev/null", true],
  ['find . -name a | xargs grep -l b', true],
  ['cat a > b', false],
  ['cat a > "$OUT"', false],
  ["sed -n 'w out' a", false],
  ['find . -delete', false],
  ['find . -exec touch {} +', false],
  ['echo $(node x.js)', false],
  ['git stash', false],
  ['sort -o a a', false],
  ['./test', false],
  ['$TOOL', false],
  ['ls "open', false],
])('isReadOnly(%j) is %s', (command, expected) => {
  expect(isReadOnly(parse(command))).toBe(expected);
});

describe('limits', () => {
  const doubling = Array.from({ length: 25 }, (_, n) => `f${n + 1}() { f${n}; f${n}; }`).join('\n');
  test.each([
    ['length', 'a'.repeat(LIMITS.commandChars + 1), /512 KB/],
    ['substitutions', `${'$('.repeat(3000)}a${')'.repeat(3000)}`, /32 levels/],
    ['wrappers', `${'sudo '.repeat(100)}a`, /32 levels/],
    ['functions', `${doubling}\nf25`, /unfolds past the limit/],
  ])('%s', (_, command, message) => {
    expect(() => parse(command)).toThrow(message);
  });

  test('a long flat command is still read to its end', () => {
    expect(deploys(`${'echo a && '.repeat(10_000)}ship it`)).toBe(true);
  });
});

test('any command line is followed or refused by name', () => {
  const token = fc.constantFrom(
    ...'; && || | & ( ) { } $( ` " \' \\ < > >> <<E E <<< if then fi for in do done case esac f() f x=1 $x ${x:- * [ ] {a,b}'.split(
      ' ',
    ),
    ...'sudo env xargs find -exec sh -c eval echo printf %s cat tee sed -i s/a/b/ mv cp rm -rf cd git -C a -- - \n'.split(
      ' ',
    ),
  );
  fc.assert(
    fc.property(fc.array(fc.oneof({ arbitrary: token, weight: 9 }, fc.string()), { maxLength: 14 }), (tokens) => {
      try {
        const events = shellFileEvents(parse(tokens.join(' ')), filesOf({ a: 'a\n' }));
        expect(events.filter(({ path }) => !isAbsolute(path))).toEqual([]);
      } catch (error) {
        if (!(error instanceof ScarsError)) throw error;
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test('quoted text never runs', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'a ;&|$()`"\'\\\n#<>') }), (text) => {
      const { invocations } = parse(`echo '${text.replaceAll("'", "'\\''")}'`);
      expect(invocations.map(({ program, args }) => [program, ...args])).toEqual([['echo', text]]);
    }),
    { seed: 2, numRuns: 500 },
  );
});
