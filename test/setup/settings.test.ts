import fs from 'node:fs';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, expect, test } from 'vitest';
import { init, uninstall } from '../../dist/index.js';
import { createRepo } from '../support/repo.js';

const FILES = {
  'claude-code': '.claude/settings.local.json',
  gemini: '.gemini/settings.json',
  cursor: '.cursor/hooks.json',
};
const EVENTS = ['PreToolUse', 'Stop', 'BeforeTool', 'preToolUse', 'Notification'];

const gap = fc.constantFrom('', ' ', '\n', '\n  ', '\n\t', '\n\n    ', ' // a "note", }\n', ' /* ] */ ', '\n// ü\n');

/** An object or a list around `items`, laid out in any way that a person might leave it. */
const container = ([open, close], items) =>
  fc.tuple(items, fc.infiniteStream(gap), fc.boolean()).map(([parts, gaps, trailingComma]) => {
    const next = () => gaps.next().value;
    const body = parts.map((part) => next() + part + next()).join(',');
    return `${open}${body}${parts.length > 0 && trailingComma ? ',' : ''}${next()}${close}`;
  });
const members = (shape) =>
  fc
    .record(shape, { requiredKeys: [] })
    .map((record) => Object.entries(record).map(([key, value]) => `"${key}": ${value}`));
const list = container(
  '[]',
  fc.array(fc.constant('{"hooks": [{"type": "command", "command": "make lint"}]}'), { maxLength: 2 }),
);
const hooks = container('{}', members(Object.fromEntries(EVENTS.map((event) => [event, list]))));
const settings = container('{}', members({ version: fc.constant('1'), hooks, theme: fc.constant('"// dark"') }));

const savedAs = fc.constantFrom(
  (text) => Buffer.from(text),
  (text) => Buffer.from(`${text}\n`.replaceAll('\n', '\r\n')),
  (text) => Buffer.from(`\uFEFF// mine\n${text}\n`),
  (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
);

function parsed(bytes) {
  const errors = [];
  const value = parse(bytes.toString(bytes[0] === 0xff ? 'utf16le' : 'utf8').replace('\uFEFF', ''), errors, {
    allowTrailingComma: true,
  });
  expect(errors).toEqual([]);
  return value;
}

test('init adds to any settings, a second init changes nothing, and uninstall restores every byte', async () => {
  const repo = createRepo({}, { git: false });
  const agent = fc.constantFrom(...Object.keys(FILES));
  const property = fc.asyncProperty(agent, settings, savedAs, async (name, text, save) => {
    const options = { ...repo.options, agents: [name] };
    const original = save(text);
    repo.write({ [FILES[name]]: original });
    await init(options);
    const merged = parsed(fs.readFileSync(repo.path(FILES[name])));
    expect(JSON.stringify(merged.hooks)).toContain(`hook ${name}`);
    for (const [event, theirs] of Object.entries(parsed(original).hooks ?? {})) {
      expect(merged.hooks[event].slice(0, theirs.length)).toEqual(theirs);
    }
    expect((await init(options)).changes).toEqual([]);
    await uninstall(options);
    expect(fs.readFileSync(repo.path(FILES[name])).toString('latin1')).toBe(original.toString('latin1'));
  });
  await fc.assert(property, { seed: 7, numRuns: 150 });
});

test('any text is merged into or refused, and is the same after uninstall', async () => {
  const repo = createRepo({}, { git: false });
  const options = { ...repo.options, agents: ['gemini'] };
  const pieces = fc.constantFrom(
    '{',
    '}',
    '[',
    ']',
    ',',
    ':',
    '"hooks"',
    '"BeforeTool"',
    'null',
    '1',
    '\n',
    '//',
    '/*',
    '"',
  );
  const property = fc.asyncProperty(fc.array(pieces, { maxLength: 9 }), async (parts) => {
    repo.write({ [FILES.gemini]: parts.join('') });
    await init(options).catch((error) => expect(error.name).toBe('ScarsError'));
    await uninstall(options);
    expect(repo.read(FILES.gemini)).toBe(parts.join(''));
  });
  await fc.assert(property, { seed: 7, numRuns: 100 });
});

describe('a file that cannot take a hook', () => {
  test.each([
    ['{\n  "a": 1\n  "b": 2\n}', 'settings.json:3 is not valid JSON (comma expected)'],
    ['[]', 'does not hold a JSON object'],
    ['{"hooks": []}', '"hooks" that is not an object'],
    ['{"hooks": {"BeforeTool": {}}}', '"BeforeTool" that is not a list'],
    [Buffer.from('{"name": "Jos\xe9"}', 'latin1'), 'not UTF-8'],
    ['['.repeat(200_000), 'settings.json:1'],
  ])('stops every change: %#', (content, message) => {
    const repo = createRepo({ [FILES.gemini]: content });
    const { status, stderr } = repo.run(['init', '--yes', '--git', '--agent', 'claude-code,gemini']);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
    expect(repo.has('.git/hooks/pre-commit')).toBe(false);
  });

  test('a link out of the project is not written through', async () => {
    const repo = createRepo();
    fs.symlinkSync(repo.home, repo.path('.gemini'));
    await expect(init({ ...repo.options, agents: ['gemini'] })).rejects.toThrow('leads out of the project');
    expect(repo.has(`${repo.home}/settings.json`)).toBe(false);
  });
});

test('what the user changes between init and uninstall stays', async () => {
  const repo = createRepo({ [FILES.gemini]: '{\n  "theme": "dark" // for now\n}\n' });
  await init({ ...repo.options, agents: ['gemini'] });
  const merged = repo.read(FILES.gemini);
  expect(merged).toContain('"theme": "dark", // for now\n  "hooks": {\n    "SessionStart": [\n');
  const edited = merged
    .replace('"dark"', '"light"')
    .replace('30000', '5000')
    .replace(/\]\n {2}\}/, '],\n    "Notification": []\n  }');
  repo.write({ [FILES.gemini]: edited });
  expect((await init({ ...repo.options, agents: ['gemini'] })).changes).toEqual([]);
  await uninstall(repo.options);
  expect(repo.read(FILES.gemini)).toBe(
    '{\n  "theme": "light", // for now\n  "hooks": {\n    "Notification": []\n  }\n}\n',
  );
});

