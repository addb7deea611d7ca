import { isScarData } from '../../engine/coverage.js';
import { type Config, isExempt } from '../../project/config.js';
import type { Evidence } from '../../scar/types.js';
import { compileGlobs } from '../../syntax/compile-globs.js';
import { matchesGlobs } from '../../syntax/globs.js';
import { dialectOf, languageOf } from '../../syntax/languages/index.js';
import { TEST_FILES } from '../../syntax/languages/test-files.js';
import { isNotebook } from '../../syntax/notebook.js';
import { isVendored } from '../../syntax/vendored.js';
import type { DraftSource } from '../draft.js';

export interface FixedFile {
  path: string;
  /** The whole file, or any piece of it that parses. */
  before: string;
  after: string;
}

/** A change that mended a mistake: a commit, or a reviewer's suggestion. */
export interface Fix {
  files: FixedFile[];
  source: DraftSource;
  /** Masked, with real dates. */
  evidence: Evidence[];
  /** What a person would call it: `commit 1a2b3c4`. */
  name: string;
  /** One line on why it was made. */
  subject: string;
  /** When it was made, in milliseconds. */
  time?: number;
}

const TESTS = compileGlobs(TEST_FILES);
/** Code that is built, or that only shows or exercises the product. What changes there is no mistake of the product. */
const NOT_PRODUCT = compileGlobs([
  '{dist,testdata,fixtures,__fixtures__,__mocks__,playground,examples,samples,benchmarks,docs}/',
  '*[-_.]{test,tests}/',
  '*.{d,test-d}.*',
  'conftest.py',
]);

export function isTestFile(path: string): boolean {
  return matchesGlobs(TESTS, path);
}

/** Code that the project's own people wrote, in a language whose fixes can be read. */
export function isOwnCode(path: string, config: Config): boolean {
  const isReadable = dialectOf(languageOf(path)) !== undefined && !isNotebook(path);
  return isReadable && !isVendored(path) && !isScarData(path) && !isExempt(config, path);
}

export function canTeach(path: string, config: Config): boolean {
  return isOwnCode(path, config) && !isTestFile(path) && !matchesGlobs(NOT_PRODUCT, path);
}
