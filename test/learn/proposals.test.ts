import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { testScars } from '../../src/index.js';
import { converse } from '../support/history.js';
import { createRepo } from '../support/repo.js';
import { idsOf, learnIn, NO_PYTHON, repeat } from './support.js';

const rules = (...programs) => ({ 'AGENTS.md': programs.map((program) => `- Never run \`${program}\`.\n`).join('') });
const titlesOf = ({ proposals }) => proposals.map(({ title }) => /`(.+?)`/.exec(title)[1]);
const frontMatterOf = (text) => parse(/^---\n([\s\S]*?)\n---\n/.exec(text)[1]);
const fixed = (subject) => {
  const repo = createRepo({ 'a.py': 'def f():\n    code = order["coupon"]\n' });
  repo.commit(subject, { 'a.py': 'def f():\n    code = order.get("coupon")\n' });
  return repo;
};

afterEach(() => vi.useRealTimers());

test('nothing is written unasked, and then only what was picked, as it was shown', () => {
  const repo = createRepo(rules('tox', 'helm uninstall'));
  const { stdout } = repo.run(['learn', '--yes']);
  expect(stdout).toMatch(/^1\. .*tox[\s\S]*evidence .*AGENTS\.md:1[\s\S]*bad +tox[\s\S]*replay[\s\S]*^2\. /m);
  expect(repo.git('status', '--porcelain')).toBe('');
  const [, second] = repo.json('learn').proposals;
  expect(repo.run(['learn', '--apply', '2']).stdout).toContain(`added 2. ${second.file} (block)`);
  expect([repo.git('status', '--porcelain', '-uall'), repo.read(second.file)]).toEqual([
    `?? ${second.file}`,
    second.markdown,
  ]);
});

test('when little is found it says so, and init ends with what is', () => {
  expect(createRepo().run(['learn'])).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Nothing new/) });
  const repo = repeat(createRepo(rules('tox')), 2, [{ bash: 'tox -e py' }]);
  expect(repo.run(['init', '--yes', '--agent', 'codex']).stdout).toMatch(/1\. .*tox[\s\S]*fired in 2 of 2/);
  expect(repo.json('list').scars).toEqual([]);
  expect(repo.json('learn', '--apply', '1').applied).toHaveLength(1);
});

test('after --again, "all" is the list that was shown', async () => {
  const repo = fixed('Fix the missing coupon');
  repo.commit('Add rules', rules('tox'));
  await learnIn(repo, { instructions: true, reject: 'all' });
  await learnIn(repo, { instructions: true, again: true });
  expect(repo.json('learn', '--apply', 'all').applied.map(({ id }) => id)).toEqual(['do-not-run-tox']);
});

