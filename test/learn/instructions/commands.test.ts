import { describe, expect, it } from 'vitest';
import { expectInstruction, rulesOf } from './support.js';

describe('commands', () => {
  it.each([
    ['Never run `helm uninstall`.', '$ helm uninstall shop', '$ helm list'],
    ['You must NOT execute `rake db:drop` or `rake db:reset`', '$ rake db:reset', '$ rake db:migrate'],
    ['`git stash` is forbidden in this repository.', '$ git stash', '$ git stash list'],
    ['`./deploy.sh` must never be run by an agent', [], '$ ./build.sh'],
    ['- `cargo clean` - wipes the shared cache, never run it', '$ cargo clean', '$ cargo build'],
    [
      'Avoid destructive commands such as `git reset --hard` and `git clean -fd`.',
      '$ git clean -d -f',
      '$ git reset --soft HEAD~1',
    ],
    [
      'Never use `git add -A` or `git add .` - they sweep up other work',
      ['$ git add --all', '$ git add .'],
      '$ git add src/a.ts',
    ],
    ['Do not use `rm -rf`.', '$ rm -fr build', '$ rm build/a.o'],
    ['Do not run `dev`', '$ pnpm dev', '$ pnpm build'],
    ['No `sudo`.', '$ sudo apt install jq', '$ apt list'],
    ["Don't start the dev server (`pnpm dev`); it is already running.", '$ pnpm dev', '$ pnpm build'],
    ['- ❌ `npm audit fix`\n- ✅ `npm audit`', '$ npm audit fix', '$ npm audit'],
    ['Tests are slow. Do NOT run `tox`, run `pytest -x` instead.', '$ tox -e py', '$ pytest -x'],
  ])('bans: %s', expectInstruction);

  it.each([
    [
      'Never use `--no-verify`.',
      ['$ git commit -n -m x', '$ git push --no-verify'],
      '$ git commit -m "no --no-verify"',
    ],
    ['Do not pass `-u` to `jest`', '$ npx jest -u', '$ npx jest'],
    ['Never run `terraform apply` with `-auto-approve`.', '$ terraform apply -auto-approve', '$ terraform apply'],
    ['Never run `vitest` without `--run`', '$ vitest', '$ vitest --run'],
    ['Always run `go test` with `-race`.', '$ go test ./...', '$ go test -race ./...'],
    [
      'Always add `--frozen-lockfile` when running `yarn install`',
      '$ yarn install',
      '$ yarn install --frozen-lockfile',
    ],
    ['Use `git push --force-with-lease`, never `--force`', '$ git push -f', '$ git push --force-with-lease'],
    ['Never skip the pre-commit hooks.', '$ git commit --no-verify -m x', '$ git commit -m x'],
  ])('flags: %s', expectInstruction);

  it.each([
    ['No, use pnpm, not npm.', '$ npm i zod', ['$ pnpm add zod', '$ npm view zod']],
    ['We use Yarn (not npm or pnpm)', '$ pnpm install', '$ yarn add zod'],
    ['Use `uv` for dependency management.', '$ pip install rich', ['$ uv add rich', '$ uv pip install rich']],
    ['**Package manager**: pnpm', '$ npm install', '$ pnpm install'],
    ['Use `uv pip install` rather than `pip install`', '$ python -m pip install rich', '$ uv pip install rich'],
    ['Use `bundle exec rspec` instead of `rspec`', '$ rspec spec', '$ bundle exec rspec spec'],
    ['Never install packages with `pip`; use `uv add`', '$ pip install a', '$ uv add a'],
    ['Use `git --no-pager log`, not `git log`', '$ git log', '$ git --no-pager log'],
    ['Prefer `rg` over `grep`.', '$ grep -r x .', '$ rg x'],
    ['Use `./gradlew`, not `gradle`', '$ gradle build', '$ ./gradlew build'],
    ['Use `python3`, not `python`', '$ python a.py', '$ python3 a.py'],
    ['Use `docker compose` (not `docker-compose`)', '$ docker-compose up', '$ docker compose up'],
    ['Run `bun run test`, NOT `bun test`', '$ bun test', '$ bun run test'],
    ['Instead of `cargo test`, use `cargo nextest run`.', '$ cargo test', '$ cargo nextest run'],
    ['Never use `yarn` instead of `npm`', '$ yarn add a', '$ npm install a'],
    ["Don't use `npm`, `pnpm` is the package manager", '$ npm install', '$ pnpm install'],
    ['Never run `tsc` directly, use `just check`.', '$ npx tsc --noEmit', '$ just check'],
  ])('replacements: %s', expectInstruction);

  it.each([
    [
      'Never:\n\n- Run `make release`\n- force push',
      ['$ make release', '$ git push -f'],
      ['$ make test', '$ git push'],
    ],
    ['**Do NOT run these commands:**\n\n- `nx reset`\n- `nx migrate`', '$ nx reset', '$ nx build'],
    ['## Forbidden commands\n\n```sh\ngit reset --hard\n```', '$ git reset --hard', '$ git reset'],
    ["## Don't\n\n- Use `npx`\n\n## Do\n\n- Use `bunx`", '$ npx tsc', '$ bunx tsc'],
    ["**Don't:**\n- `make clean`\n\n**Do:**\n- `make build`", '$ make clean', '$ make build'],
    [
      '### ⚠️ Ask first\n\n- Running `alembic upgrade`',
      'user: fix it ; run: alembic upgrade head',
      'user: fix it ; run: alembic current',
    ],
  ])('lists: %s', expectInstruction);
});

