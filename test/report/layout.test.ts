import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fit, table, wrap } from '../../src/report/layout.js';
import { createStyle } from '../../src/report/style.js';
import { truncate } from '../../src/syntax/text.js';
import { createRepo } from '../support/repo.js';

test('columns line up by what the terminal shows: wide characters, emoji, accents and colours', () => {
  const red = createStyle(true).red('ab');
  const cells = ['abcdef', '日本語', '한글', '👍', 'e\u0301', red];
  expect(table(cells.map((cell) => [cell, 'x']))).toEqual([
    'abcdef  x',
    '日本語  x',
    '한글    x',
    '👍      x',
    'e\u0301       x',
    `${red}      x`,
  ]);
  expect(table([['日本'], ['1']], { right: [0] })).toEqual(['日本', '   1']);
});

test('a paragraph breaks at spaces, and keeps a long path whole', () => {
  expect(wrap('one two\nthree src/a/very/long/path.ts four', '  ', 11)).toEqual([
    '  one two',
    '  three',
    '  src/a/very/long/path.ts',
    '  four',
  ]);
  expect(wrap('', '  ')).toEqual(['  ']);
});

test('wide text is wrapped by its width, with or without spaces', () => {
  expect(wrap('한글 한글 한글', '', 9)).toEqual(['한글 한글', '한글']);
  expect(wrap('本番環境では使わないでください', '  ', 13)).toEqual(['  本番環境で', '  は使わない', '  でください']);
});

test('a line is cut to its width, and never inside a character', () => {
  const cut = ['日本語', '日本語だ', 'a日本語', '👍👍👍👍'].map((line) => fit(line, 6));
  expect(cut).toEqual(['日本語', '日本…', 'a日本…', '👍👍…']);
  fc.assert(
    fc.property(fc.stringMatching(/^[ab ]{0,30}$/), fc.integer({ min: 2, max: 20 }), (line, width) => {
      expect(fit(line, width)).toBe(truncate(line, width));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('`check` wraps a Japanese message within 100 columns', () => {
  const repo = createRepo().scar('no-hack', 'match:\n  text: HACK', '直してください'.repeat(10));
  const { stdout } = repo.write({ 'a.txt': 'HACK\n' }).run(['check']);
  expect(stdout.match(/^ {2}[直してください]+$/gm).map((line) => line.trim().length)).toEqual([49, 21]);
});
