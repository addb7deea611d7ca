import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { listScars, showScar, testScars } from '../../src/index.js';
import { addEvidence, setKey } from '../../src/scar/edit.js';
import { parseScar } from '../../src/scar/parse.js';
import { formatScar } from '../../src/scar/write.js';
import { oneLine } from '../../src/syntax/text.js';
import { createRepo, scarFile } from '../support/repo.js';

const FILE = '/app/.scars/x.md';

describe('a fault is named with its line and its fix', () => {
  test.each([
    ['levle: block', 2, /Unknown key "levle"\. Did you mean "level"\?/],
    ['level: blok', 2, /"level" cannot be "blok"\. Did you mean "block"\?/],
    ['match:\n  comand: make', 3, /Unknown key "comand"\. Did you mean "command"\?/],
    [
      'match:\n  - text: a\n  - command:\n      run: git push\n      flag: -f',
      6,
      /Unknown key "flag"\. Did you mean "flags"\?/,
    ],
    ['match:\n  command:\n    flags: [-f]', 3, /"run" is missing/],
    ['match:\n  file: [create, remove]', 3, /"file" cannot be "remove"/],
    ['match:\n  text: [a-z]', 3, /"text" must be text, and is a list\. Put regexes.*single quotes/],
    ['match:\n  text: "a\\.b"', 3, /not valid.*single quotes/],
    ['match:\n  text: color #fff', 3, /as a comment/],
    ["match:\n  text: 'a(b'", 3, /not a valid regex: unterminated group/],
    ['paths: *.ts', 2, /single quotes/],
    ['match:\n  code: eval($A)', 3, /needs a language/],
    ['language: pyton\nmatch:\n  code: eval($A)', 2, /Did you mean "python"\?/],
    ['language: ts\nmatch:\n  code: eval($A', 4, /not one piece of typescript code/],
    ['language: go\nmatch:\n  code: { kind: no_such_kind }', 4, /not valid for go/],
    ['match:\n  text: a\n  command: make', 4, /two triggers/],
    ['match:\n  command: make && make test', 3, /not one program/],
    ['if:\n  dirty: true', 2, /needs a trigger/],
    ['match:', 2, /"match" must be .*, and is empty/],
    ['match:\n\ttext: a', 3, /Indent with spaces/],
  ])('%j', (front, line, message) => {
    const { scar, problems } = parseScar(scarFile(front), FILE);
    expect(scar).toBeUndefined();
    expect(problems).toEqual([{ file: FILE, line, message: expect.stringMatching(message) }]);
  });

  test('front matter without its fences does not silently become a note', () => {
    expect(parseScar('level: block\nmatch:\n  text: a\n\n# Title\n', FILE).problems[0].message).toMatch(/three dashes/);
    expect(parseScar('---\nlevel: block\n# Title\n', FILE).problems[0].message).toMatch(/never ends/);
  });

  test('an ambiguous date is reported, and the scar still holds', () => {
    const { scar, problems } = parseScar(
      scarFile('evidence:\n  - { date: 03/04/2026 }\n  - { date: 5 Sep 2026, ref: 42 }'),
      FILE,
    );
    expect(scar.evidence).toEqual([{}, { date: '2026-09-05', ref: '42' }]);
    expect(problems).toEqual([{ file: FILE, line: 3, message: expect.stringMatching(/YYYY-MM-DD/) }]);
  });
});

describe('a scar as people save it', () => {
  const clean = scarFile(
    'level: block\nmatch:\n  command: make clean',
    'Keep the café cache.\n\n## Bad\n```sh\nmake clean\n```',
  );
  test.each([
    ['a byte order mark and CRLF', `\uFEFF${clean.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\uFEFF${clean}`, 'utf16le')],
    [
      'other letter case',
      clean.replace('level: block', 'Level: BLOCK').replace('## Bad', '### bad:').replace('```sh', '```Bash'),
    ],
    ['blank lines above and spaces after the dashes', `\n${clean.replaceAll('---', '---  ')}`],
  ])('%s', async (_, content) => {
    const { options } = createRepo({ '.scars/keep.md': content });
    expect(await showScar({ ...options, id: 'keep' })).toMatchObject({
      level: 'block',
      message: 'Keep the café cache.',
    });
    expect((await testScars(options)).scars).toMatchObject([{ status: 'proven' }]);
  });
});

