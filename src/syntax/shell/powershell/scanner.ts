import { LIMITS } from '../../../limits.js';
import type { PowerShellValue } from './values.js';

/** White space, comments, and a line feed behind a backtick. */
const BLANKS = /(?:[^\S\n]+|`\n|<#[\s\S]*?#>|#[^\n]*)/y;

/** PowerShell runs no part of a text that it cannot parse. */
export class NotPowerShell extends Error {}

/** A place in a PowerShell text, and what the text has declared so far. */
export class Scanner {
  at = 0;
  /** How each simple command of the translation was written. */
  readonly asWritten = new Map<string, string>();
  /** A shell's variable holds only text. These hold a list or a block, and are put in where they are used. */
  readonly held = new Map<string, PowerShellValue>();
  /** By their names in lower case: whether each declares parameters. */
  readonly functions = new Map<string, boolean>();
  /** Likewise, what each stands for. */
  readonly aliases = new Map<string, PowerShellValue>();
  /** The constructs that are open, outermost first. */
  readonly inside: ('branch' | 'block' | 'function' | 'try' | 'group')[] = [];
  /** How much more text the held values may add. */
  roomLeft: number = LIMITS.commandChars;

  constructor(readonly text: string) {}

  /** What a sticky `pattern` matches here. */
  peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text)?.[0];
  }

  take(pattern: RegExp): string | undefined {
    const found = this.peek(pattern);
    this.at += found?.length ?? 0;
    return found;
  }

  expect(pattern: RegExp): string {
    const found = this.take(pattern);
    if (found === undefined) throw new NotPowerShell();
    return found;
  }

  skipBlanks(): this {
    while (this.take(BLANKS));
    if (this.peek(/<#/y)) throw new NotPowerShell();
    return this;
  }

  skipLines(): this {
    while (this.skipBlanks().take(/\n/y));
    return this;
  }

  /** Takes `pattern` from this line or a later one, or else stays here. */
  takeAhead(pattern: RegExp): string | undefined {
    const start = this.at;
    const found = this.skipLines().take(pattern);
    if (found === undefined) this.at = start;
    return found;
  }

  /** It throws a `RangeError` past the limit of nesting, as the stack would. */
  within<Result>(construct: Scanner['inside'][number], read: () => Result): Result {
    if (this.inside.push(construct) > LIMITS.commandNesting) throw new RangeError('It nests too deeply.');
    const result = read();
    this.inside.pop();
    return result;
  }
}
