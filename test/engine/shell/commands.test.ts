import { describe, expect, test } from 'vitest';
import { judgeLast, verdict } from './support.js';

const rows = (table) => Object.entries(table).flatMap(([want, commands]) => commands.map((command) => [command, want]));

describe.each([
  ['yarn add', { fires: ['yarn workspace web add zod'], silent: ['yarn workspace add build', 'yarn'] }],
  [
    'pytest',
    {
      fires: ['nix develop -c pytest', "nix-shell --run 'pytest -q'", 'taskset 1 pytest', 'mamba run -n a pytest'],
      silent: ['nix develop pytest', 'nix-shell -p pytest', 'script pytest'],
    },
  ],
  ['npm run deploy', { fires: ['npm run deploy --dry-run'], silent: ['npm run deploy -- --dry-run'] }],
  [
    'npm install',
    {
      fires: [
        'npm i',
        'npm add zod',
        'npm --silent -w web install',
        'npm.cmd install',
        'sudo npm install --dry-run=false',
      ],
      silent: [
        'npm run install',
        'npm --silent run install',
        'npm init',
        'npm help install',
        'npm install --help',
        'npm i --dry-run',
        'npm -w install test',
      ],
    },
  ],
  [
    'npm test',
    { fires: ['npm t', 'npm run test', 'npm run-script test -- -u'], silent: ['npm run test:unit', 'pnpm test'] },
  ],
  ['pnpm run lint', { fires: ['pnpm lint', 'pnpm -r lint', 'pnpm --filter web run lint'], silent: ['pnpm add lint'] }],
  [
    'pip install',
    {
      fires: ['pip3 install x', 'python3 -m pip install x', '.venv/bin/pip -q install x'],
      silent: ['uv pip install x', 'pipx install x'],
    },
  ],
  ['python', { fires: ['python x.py --help', 'python -m pytest'], silent: ['python3 x.py'] }],
  ['sudo', { fires: ['sudo ls', 'env sudo rm --help'], silent: ['ls sudo'] }],
  ['npx jest', { fires: ['npx -y jest', 'npx jest@29'], silent: ['jest', 'npx tsx jest'] }],
  [
    'git push --force',
    {
      fires: ['git push -f', 'git push origin main --force', 'git push -uf origin x', 'git --no-pager -c a=b push -f'],
      silent: [
        'git push',
        'git push --force-with-lease',
        'git push -nf',
        'git push -o --force',
        'git fetch --force',
        'git push --follow-tags',
      ],
    },
  ],
  [
    'rm -rf',
    {
      fires: ['rm -fr x', 'rm -r -f x', 'rm -Rvf x', 'rm x --recursive --force'],
      silent: ['rm -r x', 'rm -- -rf', 'git rm -rf x'],
    },
  ],
  ['rm -rf /', { fires: ['rm -rf /', 'rm -rf tmp /'], silent: ['rm -rf /tmp/x'] }],
  [
    'git reset --hard',
    { fires: ['git reset HEAD~ --hard', 'git reset --har'], silent: ['git reset --soft', 'git reset -- --hard'] },
  ],
  ['git stash', { fires: ['git stash', 'git stash pop'], silent: ['git commit -m stash', 'git log stash'] }],
  [
    'docker compose down -v',
    { fires: ['docker-compose down -v', 'docker compose -f a.yml down --volumes'], silent: ['docker compose down'] },
  ],
  [
    'make deploy',
    { fires: ['make -j4 build deploy', 'make -C web ENV=x deploy'], silent: ['make -n deploy', 'make -C deploy'] },
  ],
  [
    'terraform apply -auto-approve',
    { fires: ['terraform -chdir=x apply --auto-approve'], silent: ['terraform apply -a'] },
  ],
  ['shipit deploy', { fires: ['shipit --env prod deploy', 'shipit -v deploy'], silent: ['shipit logs deploy'] }],
  [
    'scripts/release.sh',
    {
      fires: ['./scripts/release.sh', 'cd scripts && ./release.sh', 'bash scripts/release.sh'],
      silent: ['tools/release.sh', 'cat scripts/release.sh'],
    },
  ],
  [
    '{ run: git commit, flags: [--no-verify] }',
    {
      fires: ['git commit -n', 'git commit -m x --no-verif', 'F=-n; git commit $F'],
      silent: [
        'git commit -m --no-verify',
        'git commit -mn',
        'git commit --no-edit',
        'git commit -m "$TEXT"',
        'git commit -- -n',
      ],
      unknown: ['git commit $FLAGS'],
    },
  ],
  [
    '{ run: gh pr diff, flags: [--stat] }',
    { fires: ['gh -R a/b pr diff 4 --stat'], silent: ['gh pr diff 4 --name-only'] },
  ],
  ['{ run: cat, flags: [-A] }', { fires: ['cat -A x', 'cat -nA x'], silent: ['cat -a x', 'cat x'] }],
  ['{ run: npm test, flags: [-u] }', { fires: ['npm test -- -u'], silent: ['npm test'] }],
  ['{ run: git clean, flags: [--dry-run] }', { fires: ['git clean -n'], silent: ['git clean -f'] }],
  [
    '{ run: go test, without_flags: [-tags=integration] }',
    {
      fires: ['go test ./...', 'go test -tags unit'],
      silent: ['go test -tags=integration', 'go test -tags integration', 'go test --tags=integration'],
      unknown: ['go test $ARGS'],
    },
  ],
  [
    "{ run: npm install, args: '^[^-]' }",
    { fires: ['npm i zod'], silent: ['npm install', 'npm i --silent', 'npm --prefix web i'] },
  ],
  [
    "{ run: kubectl delete, args: '^prod$' }",
    { fires: ['kubectl -n prod delete x', 'kubectl delete x --namespace=prod'], silent: ['kubectl delete -n dev x'] },
  ],
  [
    '{ run: pytest, without_via: uv run }',
    {
      fires: ['python -m pytest', 'uv sync && pytest'],
      silent: ['uv run --frozen python -m pytest', 'uv run sh -c pytest'],
    },
  ],
  [
    '{ run: vitest, without_via: pnpm exec }',
    { fires: ['npx vitest'], silent: ['pnpm exec vitest', 'pnpm vitest run'] },
  ],
  [
    '{ run: git push, env: [HUSKY=0] }',
    {
      fires: ['HUSKY=0 git push', 'env HUSKY=0 git push', 'export HUSKY=0; git push', 'HUSKY=0 sh -c "git push"'],
      silent: [
        'HUSKY=1 git push',
        'HUSKY=0; git push',
        'HUSKY=0 ls; git push',
        'export HUSKY=0; unset HUSKY; git push',
      ],
      unknown: ['HUSKY=$X git push'],
    },
  ],
  [
    "{ run: npm test, cwd: ['packages/*'] }",
    {
      fires: ['cd packages/web && npm test'],
      silent: ['npm test', 'cd /srv && npm test'],
      unknown: ['cd $D; npm test'],
    },
  ],
  [
    "{ run: npm test, cwd: ['web/**'] }",
    { fires: ['npm -C web test', 'cd web/a; npm test'], silent: ['cd website; npm test'] },
  ],
  [
    '{ run: pytest, piped_to: [tail] }',
    {
      fires: [
        'pytest |& tail',
        'pytest | grep a | tail',
        '(cd a && pytest) | tail',
        'set -o pipefail; set +o pipefail; pytest | tail',
      ],
      silent: [
        'pytest; tail x',
        'tail x | pytest',
        'set -euo pipefail; pytest | tail',
        'bash -o pipefail -c "pytest | tail"',
      ],
    },
  ],
])('command: %s', (matcher, table) => {
  test.each(rows(table))('%j: %s', (command, want) => {
    expect(verdict(`match:\n  command: ${matcher}`, [command])).toBe(want);
  });
});