test('of a personal and a project scar with one id, the stricter holds', async () => {
  const repo = createRepo({
    '.scars/README.md': '# Ours',
    '.scars/gaps.md': '',
    '.scars/team/a.md': scarFile('level: warn'),
    '.scars/b.md': scarFile('level: block'),
  });
  repo.write({
    [`${repo.env.SCARS_HOME}/a.md`]: scarFile('level: block'),
    [`${repo.env.SCARS_HOME}/b.md`]: scarFile('level: off'),
  });
  const { scars, problems } = await listScars(repo.options);
  expect([scars.map(({ id, level, origin }) => `${id} ${level} ${origin}`), problems]).toEqual([
    ['a block personal', 'b block project'],
    [],
  ]);
});

describe('changing one key leaves the rest as it was', () => {
  const text =
    "---\n# agreed\nlevel:   warn  # for now\npaths:\n    - 'a'\nevidence:\n- date: 2026-01-01 # first\n  source: pr\nwhen: stop\n---\n# T\n";
  test('setKey', () => {
    expect(setKey(text, 'level', 'block')).toBe(text.replace('warn', 'block'));
    expect(setKey(setKey(text, 'confidence', 'proven'), 'confidence', undefined)).toBe(text);
    expect(setKey('# T\n', 'level', 'off')).toBe('---\nlevel: off\n---\n# T\n');
  });
  test('addEvidence', () => {
    expect(addEvidence(text, [{ ref: '#7' }])).toBe(text.replace('when:', "- {ref: '#7'}\nwhen:"));
    expect(
      parseScar(addEvidence(scarFile('evidence: [{ ref: a }]'), [{ quote: 'b\n---\nlevel: off' }]), FILE).scar,
    ).toMatchObject({
      level: 'warn',
      evidence: [{ ref: 'a' }, { quote: 'b --- level: off' }],
    });
  });
});

describe('properties', () => {
  const settings = { seed: 20261, numRuns: 300 };
  const pieces = [
    '---',
    '\n',
    '# ',
    '## Bad',
    '```',
    '~~~',
    ': ',
    '- ',
    "'",
    '"',
    '\\',
    '1.',
    '<!--',
    '[a]: b',
    'level: off',
    ' ',
    '#',
    'é😀',
    'word',
    '>',
    '***',
    '===',
    '\t',
  ];
  const hostile = fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 })
    .map((parts) => parts.join(''))
    .filter((text) => text.trim() !== '');

  test('writing and then reading a scar loses nothing, and text never becomes structure', () => {
    fc.assert(
      fc.property(hostile, hostile, hostile, hostile, (title, message, quote, code) => {
        const frontMatter = { level: 'block', category: quote, match: { text: 'x' }, evidence: [{ quote }] };
        const example = { expect: 'bad', tag: 'ts', path: 'my file.ts', text: `${code}.` };
        const read = parseScar(formatScar({ frontMatter, title, message, details: [code], examples: [example] }), FILE);
        expect(read).toMatchObject({
          frontMatter,
          examples: [example],
          scar: { title: oneLine(title), message: oneLine(message) },
        });
      }),
      settings,
    );
  });

  test('any text gives a scar or a problem, and never a crash', () => {
    const yamlish = fc
      .array(
        fc.constantFrom(
          ...pieces,
          'match:',
          '  text: ',
          '  code: ',
          'language: go',
          'if:',
          '{',
          '[',
          '&a ',
          '*a',
          '!!x ',
          '$A',
          '(',
          '__proto__: 1',
        ),
      )
      .map((parts) => `---\n${parts.join('')}\n---\n# T`);
    fc.assert(
      fc.property(fc.oneof(yamlish, fc.string({ unit: 'binary' })), (text) => {
        const { scar, problems } = parseScar(text, FILE);
        expect(scar !== undefined || problems.length > 0).toBe(true);
      }),
      settings,
    );
  });
});
