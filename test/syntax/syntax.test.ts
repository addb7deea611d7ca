import { describe, expect, test } from 'vitest';
import { compileGlobs, compileNameGlobs } from '../../src/syntax/compile-globs.js';
import { matchesGlobs } from '../../src/syntax/globs.js';
import { resolve, within } from '../../src/syntax/paths.js';
import { compilePattern } from '../../src/syntax/regex/compile.js';
import { testPattern } from '../../src/syntax/regex/pattern.js';
import { maskSecrets } from '../../src/syntax/secrets.js';

describe('globs read as in .gitignore', () => {
  test.each([
    [['*.ts'], 'src/deep/a.ts', 'src/a.tsx'],
    [['/a.ts'], 'a.ts', 'src/a.ts'],
    [['src/*.ts'], 'src/a.ts', 'lib/src/a.ts'],
    [['src/**/*.ts'], 'src/a.ts', 'srcs/a.ts'],
    [['src/gen/**'], 'src/gen/deep/a.ts', 'src/general/a.ts'],
    [['**/gen/**'], 'gen/a.ts', 'regen/a.ts'],
    [['dist/'], 'web/dist/a.js', 'distant/a.js'],
    [['./src'], 'src/a.ts', 'web/src/a.ts'],
    [['src\\gen\\**'], 'src/gen/a.ts', 'src/a.ts'],
    [['*.{ts,tsx}'], 'a.tsx', 'a.js'],
    [['.env*', '!.env.example'], 'web/.env.local', 'web/.env.example'],
    [['!*.test.ts'], 'a.ts', 'a.test.ts'],
    [['app/(shop)/**'], 'app/(shop)/page.tsx', 'app/shop/page.tsx'],
    [['app/[id]/**'], 'app/[id]/page.tsx', 'app/x/page.tsx'],
    [['**'], 'a/.b/c', undefined],
    [['d{{st/'], 'd{{st/a.ts', 'dst/a.ts'],
    [['src\\\\gen\\\\\\\\'], 'src/gen/a.ts', 'src/a.ts'],
    [['src\\'], 'src/a.ts', 'lib/a.ts'],
  ])('%j covers %s and not %s', (patterns, covered, other) => {
    const globs = compileGlobs(patterns);
    expect([matchesGlobs(globs, covered), other !== undefined && matchesGlobs(globs, other)]).toEqual([true, false]);
  });

  test('a branch is matched by its whole name', () => {
    const globs = compileNameGlobs(['main', 'release/*']);
    const names = ['main', 'release/2/fix', 'fix/main', 'maintenance'];
    expect(names.map((name) => matchesGlobs(globs, name))).toEqual([true, true, false, false]);
  });
});

describe("regexes in Python's spelling", () => {
  test.each([
    ['(?i)todo', 'a ToDo', 'to do'],
    ['(?P<q>["\'])x(?P=q)', '"x"', '"x\''],
    ['\\Afirst', 'first\nb', 'a\nfirst'],
    ['last\\Z', 'a\nlast', 'last\nb'],
    ['^mid$', 'a\nmid\nb', 'amid'],
    ['[[:digit:]]{,2}x', '1x', '1y'],
    ['(?x) a \\ b # comment', 'a b', 'ab'],
    ['(?s)a.b', 'a\nb', 'a\n\nb'],
    ['#\\s*(?P<word>noqa)', '# noqa', 'noqa'],
    ['[]a]b', ']b', 'b'],
    ['a[^]*?[bc]d', 'a\nbd', 'a\nd'],
    ['a(?:(?!x)[^])*[bc]d', 'a\nbd', 'axbd'],
    ['^[^]]+$', 'ab', 'a]'],
    ['^[^])]+$', 'ab', 'a)'],
    ['\\p{Script=Han}', '汉', 'p'],
  ])('%s', (source, match, miss) => {
    const pattern = compilePattern(source);
    expect([testPattern(pattern, match), testPattern(pattern, miss)]).toEqual([true, false]);
  });

  test('a flag set part-way is refused on every Node version', () => {
    expect(() => compilePattern('a(?i:b)')).toThrow(/part-way/);
  });

  test('a runaway regex is stopped and named', () => {
    expect(() => testPattern(compilePattern('^(a+)+$'), `${'a'.repeat(60)}!`)).toThrow(/ran past the limit/);
  });
});

test('Windows paths are handled on any platform', () => {
  expect(resolve('c:\\work\\app', 'src\\..\\a.ts')).toBe('C:/work/app/a.ts');
  expect(resolve('C:/work/app', '/d/other')).toBe('D:/other');
  expect(within('C:/Work/App', 'C:/work/app/src/a.ts')).toBe('src/a.ts');
  expect(within('/work/app', '/work/apple/a.ts')).toBeUndefined();
});

describe('secrets', () => {
  test.each([
    [`use ghp_${'x1'.repeat(18)} now`, 'use [masked] now'],
    ['postgres://app:hunter2@db/app', 'postgres://app:[masked]@db/app'],
    ['PGPASSWORD=hunter psql', 'PGPASSWORD=[masked] psql'],
    ['aider --openai-api-key abc123def456 -v', 'aider --openai-api-key [masked] -v'],
    ['password = "correct-horse"', 'password = "[masked]"'],
    [JSON.stringify(`use\nghp_${'x1'.repeat(18)}`), '"use\\n[masked]"'],
    [JSON.stringify('password = "correct-horse"'), JSON.stringify('password = "[masked]"')],
    ['postgres://app:p@ss1@db/app', 'postgres://app:[masked]@db/app'],
    ['export DB_PASSWORD="correct horse" && make', 'export DB_PASSWORD="[masked]" && make'],
    ["DB_PASS=hunter PAY_KEY='0a1b2c3d' make", "DB_PASS=[masked] PAY_KEY='[masked]' make"],
    ['SECRET_KEY_BASE=0a1b2c3d rails s', 'SECRET_KEY_BASE=[masked] rails s'],
    ['aws_secret_access_key = abcdEFGH/1jklMNOP+qr', 'aws_secret_access_key = [masked]'],
    ['const apiKey: string = "0a1b2c3d"', 'const apiKey: string = "[masked]"'],
    ["'password' => 'hunter2'", "'password' => '[masked]'"],
    ['mysql -u root -phunter2 shop', 'mysql -u root -p[masked] shop'],
    ['sshpass -p hunter2 ssh -p 22 box', 'sshpass -p [masked] ssh -p 22 box'],
    ['docker login -u me -p hunter2', 'docker login -u me -p [masked]'],
    ['No, the password is hunter22 there', 'No, the password is [masked] there'],
  ])('%s', (text, masked) => expect(maskSecrets(text)).toBe(masked));

  test.each([
    'the token expired',
    'TOKEN=$GH_TOKEN make',
    'token=read_token(path)',
    'TOKEN="$GH_TOKEN" make',
    'TOKEN="" make "all"',
    'token = sha256_of_the_request',
    'the password is incorrect',
    'mysql -u root -p shop',
    'mysql --port 3306 && mkdir -pv out',
    'docker run -p 80:80 web',
  ])('%s holds none', (text) => expect(maskSecrets(text)).toBe(text));
});