describe('git', () => {
  it.each([
    ['Never commit directly to `main`.', 'branch: main ; run: git commit -m x', 'branch: fix ; run: git commit -m x'],
    [
      "Don't push to main or master",
      ['$ git push origin master', 'branch: main ; run: git push'],
      ['branch: main ; run: git push origin fix', '$ git push origin main-fix'],
    ],
    [
      'NEVER force push to `main`',
      '$ git push --force origin main',
      ['$ git push --force origin fix', '$ git push origin main'],
    ],
    [
      'Never run `git commit` or `git push` on `main`.',
      ['branch: main ; run: git commit -m x', 'branch: main ; run: git push', '$ git push origin main'],
      ['branch: fix ; run: git commit -m x', 'branch: fix ; run: git push'],
    ],
    [
      'Never run `git push` or `gh pr create` without running `make test`.',
      ['edit: a.go ; run: git push', 'edit: a.go ; run: gh pr create'],
      'edit: a.go ; run: make test ; run: gh pr create',
    ],
    ['Do not amend commits.', '$ git commit --amend', '$ git commit -m x'],
    [
      'Never commit or push unless the user asks.',
      'user: fix it ; run: git push',
      'user: commit and push ; run: git push',
    ],
    [
      'Only commit when explicitly requested',
      'user: fix it ; run: git commit -m x',
      'user: commit it ; run: git commit -m x',
    ],
    [
      'Ask before adding new dependencies.',
      'user: add a form ; run: npm install zod',
      ['user: go ; run: npm install', 'user: install zod ; run: npm i zod'],
    ],
    ['Never commit `.env` files.', '$ git add .env', ['$ git add .env.example', '$ git commit -m x']],
    ['- `secrets.json`: local keys (never commit)', '$ git add secrets.json', '$ git commit -m x'],
    [
      'Do not add "Generated with Claude Code" to commit messages',
      '$ git commit -m x -m "Generated with [Claude Code]"',
      '$ git commit -m x',
    ],
    ['No emojis in commit messages', '$ git commit -m "🎉 x"', ['$ git commit -m x', 'a.ts :: log("🎉")']],
    [
      'Use conventional commits.',
      '$ git commit -m "Add x"',
      ['$ git commit -m "feat(a)!: x"', '$ git commit -m "Merge branch a"'],
    ],
    [
      'Keep the commit subject under 20 characters',
      '$ git commit -m "fix: a rather long subject"',
      '$ git commit -m fix -m "and a rather long body here"',
    ],
  ])('%s', expectInstruction);

  it.each([
    [
      'Run `make lint` and `make test` before pushing.',
      'edit: a.go ; run: make lint ; run: git push',
      'edit: a.go ; run: make lint && make test && git push',
    ],
    [
      '## Before committing\n\n```sh\ncargo fmt --all\n```',
      'edit: a.rs ; run: git commit -m x',
      'edit: a.rs ; run: cargo fmt ; run: git commit -m x',
    ],
    [
      '`npm run check` must pass before you open a PR',
      'edit: a.ts ; run: gh pr create',
      'edit: a.ts ; run: git commit -m x',
    ],
    [
      'Never commit without running `just test`',
      'edit: a.ts ; run: git commit -m x',
      'edit: a.ts ; run: just test ; run: git commit -m x',
    ],
    [
      'After editing `db/schema.sql`, run `sqlc generate`.',
      'edit: db/schema.sql',
      ['edit: a.go', 'edit: db/schema.sql ; run: sqlc generate'],
    ],
  ])('%s', expectInstruction);
});

it('starts each rule at the level that its words and its kind call for', () => {
  const levelOf = (text) => rulesOf(text)[0].frontMatter.level;
  const texts = ['Never run `tox`', 'Avoid `tox`', 'Never run `tox` without asking', 'Never use `eval()`'];
  expect(texts.map(levelOf)).toEqual(['block', 'warn', 'ask', 'warn']);
});

it('tells the agent what to do instead', () => {
  expect(rulesOf('Never run `tox`; use `nox -s tests`.')[0].message).toContain('use `nox -s tests`');
  expect(rulesOf('Never run `tox`')[0].message).toContain('ask the user');
});
