import { loadPackage } from './load.js';

type Table = Readonly<Record<string, unknown>>;

/** The top table, which is empty when the text is not TOML. The parser is loaded here, as few calls of the hook need it. */
export function readToml(text: string): Table {
  const { parse, TomlError } = loadPackage<typeof import('smol-toml')>('smol-toml');
  try {
    return parse(text);
  } catch (error) {
    if (error instanceof TomlError) return {};
    throw error;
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
