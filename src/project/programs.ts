import { dirname, isAbsolute, join, toPosix } from '../syntax/paths.js';
import { statOf, tryReadText } from './files.js';
import type { Environment } from './home.js';

export function findProgram(name: string, env: Environment): string | undefined {
  const windows = process.platform === 'win32';
  const folders = (env.PATH ?? env.Path ?? '').split(windows ? ';' : ':').map(toPosix);
  // A package manager puts its own bin folders on PATH for one run only.
  const lasting = folders.filter((folder) => isAbsolute(folder) && !folder.endsWith('/node_modules/.bin'));
  const names = windows ? [`${name}.exe`, `${name}.cmd`] : [name];
  return lasting.flatMap((folder) => names.map((file) => join(folder, file))).find(isRunnable);
}

/** Windows has no such mode bits, and goes by the name. */
function isRunnable(file: string): boolean {
  const stats = statOf(file);
  return stats?.isFile() === true && (process.platform === 'win32' || (stats.mode & 0o111) !== 0);
}

/** The words that start a program without a shell. On Windows npm installs a `.cmd` shim, which names the real file. */
export function launchWords(file: string): string[] {
  const shim = file.endsWith('.cmd') ? tryReadText(file) : undefined;
  const target = /"%~?dp0%?\\([^"]+)"\s+%\*/.exec(shim ?? '')?.[1];
  if (!target) return [file];
  const real = join(dirname(file), target.replaceAll('\\', '/'));
  return real.endsWith('.exe') ? [real] : [process.execPath, real];
}
