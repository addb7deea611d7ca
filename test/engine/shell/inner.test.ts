// Commands inside commands: interpreters, launchers, tasks, containers and other machines.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { shellFileEvents } from '../../../src/engine/shell-files.js';
import { readInlineCode } from '../../../src/syntax/shell/inline/read-code.js';
import { edit, filesOf, judgeLast, parse, ROOT, run, verdict } from './support.js';

const SHIP = 'match:\n  command: ship it';
const through = (passages) => `match:\n  command: { run: ship it, through: [${passages}] }`;
const wrong = (front, table, files) =>
  Object.entries(table).flatMap(([want, commands]) => commands.filter((one) => verdict(front, [one], files) !== want));
const heredoc = (program, ...lines) => `${program} <<'E'\n${lines.join('\n')}\nE`;

describe('an inline interpreter starts a command', () => {
  test('Python', () => {
    const fires = [
      `python3 -c "import os; os.system('ship it')"`,
      `uv run python -uc 'import subprocess as sp; sp.run(["ship", "it"], check=True)'`,
      `python -c "__import__('os').popen('cd a && ship it').read()"`,
      `python -c "from subprocess import (call, run as go); go('ship it'.split())"`,
      `python -c "from os import *; system('ship' + ' it')"`,
      `python -c "import os; os.system('ship it $WHERE')"`,
      heredoc(
        'python3 -',
        'import subprocess, shlex',
        'line = f"ship it {to}"',
        'print(subprocess.check_output(shlex.split(line)))',
      ),
      heredoc('python3', 'def main():', '', '    subprocess.run(args=["ship"] + ["it"])', 'main()'),
      heredoc('python', 'words = ["ship"]', 'words.append("it")', 'subprocess.run(words)'),
      `echo "import os; os.system('ship it')" | python3`,
      `${heredoc('cat > a.py', 'import os', 'os.system("ship it")')}\npython a.py`,
      `${heredoc('cat > a', '#!/usr/bin/env python3', 'import os', 'os.system("ship it")')}\n./a`,
    ];
    const silent = [
      `python -c "print('ship it')"`,
      `python -c "print('os.system(\\"ship it\\")')"`,
      `python -c "pass # os.system('ship it')"`,
      `python -c "app.run('ship it'); platform.system('ship it')"`,
      `python -c "import os; os.system('ship it' if a else b)"`,
      `python -c "import subprocess; subprocess.run(['echo', 'ship it'])"`,
      `python x.py -c "import os; os.system('ship it')"`,
      heredoc('python x.py', 'os.system("ship it")'),
      heredoc('python', 'def unused():', '    a = 1', '', '    os.system("ship it")', 'print(1)'),
      heredoc('python', 'text = """', 'os.system("ship it")', '"""'),
      heredoc('python', 'c = "ship it"', 'c = choose()', 'os.system(c)'),
      heredoc('python', 'c = "ship it"', 'for c in others:', '    os.system(c)'),
      heredoc('python', 'c, d = "ship it", "ls"', 'os.system(d)'),
    ];
    expect(wrong(SHIP, { fires, silent })).toEqual([]);
  });

  test('JavaScript, Ruby, Perl, PHP and awk', () => {
    const fires = [
      `node -e "require('child_process').execSync('ship it')"`,
      `node -p "child_process.spawnSync('ship', ['it'], { stdio: 'inherit' }).status"`,
      `node --eval "const { exec: go } = require('node:child_process'); go('ship it', () => {})"`,
      heredoc(
        'node --input-type=module',
        "import { execSync } from 'node:child_process';",
        'execSync(`ship it ${to}`);',
      ),
      heredoc('node', "const cp = await import('child_process');", "if (/'/.test(a)) { cp.exec('ship it'); }"),
      heredoc('node', "(async () => { require('child_process')", "  .execSync('ship it'); })();"),
      "bun -e 'await Bun.$`ship it`'",
      `ruby -e 'system "ship it" or abort'`,
      "ruby -e 'puts `ship it`'",
      `perl -e 'my $c = "ship"; system($c, "it")'`,
      `php -r 'shell_exec("ship " . "it");'`,
      `awk 'BEGIN { system("ship it") }'`,
    ];
    const silent = [
      `node -e "console.log('ship it')"`,
      `node -e "/a/.exec('ship it'); db.exec('ship it')"`,
      "node -e 'console.log(`ship it`)'",
      `node -e "/* child_process.execSync('ship it') */"`,
      `node -e "function unused() { child_process.execSync('ship it') }"`,
      `node -e "const unused = () => child_process.execSync('ship it')"`,
      `node --check -e "child_process.execSync('ship it')"`,
      `ruby -e 'puts "system ship it"'`,
      `perl -pe 's/ship it/x/' a`,
      `awk '/system/ { print "ship it" }'`,
    ];
    expect(wrong(SHIP, { fires, silent })).toEqual([]);
  });

  test.each([
    [`python -c "subprocess.run(['ls'], cwd='web')"`, `${ROOT}/web`],
    [`python -c "os.chdir('web'); os.system('ls')"`, `${ROOT}/web`],
    [`python -c "subprocess.run(['ls'], cwd=there)"`, undefined],
    [`node -e "child_process.execSync('ls', { cwd })"`, undefined],
    [`node -e "const there = { cwd: 'web' }; child_process.execSync('ls', there)"`, undefined],
    [`node -e "const there = { cwd: 'web' }; child_process.execSync('ls', { ...there })"`, undefined],
    [`node -e "const loud = { stdio: 'inherit' }; child_process.execSync('ls', loud)"`, ROOT],
  ])('%s runs it in %s', (command, folder) => {
    expect(parse(command).invocations.at(-1)).toMatchObject({ program: 'ls', cwd: folder });
  });

  test('whose status proves nothing', () => {
    const front = 'match:\n  command: git commit\nunless:\n  ran: npm test';
    const after = (command) => verdict(front, [edit('a.ts'), run(command), 'git commit']);
    expect([`python -c "os.system('npm test')"`, "tmux new -d 'npm test'", 'wsl npm test'].map(after)).toEqual([
      'fires',
      'fires',
      'silent',
    ]);
  });
});

