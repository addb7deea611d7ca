import fs from 'node:fs';
import { join, sep } from 'node:path';

declare const SCARS_BUILD: string | undefined;

/** Changes whenever the code does. Caches carry it. */
export const BUILD: string = typeof SCARS_BUILD === 'string' ? SCARS_BUILD : 'source';

/** A file that ships with the package. `src/` and `dist/` both lie directly under its root. */
export function packageFile(...parts: string[]): string {
  return join(import.meta.dirname, '..', ...parts).replaceAll(sep, '/');
}

export function packageVersion(): string {
  return (JSON.parse(fs.readFileSync(packageFile('package.json'), 'utf8')) as { version: string }).version;
}
