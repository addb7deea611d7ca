import { expect, test } from 'vitest';
import { shellFileEvents } from '../../../src/engine/shell-files.js';
import { filesOf, parse, ROOT } from './support.js';

const FILES = {
  'a.ts': 'one\ntwo\n',
  'b.ts': 'b\n',
  'gen/x.ts': 'x\n',
  'gen/deep/y.ts': 'y\n',
  'gen/.keep': '',
  '.env': 'K=1\n',
};
const short = (path) => path.replace(`${ROOT}/`, '');
const eventsOf = (command) => shellFileEvents(parse(command), filesOf(FILES));
const changes = (command) =>
  Object.fromEntries(
    eventsOf(command)
      .filter(({ kind }) => kind === 'change')
      .map((e) => [short(e.path), e.indirect ? 'indirect' : e.after]),
  );

test.each([
  ['echo hi > n.ts', { 'n.ts': 'hi\n' }],
  ['echo -n a >| n.ts; echo -e "b\\tc" >> n.ts', { 'n.ts': 'ab\tc\n' }],
  ["printf '%s=%d\\n' a 1 b 2 >> b.ts", { 'b.ts': 'b\na=1\nb=2\n' }],
  ["cat > n.ts <<'E'\n$x `y`\nE", { 'n.ts': '$x `y`\n' }],
  ['x=1; cat <<-E > n.ts\n\t$x \\$y\n\tE', { 'n.ts': '1 $y\n' }],
  ['cat > n.ts <<E\n$(date)\nE', { 'n.ts': undefined }],
  ['{ echo top; cat b.ts; } > t && mv t b.ts', { 'b.ts': 'top\nb\n' }],
  ['echo c | sudo tee -a b.ts n.ts > /dev/null', { 'b.ts': 'b\nc\n', 'n.ts': 'c\n' }],
  [': > a.ts; truncate -s 0 b.ts; touch n.ts gen/x.ts', { 'a.ts': '', 'b.ts': '', 'n.ts': '' }],
  ['dd if=b.ts of=a.ts', { 'a.ts': undefined }],
  ['protoc x > gen/x.ts', { 'gen/x.ts': 'indirect' }],
  ['protoc x | sed s/a/b/ > t && mv t gen/x.ts', { 'gen/x.ts': 'indirect' }],
  ['awk 1 a.ts > t && mv t a.ts', { 'a.ts': undefined }],
  ['cp b.ts gen', { 'gen/b.ts': 'b\n' }],
  ['cp -n b.ts a.ts', {}],
  ['cp -r gen/deep copy', { 'copy/y.ts': 'y\n' }],
  ['mv b.ts a.ts', { 'a.ts': 'b\n', 'b.ts': null }],
  ['rm -rf gen', { 'gen/x.ts': null, 'gen/deep/y.ts': null, 'gen/.keep': null }],
  ['rm -r gen/*', { 'gen/x.ts': null, 'gen/deep/y.ts': null }],
  ['cd gen && rm *.ts', { 'gen/x.ts': null }],
  ['rm {a,b}.ts missing.ts', { 'a.ts': null, 'b.ts': null }],
  ['for f in gen/*.ts; do rm "$f"; done', { 'gen/x.ts': null }],
  ['git -C gen rm x.ts', { 'gen/x.ts': null }],
  ["find gen -name '*.ts' -delete", { 'gen/x.ts': null, 'gen/deep/y.ts': null }],
  ["find gen -maxdepth 1 -type f -name '*.ts' -exec rm {} +", { 'gen/x.ts': null }],
  ["find gen -name 'y.*' | xargs sed -i s/y/z/", { 'gen/deep/y.ts': 'z\n' }],
  ['find gen -mtime +30 -delete', {}],
  ['rm "*.ts"; rm "$F"; git rm --cached a.ts; git rm -n b.ts; rm gen', {}],
  ['echo a > t; rm t; ls 2>&1 >/dev/null; echo b >&2; echo c > $OUT', {}],
  ["sed -i 's/o/0/g' a.ts", { 'a.ts': '0ne\ntw0\n' }],
  ["sed -i '' -e '1d' -e 's|\\(t\\)wo|\\1(&)$|' a.ts", { 'a.ts': 't(two)$\n' }],
  ["sed -Ei.bak '/^t/s/(w|x)+/_/' b.ts", { 'b.ts': undefined }],
  ["sed -i -E '/^t/s/[[:alpha:]]{2}$/_/' a.ts", { 'a.ts': 'one\nt_\n' }],
  ["sed -i '1a log();' a.ts", { 'a.ts': 'one\nlog();\ntwo\n' }],
  ["sed -i '$i\\\nlog();' a.ts", { 'a.ts': 'one\nlog();\ntwo\n' }],
  ["sed -i '/one/,/two/d' a.ts", { 'a.ts': '' }],
  ["sed -i 's/o*/-/g' a.ts", { 'a.ts': undefined }],
  ["perl -pi -e 's/\\s+$//' a.ts", { 'a.ts': undefined }],
  ["sed -i 'N;P;D' a.ts", { 'a.ts': undefined }],
  ['sed -i "s/one/$X/" a.ts', { 'a.ts': undefined }],
  ["sed 's/one/1/' a.ts > t; mv t a.ts", { 'a.ts': '1\ntwo\n' }],
  ["perl -pi -e 's/(o)ne/$1k/' a.ts", { 'a.ts': 'ok\ntwo\n' }],
  ["perl -0pi -e 's/one/1/' a.ts", { 'a.ts': undefined }],
  ['sed -i s/absent/x/ a.ts', { 'a.ts': 'one\ntwo\n' }],
  ["sed -i '2c 2' a.ts", { 'a.ts': 'one\n2\n' }],
  ["sed -i '1,2c 2' a.ts", { 'a.ts': undefined }],
  ['cat a.ts b.ts > a.ts', { 'a.ts': 'b\n' }],
  ['cat a.ts >> b.ts', { 'b.ts': 'b\none\ntwo\n' }],
  ['cat > n.ts <<E\nlog("$(date)");\nE', { 'n.ts': 'log("_");\n' }],
  ['cat > a.ts <<E\nlog("$(date)");\nE', { 'a.ts': undefined }],
  ['install -m 644 b.ts n.ts; install -d gen/new', { 'n.ts': 'b\n' }],
  ["rimraf gen/deep; yq -i '.a = 1' a.ts; yq .a b.ts", { 'gen/deep/y.ts': null, 'a.ts': undefined }],
  ['[ -f a.ts ] || echo x > a.ts', {}],
  ['[ -f n.ts ] || echo x > n.ts', { 'n.ts': 'x\n' }],
  ['test ! -e n.ts && touch n.ts && echo x >> n.ts', { 'n.ts': 'x\n' }],
  ['if [[ -d gen ]]; then echo x > n.ts; else rm a.ts; fi', { 'n.ts': 'x\n' }],
  ['grep -q one a.ts || echo one >> a.ts', {}],
  ['grep -q six a.ts || echo six >> a.ts', { 'a.ts': 'one\ntwo\nsix\n' }],
  ['grep -qi ONE a.ts || rm b.ts', { 'b.ts': null }],
])('%j', (command, expected) => {
  expect(changes(command)).toStrictEqual(expected);
});

