// What git will really do.
import { expect, test } from 'vitest';
import { eventsOf, UNKNOWN_FILES } from '../../../src/engine/events-of.js';
import { judge } from '../../../src/engine/judge.js';
import { parseScar } from '../../../src/scar/parse.js';
import { ROOT } from './support.js';

const SETTINGS = {
  'alias.pf': 'push --force',
  'alias.p': 'push',
  'alias.up': 'pf origin',
  'alias.sync': '!git fetch && git push',
  'alias.f': '!f() { git push "$1"; }; f',
  'alias.say': '!echo git push --force',
  'alias.status': 'push --force',
  'alias.ping': 'pong',
  'alias.pong': 'ping',
};

function wrong(front, table, { branch = 'topic', settings = SETTINGS } = {}) {
  const { scar } = parseScar(`---\n${front}\n---\n# Title\n\nLesson.\n`, `${ROOT}/.scars/lesson.md`);
  const outside = { gitSetting: (key) => settings[key], isPath: (name) => ['src/a.ts', 'hooks'].includes(name) };
  const world = { root: ROOT, branch: () => branch, gitSetting: outside.gitSetting };
  const fires = (command) => {
    const [event] = eventsOf({ kind: 'command', command }, ROOT, { ...UNKNOWN_FILES, outside });
    const { findings, problems } = judge([scar], event, world);
    expect(problems).toEqual([]);
    return findings.length > 0;
  };
  return Object.entries(table).flatMap(([want, commands]) =>
    commands.filter((one) => fires(one) !== (want === 'fires')),
  );
}

test.each([
  [
    'git push --force',
    [
      'git push origin +a',
      'git push origin a +HEAD:b',
      'git push --mirror',
      'git push --mir',
      'git push --no-force -f',
      'git push -nf --no-dry-run',
      'git -c remote.origin.push=+a push',
    ],
    ['git push origin a+b', 'git push -f --no-force', 'git push --force-w', 'git push -f --dry', 'git fetch origin +a'],
  ],
  [
    'git push --force',
    [
      'git pf',
      'git -C web up a',
      'git p -f',
      'git sync -f',
      'git f --force',
      'git -c alias.x="push -f" x',
      'git config alias.x "push -f" && git x',
      'GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=alias.x GIT_CONFIG_VALUE_0="push -f" git x',
      'V="push -f" git --config-env alias.x=V x',
    ],
    [
      'git p',
      'git pf --dry-run',
      'git say',
      'git status',
      'git ping',
      'git config alias.x "push -f"',
      'git -c alias.pf=log pf',
      'git help pf',
    ],
  ],
  [
    'git push --delete',
    ['git push origin :a', 'git push --del origin a', 'git push --prune'],
    ['git push origin a:b', 'git push origin :'],
  ],
  [
    'git reset --hard',
    ['git reset --h', 'git reset --soft --hard'],
    ['git reset --help', 'git reset --hard --soft', 'git reset -- --hard'],
  ],
  [
    'git clean --force',
    ['git clean --f', 'git -c clean.requireForce=false clean -d'],
    ['git clean -f --d', 'git -c clean.requireForce=no clean -n'],
  ],
  ['git rebase --abort', ['git rebase --ab'], ['git rebase --a', 'git rebase --autost']],
  ['git branch -D', ['git branch --delete --force a', 'git branch -df a'], ['git branch -d a', 'git branch -f a']],
  [
    'git commit --no-verify',
    ['git commit --no-veri'],
    ['git commit --no-verb', 'git commit -n --verify', 'git commit --mes --no-verify'],
  ],
  [
    'git checkout --',
    [
      'git checkout src/a.ts',
      'git checkout main gone.ts -q',
      'git checkout .',
      "git checkout '*.ts'",
      'git checkout ../a',
      'git checkout --pathspec-from-file=a',
    ],
    [
      'git checkout main',
      'git checkout fix/v1.2',
      'git checkout -b a main',
      'git checkout -',
      'git checkout "$A"',
      'git checkout main...a',
      'git branch hooks && git checkout hooks',
    ],
  ],
  [
    'git push origin main',
    [
      'git push origin HEAD:main',
      'git push origin a +b:refs/heads/main',
      'git push origin :main',
      'git switch main && git push',
    ],
    ['git push origin main:topic', 'git push', 'git push fork HEAD:main', 'git push origin a:refs/tags/main'],
  ],
  [
    "{ run: git commit, args: '(?i)^core\\.hooksPath=' }",
    [
      'git config core.hooksPath /dev/null; git commit',
      'git config set --global core.hookspath gone && git commit',
      `GIT_CONFIG_PARAMETERS="'core.hooksPath=a'" git commit`,
    ],
    [
      'git config core.hooksPath hooks && git commit',
      'git config core.hooksPath; git commit',
      'git -C ../a config core.hooksPath ""; git commit',
    ],
  ],
])('%s', (command, fires, silent) => {
  expect(wrong(`match:\n  command: ${command}`, { fires, silent })).toEqual([]);
});

test("a push's branch is the one that it lands on", () => {
  const front = (side) => `match:\n  command: git push\n${side}:\n  branch: main`;
  const fromTopic = {
    fires: [
      'git push origin main',
      'git push origin topic "$SHA":main',
      'git push --all',
      'git -c push.default=matching push',
    ],
    silent: ['git push', 'git push origin HEAD', 'git push origin "$TO"'],
  };
  const fromMain = {
    fires: ['git push', 'git push -u origin HEAD', 'git push origin "$(git branch --show-current)"'],
    silent: ['git push origin topic', 'git push origin main:topic', 'git push --tags'],
  };
  const settings = { 'push.default': 'upstream', 'branch.topic.merge': 'refs/heads/main' };
  expect(wrong(front('if'), fromTopic)).toEqual([]);
  expect(wrong(front('if'), fromMain, { branch: 'main' })).toEqual([]);
  expect(wrong(front('if'), { fires: ['git push'], silent: ['git push origin topic:topic'] }, { settings })).toEqual(
    [],
  );
  expect(wrong(front('unless'), { fires: ['git push origin main topic'], silent: ['git push origin main'] })).toEqual(
    [],
  );
});

test('an alias writes a message like the command that it stands for', () => {
  const table = { fires: ['git ci WIP'], silent: ['git ci Done'] };
  expect(wrong('match:\n  message: WIP', table, { settings: { 'alias.ci': 'commit -m' } })).toEqual([]);
});
