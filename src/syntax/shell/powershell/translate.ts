// PowerShell is put into the words of a POSIX shell, so that one walk follows both. It is parsed here because the one
// grammar on npm, tree-sitter-powershell 0.26, rejects everyday arguments such as `git checkout -- .` and `--format=%h`.
// test/clients/powershell.test.ts holds this parser to PowerShell's own.
import { NotPowerShell, Scanner } from './scanner.js';
import { body } from './statements.js';

export { powershellLaunches } from './launches.js';

export interface Translation {
  source: string;
  /** How each of its simple commands was written. */
  asWritten: ReadonlyMap<string, string>;
}

/** Undefined when the text has a syntax error. It throws a `RangeError` when it nests past the limit. */
export function translatePowerShell(text: string): Translation | undefined {
  const scanner = new Scanner(text.replaceAll('\r\n', '\n'));
  try {
    const source = body(scanner);
    scanner.expect(/$/y);
    return { source, asWritten: scanner.asWritten };
  } catch (error) {
    if (error instanceof NotPowerShell) return undefined;
    throw error;
  }
}