test.each([
  [`python -c "open('a', 'w').write('new')"`, ['a: new']],
  [heredoc('python', 'with open("a", mode="a") as f:', '    f.write("er")'), ['a: older']],
  [heredoc('python', 'with open("a", "w") as f:', '    f.write("{")', '    json.dump(1, f)'), ['a: undefined']],
  [
    heredoc('python', 'p = Path("d") / "b"', 'p.write_text(p.read_text().replace("o", "x"))'),
    ['read d/b', 'd/b: undefined'],
  ],
  [`python -c "print(open(os.path.join('d', 'b')).read())"`, ['read d/b']],
  [`python -c "shutil.rmtree('d'); os.rename('a', 'c')"`, ['d/b: null', 'c: old']],
  [`node -e "fs.promises.unlink('a'); require('fs').writeFileSync('n', 'x', 'utf8')"`, ['a: null', 'n: x']],
  [`ruby -e 'File.delete "a"'`, ['a: null']],
  [`perl -e 'open(my $f, ">", "a") or die'`, ['a: undefined']],
  [`python -c "open(sys.argv[1], 'w'); open('$OUT', 'w'); open('a', how); 'a'.replace('a', 'b')"`, []],
  [`python -c "names.remove('a'); webbrowser.open('a'); Path('a').exists()"`, []],
])('%j touches %j', (command, expected) => {
  const events = shellFileEvents(parse(command), filesOf({ a: 'old', 'd/b': 'other' }));
  const local = (path) => path.replace(`${ROOT}/`, '');
  expect(
    events.map(({ kind, path, after }) => (kind === 'read' ? `read ${local(path)}` : `${local(path)}: ${after}`)),
  ).toEqual(expected);
});

test('any code is read to its end', () => {
  const token = fc.constantFrom(
    ...'os . system open ( ) [ ] { } \' " ` """ , ; = => + / \\ # def function for in as import from require a \n'.split(
      ' ',
    ),
  );
  const dialect = fc.constantFrom('python', 'javascript', 'ruby', 'perl', 'php', 'awk');
  const reads = (tokens, each) => Array.isArray(readInlineCode(tokens.join(' '), each));
  fc.assert(fc.property(fc.array(token, { maxLength: 30 }), dialect, reads), { seed: 1, numRuns: 1500 });
  for (const piece of ['(', 'a = a + a\n', 'a, ', 'system ', '/[', 'a.'])
    expect(readInlineCode(`a = "x"\n${piece.repeat(20_000)}`, 'ruby').length).toBeLessThanOrEqual(20_000);
});

