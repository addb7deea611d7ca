// Whatever the manual shows is run here, so that it cannot drift from the product.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { Command } from '@commander-js/extra-typings';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { beforeAll, describe, expect, test } from 'vitest';
import { COMMANDS } from '../../src/cli/commands.js';
import * as library from '../../src/index.js';
import { parseShell } from '../../src/syntax/shell/parse.js';
import { createRepo } from '../support/repo.js';

const ROOT = path.resolve(import.meta.dirname, '../..');
const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...fs
    .readdirSync(path.join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

const textOf = (page) => fs.readFileSync(path.join(ROOT, page), 'utf8');
const descendants = (node) => [node, ...(node.children ?? []).flatMap(descendants)];
const parsed = new Map();
function nodesOf(page, type) {
  if (!parsed.has(page)) parsed.set(page, descendants(fromMarkdown(textOf(page))));
  return parsed.get(page).filter((node) => node.type === type);
}
const fences = (page, language) =>
  nodesOf(page, 'code')
    .filter(({ lang }) => lang === language)
    .map(({ value }) => value);
const commandsIn = (text) =>
  parseShell(text, '/')
    .invocations.filter(({ program }) => program === 'scars')
    .map(({ args }) => args);
const pagesWith = (pick) => PAGES.map((page) => [page, pick(page)]).filter(([, found]) => found.length > 0);

test.each(pagesWith((page) => fences(page, 'markdown').filter((text) => /^---\n(?!name:)/.test(text))))(
  'the scars in %s pass their examples',
  async (_, scars) => {
    const repo = createRepo(Object.fromEntries(scars.map((text, index) => [`.scars/shown-${index}.md`, text])));
    const { scars: tested, problems } = await library.testScars(repo.options);
    expect([tested.filter(({ passed }) => !passed), problems, tested.length]).toEqual([[], [], scars.length]);
  },
);

describe('commands', () => {
  const program = new Command('scars');
  beforeAll(async () => {
    for (const load of Object.values(COMMANDS).flatMap(Object.values)) (await load()).register(program);
  });
  const helpOf = (name) =>
    program.commands.find((command) => [command.name(), ...command.aliases()].includes(name))?.helpInformation() ?? '';
  const mentioned = (page) =>
    [
      ...fences(page, 'sh'),
      ...nodesOf(page, 'inlineCode')
        .map(({ value }) => value)
        .filter((text) => /^scars [a-z]/.test(text)),
    ].flatMap(commandsIn);

  test.each(pagesWith(mentioned))('those named in %s exist, with their flags', (_, commands) => {
    const unknown = commands.flatMap(([name, ...args]) => {
      const flags = args.filter((arg) => /^--[a-z]/.test(arg)).map((arg) => arg.replace(/=.*/, ''));
      return name.startsWith('-')
        ? []
        : [`Usage: scars ${name.replace('list-scars', 'list')}`, ...flags].filter(
            (word) => !helpOf(name).includes(word),
          );
    });
    expect(unknown).toEqual([]);
  });

  test('those of the getting-started page work in their order', () => {
    const repo = createRepo({ 'CLAUDE.md': '# Shop\n', 'app.py': 'print(1)\n' });
    for (const args of fences('docs/getting-started.md', 'sh').flatMap(commandsIn)) {
      // A person would answer init's question.
      expect({ args, ...repo.run(args[0] === 'init' ? [...args, '--yes'] : args) }).toMatchObject({ args, status: 0 });
    }
    expect(repo.write({ 'app.py': 'print(1)\nprint(2)\n' }).json('check').findings).toMatchObject([
      { scar: 'no-print', line: 2 },
    ]);
  });

  test('the commands page lists every one', () => {
    const names = Object.values(COMMANDS).flatMap(Object.keys);
    expect(names.filter((name) => !textOf('docs/commands.md').includes(`\`scars ${name}`))).toEqual([]);
  });
});

describe('the library', () => {
  test.each(fences('docs/library.md', 'js').map((code, index) => [index + 1, code]))('example %i runs', (_, code) => {
    const repo = createRepo({ '.gitignore': 'node_modules\n', 'example.mjs': code });
    fs.mkdirSync(repo.path('node_modules'));
    fs.symlinkSync(ROOT, repo.path('node_modules/scars'), 'junction');
    const { status, stderr } = spawnSync(process.execPath, ['example.mjs'], { ...repo.options, encoding: 'utf8' });
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  });

  test('its page names every export', () => {
    expect(Object.keys(library).filter((name) => !textOf('docs/library.md').includes(`\`${name}\``))).toEqual([]);
  });
});

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const anchorOf = (heading) =>
    descendants(heading)
      .map(({ value }) => value ?? '')
      .join('')
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const broken = [...nodesOf(page, 'link'), ...nodesOf(page, 'image')]
    .map(({ url }) => url)
    .filter((url) => {
      if (/^https?:/.test(url)) return false;
      const [file, anchor] = url.split('#');
      const target = file ? path.join(path.dirname(page), file) : page;
      return (
        !fs.existsSync(path.join(ROOT, target)) ||
        (anchor && !nodesOf(target, 'heading').map(anchorOf).includes(anchor))
      );
    });
  expect(broken).toEqual([]);
});
