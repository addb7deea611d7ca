// In the hook's bundle, the build puts off loading the parser until its first use.
import { parse } from 'smol-toml';

type Table = Readonly<Record<string, unknown>>;

/** The top table, which is empty when the text is not TOML. */
export function readToml(text: string): Table {
  try {
    return parse(text);
  } catch {
    return {};
  }
}

/** The value under these keys, one inside the other. */
export function tomlValue(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((table, key) => (table && Object.hasOwn(table, key) ? (table as Table)[key] : undefined), value);
}

/** A string, or the strings of an array. */
export function tomlStrings(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === 'string');
}
