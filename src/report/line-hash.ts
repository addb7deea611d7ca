// GitHub's code scanning follows an alert from commit to commit by this hash of its line, and by no other fingerprint.
// Its uploader warns when the value is not the one that it works out itself:
// https://github.com/github/codeql-action/blob/main/src/fingerprints.ts

/** How many characters count, from the line's start onwards, without spaces and tabs. */
const WINDOW = 100;
const BASE = 37n;
const END_OF_FILE = '\uFFFF';

/** Gives a line's `HASH:N`, where it is the Nth line of `text` with that hash. Lines count from 1. */
export function lineHasher(text: string): (line: number) => string | undefined {
  const dense = text.replace(/\r\n?/g, '\n').replace(/[ \t]/g, '') + END_OF_FILE + '\0'.repeat(WINDOW);
  const starts = [0, ...[...dense.matchAll(/\n/g)].map(({ index }) => index + 1)];
  return (line) => {
    const start = starts[line - 1];
    if (start === undefined) return undefined;
    const window = dense.slice(start, start + WINDOW);
    const hash = window
      .split('')
      .reduce((sum, unit) => BigInt.asUintN(64, sum * BASE + BigInt(unit.charCodeAt(0))), 0n);
    const count = starts.slice(0, line).filter((earlier) => dense.startsWith(window, earlier)).length;
    return `${hash.toString(16)}:${count}`;
  };
}