test('a move is one change, from its source', () => {
  expect(eventsOf('git mv a.ts c.ts && echo three >> c.ts')).toEqual([
    { kind: 'change', path: `${ROOT}/c.ts`, from: `${ROOT}/a.ts`, before: 'one\ntwo\n', after: 'one\ntwo\nthree\n' },
  ]);
});

test('without the files, what the command itself says is kept', () => {
  expect(shellFileEvents(parse('echo x >> a.ts; rm -r gen'), { read: () => undefined })).toEqual([
    { kind: 'change', path: `${ROOT}/a.ts`, before: '', after: 'x\n', partial: true },
    { kind: 'change', path: `${ROOT}/gen`, before: undefined, after: null },
  ]);
});

test.each([
  ['cat .env | head -n 5', ['.env']],
  ['cat .e*', ['.env']],
  ['tail -n 3 a.ts b.ts', ['a.ts', 'b.ts']],
  ['grep -A 2 .env a.ts', ['a.ts']],
  ['grep -e K .env', ['.env']],
  ['rg -g .env K', []],
  ['grep -qs K .env; grep -c K .env; rg -l K .env; grep -L K .env', []],
  ['rg -L K .env', ['.env']],
  ['jq -c . .env', ['.env']],
  ['sed -n 1p .env', ['.env']],
  ['jq --arg k .env . a.ts', ['a.ts']],
  ['source .env; wc -l < a.ts', ['.env', 'a.ts']],
  ['echo .env; ls .env; test -f .env; git add .env', []],
])('%j reads %j', (command, expected) => {
  expect(
    eventsOf(command)
      .filter(({ kind }) => kind === 'read')
      .map(({ path }) => short(path)),
  ).toEqual(expected);
});

test('a huge folder does not crowd out the files beside it', () => {
  const many = Object.fromEntries(Array.from({ length: 6000 }, (_, n) => [`vendor/lib/${n}.js`, '']));
  const files = filesOf({ ...many, 'vendor/patched/keep.ts': '', 'a.ts': '' });
  const paths = shellFileEvents(parse('rm -r vendor a.ts'), files).map(({ path }) => short(path));
  expect(paths).toEqual(expect.arrayContaining(['vendor/patched/keep.ts', 'a.ts']));
  expect(paths).toHaveLength(1001);
});
