import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { ScarsError } from '../../errors.js';
import { loadPackage } from '../../syntax/load.js';
import type { Fields } from '../payload.js';

export interface Database {
  prepare(sql: string): { all(values: unknown[]): Fields[]; iterate(values: unknown[]): Iterable<Fields> };
  close(): void;
}

/** Opens the database for reading, with what its write-ahead log holds. */
export function openDatabase(file: string): Database {
  // With no log there is no writer, and an ordinary reader would leave an empty log beside the user's file.
  const mode = fs.existsSync(`${file}-wal`) ? 'mode=ro' : 'immutable=1';
  return new (loadDriver())(`${pathToFileURL(file).href}?${mode}`);
}

function loadDriver(): new (address: string) => Database {
  try {
    return loadPackage('libsql');
  } catch {
    throw new ScarsError(
      "OpenCode's sessions cannot be read, because the optional package libsql is missing or has no build for this platform.",
      'Install scars again with its optional dependencies.',
    );
  }
}
