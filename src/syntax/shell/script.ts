/** Text as far as the command line alone can tell it. The rest needs the files, or cannot be known. */
export type Text = readonly Piece[];

export type Piece =
  | string
  | { kind: 'file'; path: string }
  | { kind: 'output'; of: Invocation }
  /** A substitution, which drops its last line feeds. */
  | { kind: 'trimmed'; text: Text }
  | { kind: 'unknown' };

export interface Word {
  /** Without its quotes. An expansion that cannot be resolved stays as written. */
  value: string;
  text: Text;
  known: boolean;
  /** It holds an unquoted `*`, `?` or `[...]`. */
  glob?: boolean;
  /** As it was typed, when the shell expands a part of it that is not in quotes. */
  unquoted?: string;
  /** It stands for the files that `find` hands to another program. */
  search?: FindExpression;
}

/** The language of a command line that is not for a POSIX shell. */
export type ShellName = 'powershell';

export type Variables = Record<string, Word | undefined>;

export interface FindExpression {
  /** Absolute. */
  folder: string;
  /** A glob over a file's own name. */
  name: string;
  depth: number | undefined;
}

/** What must have succeeded for a program to be started at all, latest first. */
export interface Prerequisites {
  passed: readonly Invocation[];
  earlier: Prerequisites | undefined;
}

/** One program that a command line would really run, seen through wrappers, lists and `sh -c`. */
export interface Invocation {
  /** Without its folder or `.exe`. Empty when it cannot be known. */
  program: string;
  /** The program as it was named, such as `./scripts/check.sh`. */
  file: string;
  args: string[];
  /** The same arguments, with what is known of each. */
  words: Word[];
  /** The absolute folder that it acts in, after `cd` and `git -C`; undefined when that cannot be known. */
  cwd: string | undefined;
  /** As written, for messages. */
  text: string;
  /** The wrappers and shells that start it, outermost first. Each is an invocation too. */
  via: readonly Invocation[];
  /** It only starts other invocations of the script. */
  wraps: boolean;
  /** The variables that the line sets for it. */
  env: Readonly<Variables>;
  input: Text | undefined;
  /** What it takes from elsewhere as if they were arguments: statements on its input, or git's settings as `key=value`. */
  implied?: string[];
  /** The programs that its output is piped through. */
  pipedTo: string[];
  /** A pipe hides its status, because `pipefail` is not set. */
  masked: boolean;
  background: boolean;
  guard: Prerequisites | undefined;
}

/** A fact about files on which a command's status rests. In `both`, undefined is a status that no file tells. */
export type Premise =
  | { kind: 'exists' | 'file' | 'folder' | 'filled'; path: string }
  | { kind: 'holds'; path: string; text: string }
  | { kind: 'not'; of: Premise }
  | { kind: 'both'; of: (Premise | undefined)[] };

/** Paths are absolute; a redirect's is undefined when it cannot be known. It does not happen if `premise` is false. */
export type Effect = { premise?: Premise } & (
  | { kind: 'run'; invocation: Invocation }
  /** Another program does to files what this one would. */
  | { kind: 'like'; invocation: Invocation }
  | { kind: 'read'; path: string }
  | { kind: 'write'; path: string | undefined; text: Text; append: boolean }
);

export interface Script {
  invocations: Invocation[];
  /** The runs and the redirects, in order. */
  effects: Effect[];
  /** When the line exits 0, these did. */
  proven: ReadonlySet<Invocation>;
  /** When the line fails, one of these did. */
  suspects: ReadonlySet<Invocation>;
  /** Part of it could not be parsed and was left out. */
  broken: boolean;
  /** What it would take to see further. */
  questions: ReadonlySet<string>;
}

export const UNKNOWN: Text = [{ kind: 'unknown' }];

export function knownWord(value: string): Word {
  return { value, text: [value], known: true };
}

export function unknownWord(written: string): Word {
  return { value: written, text: UNKNOWN, known: false };
}

/** The part of a word from `start` on, as in the value of `--message=...`. */
export function sliceWord(word: Word, start: number): Word {
  const [first, ...rest] = word.text;
  const value = word.value.slice(start);
  if (typeof first !== 'string' || first.length < start) return unknownWord(value);
  return { ...word, value, text: [first.slice(start), ...rest] };
}

export function plainText(text: Text | undefined): string | undefined {
  return text?.every((piece) => typeof piece === 'string') ? text.join('') : undefined;
}

/** Text to be read as a command line, with a variable in the place of each part that is not known. */
export function sourceText(text: Text | undefined): string | undefined {
  if (!text?.some((piece) => typeof piece === 'string' && piece.trim() !== '')) return undefined;
  return text.map((piece) => (typeof piece === 'string' ? piece : '${unknown}')).join('');
}

/** Everything that must have succeeded before `invocation` starts, as in an `&&` chain. */
export function precedents(invocation: Invocation): Set<Invocation> {
  const found = new Set<Invocation>();
  for (let guard = invocation.guard; guard; guard = guard.earlier) {
    for (const passed of guard.passed) found.add(passed);
  }
  return found;
}