test('a launcher starts a command', () => {
  const fires = [
    "tmux new-session -d -s a -c web 'ship it'",
    'tmux -L a new -d \\; split-window -h ship it',
    "tmux send-keys -t a 'ship it' Enter",
    'screen -dmS a ship it',
    "screen -S a -X stuff 'ship it\\n'",
    'parallel -j 2 ship ::: that it',
    "parallel 'cd a && {1} {2}' ::: ship ::: it",
    "parallel ::: ls 'ship it'",
    'echo it | parallel ship {}',
    'wsl.exe -d Ubuntu -- ship it',
    "wsl -e bash -c 'ship it'",
    'fd -e ts -x ship it {/}',
    'echo ship it | at now',
    "npx concurrently -n a,b ls -k 'ship it'",
    "nodemon -w src --exec 'ship it'",
    "git submodule foreach --recursive 'ls; ship it'",
    'git submodule --quiet foreach ship it',
    "git rebase -i --exec 'ship it' main",
    'git bisect run ship it',
  ];
  const silent = [
    "tmux new -d -s 'ship it'",
    "tmux send-keys -t a 'ship it'",
    "tmux display-message 'ship it'",
    'screen -r ship it',
    "parallel echo ::: 'a; ship it'",
    'parallel --dry-run ship ::: it',
    'parallel -S box ship ::: it',
    'wsl --unregister ship it',
    'fd ship it',
    "git submodule foreach 'echo ship it'",
    'git bisect good ship it',
  ];
  expect(wrong(SHIP, { fires, silent })).toEqual([]);
});

test("a database client's statements are its arguments", () => {
  const fires = [
    heredoc('psql shop', '-- start afresh', '\\set ON_ERROR_STOP on', 'DROP', '  TABLE carts;'),
    "echo 'select 1; drop table carts' | mysql -u root shop",
    "sqlite3 shop.db <<< 'drop table carts'",
    "echo 'drop table carts' > a.sql && psql -f a.sql",
    "echo 'drop table carts' > a.sql && cat a.sql | psql",
  ];
  const silent = [
    heredoc('psql', '-- drop table carts', "insert into log values ('a;", "drop table carts');"),
    heredoc('psql', 'create function f() as $$ begin a;', 'drop table t; end $$;'),
    "echo 'drop table carts' | psql -c 'copy log from stdin'",
    'psql < schema.sql',
  ];
  const front = "match:\n  command: { run: [psql, mysql, sqlite3], args: '(?i)(?:^|; ?)drop table' }";
  expect(wrong(front, { fires, silent }, { 'schema.sql': 'drop table carts;' })).toEqual([]);
});