test('a proposal says where it applies, and quotes the sentence that it came from', () => {
  const preamble = 'The suites run on several systems and report their paths in different ways. '.repeat(6);
  const repo = createRepo({ 'AGENTS.md': `- ${preamble}Never use \`console.log\` in \`src/\`.\n`, 'src/a.ts': '' });
  const { stdout } = repo.run(['learn']);
  expect(stdout).toMatch(/evidence .*"Never use `console.log`[\s\S]*only in +\/src\//);
  expect(repo.json('learn').proposals[0].markdown).toContain('The rule here: Never use `console.log`');
});

test('rules that were broken come first', async () => {
  const repo = repeat(createRepo(rules('tox', 'helm uninstall')), 1, [{ bash: 'helm uninstall web' }]);
  expect(titlesOf(await learnIn(repo))).toEqual(['helm uninstall', 'tox']);
});

test('what came before a rule was written is no breach of it', async () => {
  const repo = createRepo({ 'src/a.ts': 'console.log(1);\n' });
  repo.commit('Add the rule', { 'AGENTS.md': '- No `console.log` in `src/`.\n' }, { days: 9 });
  expect((await learnIn(repo)).proposals[0].reason).toMatch(/been kept/);
  repo.commit('Break it', { 'src/b.ts': 'console.log(2);\n' });
  expect((await learnIn(repo)).proposals[0].reason).toMatch(/broken 1 time\./);
});

test('a check that history shows to be noisy starts in shadow', async () => {
  const levelAfter = async (breaches) => {
    const repo = createRepo({ 'AGENTS.md': '- No `console.log` in `src/`.\n', 'src/a.ts': 'run();\n' });
    for (let n = 0; n < breaches; n++) repo.commit('Add', { [`src/${n}.ts`]: 'console.log(1);\n' });
    return (await learnIn(repo)).proposals.map(({ level }) => level);
  };
  expect([await levelAfter(2), await levelAfter(11)]).toEqual([['warn'], ['shadow']]);
});

test('a fix whose files a partial clone lacks is declined', async () => {
  const [origin, clone] = [fixed('Fix the coupon'), createRepo({}, { git: false })];
  origin.git('config', 'uploadpack.allowFilter', 'true');
  clone.git('clone', '-q', '--filter=blob:none', pathToFileURL(origin.root).href, '.');
  const { declined } = await learnIn(clone, { commit: 'HEAD' });
  expect(declined).toMatchObject([{ reason: expect.stringContaining('This clone lacks') }]);
});

describe('a number means the proposal that was shown', () => {
  test('after the sources have changed, and after others were applied', async () => {
    const repo = createRepo(rules('tox', 'helm uninstall'));
    const [first, second] = idsOf(await learnIn(repo));
    repo.commit('More rules', rules('terraform destroy', 'tox', 'helm uninstall'));
    expect((await learnIn(repo, { apply: [1] })).applied).toMatchObject([{ id: first }]);
    expect((await learnIn(repo, { apply: [2] })).applied).toMatchObject([{ id: second }]);
  });

  test('after HEAD has moved', async () => {
    const repo = fixed('Fix the coupon');
    const [id] = idsOf(await learnIn(repo, { commit: 'HEAD' }));
    repo.commit('Other work', { 'b.py': 'pass\n' });
    expect((await learnIn(repo, { commit: 'HEAD', apply: [1] })).applied).toMatchObject([{ id }]);
  });

  test('and so does "all"', async () => {
    const repo = createRepo(rules('tox'));
    await learnIn(repo);
    repo.write(rules('tox', 'helm uninstall'));
    expect(titlesOf(await learnIn(repo, { apply: 'all' }))).toEqual(['tox']);
  });

  test('so options that give another list are refused, however often', async () => {
    const repo = repeat(createRepo(rules('tox')), 2, NO_PYTHON);
    await learnIn(repo);
    for (const _ of [1, 2])
      await expect(learnIn(repo, { instructions: true, apply: [1] })).rejects.toThrow('another list');
    expect(repo.has('.scars')).toBe(false);
  });

  test('so a number is refused once its list is old, or its id is taken', async () => {
    const repo = createRepo(rules('tox'));
    const [id] = idsOf(await learnIn(repo));
    await expect(learnIn(repo.scar(id, 'severity: info'), { apply: [1] })).rejects.toThrow('has taken the id');
    vi.setSystemTime(Date.now() + 8 * 86_400_000);
    await expect(learnIn(repo, { apply: [1] })).rejects.toThrow('8 days old');
  });

  test.each([
    [['--apply', '1,3'], 'There is no proposal 3'],
    [['--apply', 'first'], 'numbers as in 1,3-5'],
    [['--apply', '1', '--reject', '1'], 'the same proposal'],
    [['--commit', 'nonesuch', '--apply', 'all'], '"nonesuch" is not a commit'],
  ])('%j writes nothing', (args, message) => {
    const repo = createRepo(rules('tox', 'helm uninstall'));
    expect(repo.run(['learn', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(repo.has('.scars')).toBe(false);
  });
});

describe('nothing is proposed twice', () => {
  test('not what was applied, even once it is edited or its rule has moved', async () => {
    const repo = createRepo(rules('tox'));
    const [{ file }] = (await learnIn(repo, { apply: 'all' })).applied;
    repo.write({ [file]: repo.read(file).replace('level: block', 'level: ask\nunless:\n  branch: ci') });
    repo.write({ 'AGENTS.md': `# Rules\n\n${repo.read('AGENTS.md')}` });
    expect(await learnIn(repo)).toMatchObject({ proposals: [], covered: 1 });
  });

  test('not what was rejected, until --again', async () => {
    const repo = createRepo(rules('tox', 'helm uninstall'));
    await learnIn(repo, { reject: [1] });
    const later = await learnIn(repo);
    expect([titlesOf(later), later.declined]).toMatchObject([
      ['helm uninstall'],
      [{ reason: expect.stringContaining('You rejected it') }],
    ]);
    expect(titlesOf(await learnIn(repo, { again: true }))).toEqual(['tox', 'helm uninstall']);
  });

  test('not a rejected lesson whose check has changed with the project', async () => {
    const repo = createRepo({ 'AGENTS.md': '- Never call `sleep()`.\n', 'a.py': 'run()\n' });
    const [rejected] = (await learnIn(repo, { reject: 'all' })).proposals;
    repo.commit('Port it', { 'a.py': null, 'a.ts': 'run();\n' });
    expect(idsOf(await learnIn(repo))).toEqual([]);
    expect((await learnIn(repo, { again: true })).proposals[0].markdown).not.toBe(rejected.markdown);
  });

  test("not a scar that a teammate's commit removed", async () => {
    const repo = createRepo(rules('tox'));
    const [{ file, markdown }] = (await learnIn(repo)).proposals;
    repo.commit('Add the scar', { [file]: markdown });
    repo.commit('Drop it', { [file]: null });
    expect(await learnIn(repo)).toMatchObject({
      proposals: [],
      declined: [{ reason: expect.stringContaining('A commit removed') }],
    });
  });

  test('not by two sources', async () => {
    const repo = createRepo(rules('tox'));
    converse(repo, 's1', [{ user: 'From now on, never run `tox`.' }]);
    const { proposals } = await learnIn(repo);
    expect(proposals.map(({ evidence }) => evidence.map(({ source }) => source))).toEqual([
      ['instructions', 'transcript'],
    ]);
  });

  test('a repeat adds evidence to the scar that covers it, once, and keeps its layout', async () => {
    const repo = fixed('Fix the coupon');
    const front = `# ours\nlanguage:   python\nmatch:\n  code: '$A["coupon"]'   # read only`;
    repo.scar('ours', `${front}\nunless:\n  found: { text: never-there }`);
    const before = repo.read('.scars/ours.md');
    repo.write({ '.scars/ours.md': before.replace(`'$A["coupon"]'`, `'$V = $A["coupon"]'`) });
    const learned = await learnIn(repo, { commit: 'HEAD', apply: 'all' });
    expect(learned.applied).toMatchObject([{ kind: 'evidence', id: 'ours' }]);
    const after = repo.read('.scars/ours.md');
    expect(after).toContain(`# ours\nlanguage:   python\nmatch:\n  code: '$V = $A["coupon"]'   # read only\n`);
    expect(frontMatterOf(after).evidence).toMatchObject([{ source: 'commit', quote: 'Fix the coupon' }]);
    expect(idsOf(await learnIn(repo, { commit: 'HEAD' }))).toEqual([]);
  });
});

test.each([
  "Fix it', level: off, x: '",
  'Fix it\r---\rlevel: off\r---\r## Good\r```sh',
  'Fix it\u2028level: off\u0085match: { script: ./x.mjs }',
  '## Bad ``` <!-- Fix {found} \x1b[2J',
])('text from history stays text: %j', async (subject) => {
  const shapeOf = async (repo) => {
    const [{ markdown }] = (await learnIn(repo, { commit: 'HEAD', apply: 'all' })).proposals;
    const { evidence, ...check } = frontMatterOf(markdown);
    const { scars, problems } = await testScars(repo.options);
    const sections = markdown.match(/^(?:#+ |```|---$).*/gm).filter((line) => !line.startsWith('# '));
    return { check, keys: evidence.map(Object.keys), sections, passed: scars.map(({ passed }) => passed), problems };
  };
  const repo = fixed(subject);
  expect(repo.run(['learn', '--commit', 'HEAD']).stdout).not.toContain('\x1b');
  expect(await shapeOf(repo)).toEqual(await shapeOf(fixed('Fix it')));
});
