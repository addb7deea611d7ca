import { isScarData } from '../../engine/coverage.js';
import { type Config, isExempt } from '../../project/config.js';
import { isVendored } from '../../prove/rewind/vendored.js';
import type { Evidence } from '../../scar/types.js';
import { compileGlobs } from '../../syntax/compile-globs.js';
import { matchesGlobs } from '../../syntax/globs.js';
import { TEST_FILES } from '../../syntax/languages/test-files.js';
import type { DraftSource } from '../draft.js';
import { dialectOf } from './syntax/dialects.js';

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
const BUILT = /(?:^|\/)(?:dist|testdata|fixtures|__fixtures__)\//;

export function isTestFile(path: string): boolean {
  return matchesGlobs(TESTS, path);
}

/** Code that the project's own people wrote, in a language whose fixes can be read. */
export function isOwnCode(path: string, config: Config): boolean {
  return dialectOf(path) !== undefined && !isVendored(path) && !isScarData(path) && !isExempt(config, path);
}

export function canTeach(path: string, config: Config): boolean {
  return isOwnCode(path, config) && !isTestFile(path) && !BUILT.test(path);
}