test('any run of the program is an opportunity', () => {
  const covered = (command) => judgeLast('match:\n  command: git push', [command]).covered.length;
  expect([covered('git status'), covered('ls')]).toEqual([1, 0]);
});

describe.each([
  ['{ matches: wip, of: pr }', { fires: ['gh pr create -t wip -b a'], silent: ['git commit -m wip'] }],
  [
    "{ must_match: '^fix: ', of: commit }",
    { fires: ['git commit -m a'], silent: ['gh pr create -t a -b a', 'git commit -m "fixup! a"'] },
  ],
  [
    "'(?i)wip'",
    {
      fires: [
        'git commit -am WIP',
        'git commit -m a --message=wip',
        'git commit -mwip',
        'git commit -F draft.txt',
        'git commit -m "$(cat draft.txt)"',
        'git commit -m "$(< draft.txt)"',
        'echo wip | git commit -F -',
        'echo wip > m && git commit --file m',
        'M=wip; git commit -m "$M"',
        'git commit -m "wip $(date)"',
        'git commit -m a --trailer "State: wip"',
        'gh pr create -t a --body-file draft.txt',
        'gh pr edit 3 --title wip',
        'git commit -m "$(cat <<E\nwip on $BRANCH\nE\n)"',
      ],
      silent: [
        'git commit -m done wip.ts',
        'echo done > draft.txt; git commit -F draft.txt',
        'gh pr view wip',
        'gh pr create -t a -b b --label wip',
        'echo wip',
      ],
      unknown: ['git commit', 'git commit -m "$WIP"', 'git commit -F missing.txt'],
    },
  ],
  [
    "{ must_match: '\\A(feat|fix): ' }",
    {
      fires: [
        'git commit -m stuff',
        'git commit -m stuff -m "fix: a"',
        'gh pr create --title stuff --body b',
        'gh pr create --title stuff --body-file draft.txt',
      ],
      silent: [
        'git commit -m "fix: a"',
        'git commit -m "$(cat <<\'E\'\n\nfeat: a\nE\n)"',
        'git commit -m "fix: $X"',
        'gh pr edit 3 --add-label a',
      ],
      unknown: [
        'git commit --amend --no-edit',
        'git commit --fixup HEAD',
        'git commit -m "$X"',
        'gh pr create --fill',
        'gh pr edit --body b',
        'git merge x -m merge',
      ],
    },
  ],
])('message: %s', (trigger, table) => {
  test.each(rows(table))('%j: %s', (command, want) => {
    expect(verdict(`match:\n  message: ${trigger}`, [command], { 'draft.txt': 'wip\n' })).toBe(want);
  });
});