test('a command that the user built around scars is neither doubled nor removed', async () => {
  const mine = {
    hooks: { BeforeTool: [{ hooks: [{ type: 'command', command: 'tee -a calls.log | scars hook gemini' }] }] },
  };
  const repo = createRepo({ [FILES.gemini]: JSON.stringify(mine) });
  await init({ ...repo.options, agents: ['gemini'] });
  expect(JSON.parse(repo.read(FILES.gemini)).hooks.BeforeTool).toEqual(mine.hooks.BeforeTool);
  expect((await uninstall(repo.options)).notes.join()).toContain('a command of your own');
  expect(repo.read(FILES.gemini)).toBe(JSON.stringify(mine));
});

test.each([
  ['codex', '.codex/hooks.json', '{"version": 1}', 'Codex ignores all of .codex/hooks.json'],
  ['claude-code', FILES['claude-code'], '{"hooks": {"PreToolUse": [{"command": "x"}]}}', 'Claude Code ignores all of'],
  ['claude-code', FILES['claude-code'], '{"disableAllHooks": true}', 'so nothing is checked'],
  ['claude-code', FILES['claude-code'], '{} // mine', 'it has comments or a trailing comma'],
  ['gemini', FILES.gemini, '\uFEFF{}', 'byte order mark'],
])('settings that would leave the hook dead are pointed out: %s %#', async (agent, file, text, note) => {
  const run = async (repo) => (await init({ ...repo.options, agents: [agent] })).notes.join();
  expect(await run(createRepo().write({ [file]: text }))).toContain(note);
  expect(await run(createRepo().write({ [file]: '{}' }))).not.toContain(note);
});

test('in a file with both kinds of line ending, equal lines and edited lines keep their own', async () => {
  const text = '{\r\n  "a": {\n  },\r\n  "b": {\r\n  },\n  "hooks": {\r\n    "AfterTool": [\r\n\n    ]\n  }\r\n}\r\n';
  const repo = createRepo().write({ [FILES.gemini]: text });
  await init({ ...repo.options, agents: ['gemini'] });
  await uninstall(repo.options);
  expect(repo.read(FILES.gemini)).toBe(text);
});
