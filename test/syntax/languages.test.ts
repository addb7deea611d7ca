import { expect, test } from 'vitest';
import { hasMoreCodeLines } from '../../src/syntax/code-lines.js';
import { dialectOf, factsOf, grammarOf, LANGUAGE_NAMES, languageNamed } from '../../src/syntax/languages/index.js';
import { TEST_FILES } from '../../src/syntax/languages/test-files.js';
import { parseTree } from '../../src/syntax/tree/parser.js';

test.each(LANGUAGE_NAMES)('%s is found by each of its names and extensions', (language) => {
  const { aliases, extensions } = factsOf(language);
  for (const alias of [language, ...aliases]) expect(languageNamed(alias.toUpperCase())).toBe(language);
  for (const extension of extensions)
    expect(grammarOf(`a.${extension}`)).toBe({ tsx: 'tsx', h: 'c' }[extension] ?? language);
});

test.each(LANGUAGE_NAMES.filter(dialectOf))('the grammar of %s has the node kinds that it declares', (language) => {
  const { frames: _, emptyBlock: __, ...facts } = dialectOf(language);
  const root = parseTree(language, '');
  const isUnknown = (kind) => {
    try {
      root.find({ rule: { kind } });
      return false;
    } catch {
      return true;
    }
  };
  const kinds = Object.values(facts).flat();
  expect(isUnknown('no_such_kind')).toBe(true);
  expect(kinds.filter((kind) => typeof kind === 'string' && isUnknown(kind))).toEqual([]);
});

test('the globs for test files, which stored scars hold, stay as they are', () => {
  expect(TEST_FILES).toEqual(['{test,tests,__tests__,spec,e2e}/', '*{.test,.spec,_test,_spec,Test,Tests}.*', 'test_*']);
});

test("lines of code are counted by the language's own comment marks", () => {
  const code = 'run()\n-- why\nstop()';
  expect(hasMoreCodeLines(code, 2, factsOf('lua').comments)).toBe(false);
  expect(hasMoreCodeLines(code, 2, factsOf('python').comments)).toBe(true);
});
