import { isAbsolute, join, resolve, toPosix } from '../syntax/paths.js';

export type Environment = Readonly<Record<string, string | undefined>>;

export function userHome(env: Environment): string {
  return toPosix(
    (process.platform === 'win32' ? env.USERPROFILE : env.HOME) || env.HOME || env.TMPDIR || '/nonexistent',
  );
}

/** Personal scars and the trust list. */
export function scarsHome(env: Environment): string {
  if (env.SCARS_HOME) return resolve(userHome(env), env.SCARS_HOME);
  // A relative one would be looked for in the project, where a clone could have put a trust list.
  if (env.XDG_CONFIG_HOME && isAbsolute(env.XDG_CONFIG_HOME)) return join(toPosix(env.XDG_CONFIG_HOME), 'scars');
  if (process.platform === 'win32' && env.APPDATA) return join(toPosix(env.APPDATA), 'scars');
  return join(userHome(env), process.platform === 'darwin' ? 'Library/Application Support' : '.config', 'scars');
}

/** What `scars add LANGUAGE` has fetched. Its name begins with a dot, so no scar is looked for in it. */
export function parsersFolder(home: string): string {
  return join(home, '.parsers');
}
