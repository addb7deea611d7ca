// Reading one key of the front matter, so that a fault is reported at its line.
import { messageOf, ScarsError } from '../errors.js';
import { compileGlobs } from '../syntax/compile-globs.js';
import type { Globs } from '../syntax/globs.js';
import { LANGUAGE_NAMES, languageNamed } from '../syntax/languages/index.js';
import { templateOf } from '../syntax/languages/templates.js';
import { suggest } from '../syntax/suggest.js';
import type { KeyPath } from '../syntax/yaml.js';

/** A fault in the value at `path`. */
export class KeyError extends Error {
  constructor(
    readonly path: KeyPath,
    message: string,
  ) {
    super(message);
  }
}

/** What a trigger or condition takes from the scar around it. */
export interface ScarSetting {
  /** The scar's own, for finding a script. */
  file: string;
  languages: string[];
  /** Reports a fault that is no reason to stop enforcing the scar. */
  warn(fault: string): void;
}

/** A function for each key of `Spec`, which gets that key's value. */
export type KeyTable<Spec, Result, Context> = {
  [Key in keyof Spec]-?: (value: NonNullable<Spec[Key]>, context: Context) => Result;
};

/** Compiles the keys that `spec` has, in the order of `table`. */
export function compileKeys<Spec, Result, Context>(
  spec: NoInfer<Spec>,
  table: KeyTable<Spec, Result, Context>,
  context: Context,
): Result[] {
  return (Object.keys(table) as (keyof Spec & string)[]).flatMap((key) => {
    const value = spec[key];
    return value === undefined || value === null ? [] : [under(key, () => table[key](value, context))];
  });
}

/** Compiles a value that is one item or a list of them. */
export function eachOf<Spec, Result>(specs: Spec | Spec[] | undefined, compile: (one: Spec) => Result[]): Result[] {
  return listOf(specs).flatMap((one, index) =>
    Array.isArray(specs) ? under(index, () => compile(one)) : compile(one),
  );
}

export function listOf<Item>(value: Item | Item[] | null | undefined): Item[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

export function compileLanguages(written: string | string[] | undefined): string[] {
  return listOf(written).map((name) => {
    const language = languageNamed(name);
    if (language) return language;
    const template = templateOf(`.${name}`);
    const advice =
      template &&
      `Its code counts as ${template.languages.join(' or ')}. For its markup, write paths: '*${template.ending}'.`;
    throw new ScarsError(`Unknown language "${name}".`, advice ?? suggest(name, LANGUAGE_NAMES));
  });
}

export function globs(value: string | string[]): Globs {
  return compileGlobs(listOf(value));
}

export function strings(value: string | number | (string | number)[]): string[] {
  return listOf(value).map(String);
}

export function optional<Value, Result>(
  value: Value | undefined,
  compile: (value: Value) => Result,
): Result | undefined {
  return value === undefined ? undefined : compile(value);
}

export function under<Result>(key: string | number, compile: () => Result): Result {
  try {
    return compile();
  } catch (error) {
    throw new KeyError([key, ...(error instanceof KeyError ? error.path : [])], messageOf(error));
  }
}