describe('through', () => {
  const scripts = {
    go: 'ship it',
    chain: 'npm run lint && npm run go',
    prelate: 'ship it',
    late: 'ls',
    tool: 'ship',
    a: 'npm run b',
    b: 'npm run a',
    test: 'ship it',
  };
  const files = {
    'package.json': JSON.stringify({ scripts }),
    Makefile: 'WHAT ?= that\ngo: first\n\tls\nfirst:\n\t@ship it\nany:\n\tship $(WHAT)\nstamp:\n\tship it\n',
    stamp: '',
    justfile: 'go:\n    ship it\n',
    'bin/db': '#!/bin/sh\ncase "${1:-status}" in\n  reset|wipe) ship it ;;\n  *) ls ;;\nesac\n',
    'bin/ci.sh': 'if [ -n "$CI" ]; then ship it; fi\n[[ $1 == now ]] && ship it\n[ $# -lt 2 ] && exit\nship it\n',
    'bin/all.sh': 'cd "$(dirname "$0")/.." && make go\n',
  };
  const inTasks = [
    'npm run go',
    'pnpm chain',
    'yarn late',
    'npm run tool -- it',
    'make',
    'make any WHAT=it',
    'just go',
    'bin/db wipe',
    'bash bin/ci.sh now',
    'sh bin/ci.sh a b',
    'bin/all.sh',
  ];
  const inContainers = [
    'docker exec -u root -it db ship it',
    "docker run --rm -v a:/a -e A=1 image sh -c 'ship it'",
    'podman run --entrypoint ship image it',
    'docker compose -f a.yml run --rm app ship it',
    'docker-compose exec -T app ship it',
    'kubectl -n a exec -it pod -c app -- ship it',
    'echo ship it | docker exec -i db sh',
  ];
  const remote = [
    "ssh -p 22 -o A=b box 'cd /a && ship it'",
    'ssh box -t sudo ship it',
    heredoc('ssh box', 'ship it'),
    heredoc('ssh box bash -s', 'ship it'),
    "vagrant ssh -c 'ship it'",
    'heroku run -a shop ship it',
  ];

  test('each word opens its own way, and no other', () => {
    expect(wrong(SHIP, { silent: [...inTasks, ...inContainers, ...remote] }, files)).toEqual([]);
    expect(wrong(through('tasks'), { fires: inTasks, silent: [...inContainers, ...remote] }, files)).toEqual([]);
    expect(wrong(through('containers'), { fires: inContainers, silent: [...inTasks, ...remote] }, files)).toEqual([]);
    expect(wrong(through('remote'), { fires: remote, silent: [...inTasks, ...inContainers] }, files)).toEqual([]);
  });

  test('what would not run there, or cannot be known to, is silent', () => {
    const silent = [
      'npm run a',
      'npm run tool',
      'make any',
      'make -n go',
      'make stamp',
      'bin/db',
      'bin/db "$WHAT"',
      'bin/ci.sh later',
      'docker run --name ship it',
      'docker logs ship it',
      'echo ship it | docker exec db sh',
      'ssh ship it',
      'ssh box echo ship it',
      `ssh box 'cd ${ROOT} && make go'`,
    ];
    const fires = ["ssh box 'docker exec db ship it'"];
    expect(wrong(through('tasks, containers, remote'), { silent, fires }, files)).toEqual([]);
  });

  test("a task of a workspace's package is that package's, and not the root's", () => {
    const packages = {
      'apps/db/package.json': JSON.stringify({ name: '@shop/db', scripts: { go: 'ship it', tool: 'ship' } }),
      'apps/web/package.json': JSON.stringify({ name: 'web', scripts: { go: 'ls' } }),
      'tools/package.json': JSON.stringify({ name: 'kit', scripts: { go: 'ship it' } }),
    };
    const fires = [
      'pnpm --filter @shop/db go',
      'pnpm -F web -F db... run go',
      'pnpm --filter=./apps/db tool it',
      'npm run go -w apps/db',
      'npm --workspace=@shop/db run tool -- it',
      'yarn workspace kit go',
      'cd apps/web && bun --filter @shop/db go',
    ];
    const silent = [
      'pnpm --filter web go',
      'pnpm --filter @other/db go',
      'pnpm --filter db chain',
      'pnpm --filter db^... go',
      "pnpm --filter db --filter '!db' go",
      'pnpm --filter "$APP" go',
      'npm run go -w nowhere',
    ];
    for (const members of [
      { 'package.json': JSON.stringify({ scripts, workspaces: ['apps/*', 'tools'] }) },
      { 'pnpm-workspace.yaml': "packages:\n  # All of ours\n  - 'apps/**'\n  - tools\ncatalog:\n  zod: 4\n" },
    ])
      expect(wrong(through('tasks'), { fires, silent }, { ...files, ...packages, ...members })).toEqual([]);
  });

  test('a line of a recipe that make may skip is unknown', () => {
    const Makefile =
      'up:\nifdef RESET\n\tship it\nendif\n\tls\nafter:\nifeq ($(A),1)\n\tls\nelse\n\tpwd\nendif\n\tship it\n' +
      'ifndef CI\nwhole:\n\tship it\nendif\n';
    expect(wrong(through('tasks'), { silent: ['make up'], fires: ['make after', 'make whole'] }, { Makefile })).toEqual(
      [],
    );
  });

  test('the finding names the way in, and `without_via` can close it', () => {
    expect(judgeLast(through('tasks'), ['npm run chain'], files).findings[0].code).toBe('ship it (by npm run chain)');
    const front = 'match:\n  command: { run: ship it, through: tasks, without_via: npm run te* }';
    expect(wrong(front, { silent: ['npm test'], fires: ['npm run go'] }, files)).toEqual([]);
  });

  test('a task past a limit does not hide the line itself', () => {
    const deep = { 'package.json': JSON.stringify({ scripts: { deep: `${'sudo '.repeat(40)}ls` } }) };
    expect(verdict(through('tasks'), ['npm run deep; ship it'], deep)).toBe('fires');
    expect(() => verdict(through('tasks'), ['npm run deep'], deep)).toThrow();
  });
});
