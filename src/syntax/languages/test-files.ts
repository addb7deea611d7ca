import { factsOf, LANGUAGE_NAMES } from './index.js';

const FOLDERS = '{test,tests,__tests__,spec,e2e}/';
const names = [...new Set(LANGUAGE_NAMES.flatMap((language) => factsOf(language).testNames))];
const endings = names.filter((name) => name.startsWith('*')).map((name) => name.slice(1));
const isWord = (ending: string): number => Number(/^[A-Z]/.test(ending));

/** Globs for the test files of every language. They are written into scars, so they are few and keep their order. */
export const TEST_FILES: readonly string[] = [
  FOLDERS,
  `*{${endings.sort((a, b) => isWord(a) - isWord(b))}}.*`,
  ...names.filter((name) => name.endsWith('*')),
];
