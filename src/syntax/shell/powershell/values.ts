/** A PowerShell value, in the words of a POSIX shell. */
export interface PowerShellValue {
  /** One word. */
  word: string;
  /** The substitutions in it, which run even where the value is lost. */
  runs: string;
  /** The words of a list's items. */
  items?: string[];
  /** The code of a script block. */
  block?: string;
  /** Its text, when that is written out. */
  literal?: string;
  /** It is a string, so `+` joins to it. */
  isText?: boolean;
  /** A command that succeeds just when the value is true. */
  test?: string;
  /** The command that it is the result of, for a call of .NET. */
  call?: string;
  /** The words of the files that it lists. */
  files?: string[];
  /** The variable that it is. */
  variable?: string;
}

/** A statement as POSIX code. It has a `value` when it is nothing but an expression. */
export interface PosixCode {
  code: string;
  value?: PowerShellValue;
  test?: string;
  files?: string[];
}

export const UNKNOWN_WORD = '"${unknown}"';
/** Stands between the items of a list that a cmdlet is given. */
export const ITEM_SEPARATOR = ',';

/** It adds no backslash, so those of a path can be told. */
export function quote(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'"'"'`)}'`;
}

export function literal(text: string): PowerShellValue {
  return { word: quote(text), runs: '', literal: text, isText: true };
}

/** A value that cannot be worked out from `parts`, whose commands still run. */
export function unknown(...parts: readonly PowerShellValue[]): PowerShellValue {
  const runs = parts.map((part) => part.runs).join('');
  return { word: UNKNOWN_WORD + runs, runs };
}

export function joined(parts: readonly PowerShellValue[]): PowerShellValue {
  if (parts.every((part) => part.literal !== undefined)) return literal(parts.map((part) => part.literal).join(''));
  const all = (key: 'word' | 'runs'): string => parts.map((part) => part[key]).join('');
  return { word: all('word'), runs: all('runs'), isText: true };
}

export function wordsOf({ items, word }: PowerShellValue): string[] {
  return items ?? [word];
}

export function list(values: readonly PowerShellValue[]): PowerShellValue {
  const items = values.flatMap(wordsOf);
  return { word: items.join("' '") || "''", runs: values.map(({ runs }) => runs).join(''), items };
}

/** What a statement gives. */
export function resultOf({ code, value, test, files }: PosixCode): PowerShellValue {
  const word = `"$( ${code}\n)"`;
  return value ?? { word, runs: word, test, files };
}

export function group(code: string): string {
  return `{ ${code}\n}`;
}

/** Code that may or may not run. */
export function perhaps(code: string): string {
  return `if test ${UNKNOWN_WORD}; then ${code}\nfi`;
}

export function withSlashes(word: string): string {
  return word.replaceAll('\\', '/');
}
