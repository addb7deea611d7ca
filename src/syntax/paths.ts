// Every path inside scars has forward slashes. A Windows path is recognised by its shape and not by the
// platform, because transcripts and diffs travel between machines.
import { posix } from 'node:path';

const DRIVE = /^[A-Za-z]:(?=[\\/]|$)/;
const UNC = /^(?:\\\\|\/\/)[^\\/]+[\\/][^\\/]+/;

export const { basename, extname } = posix;

function volumeOf(path: string): string {
  // The hook asks hundreds of times, and a regex must be compiled first.
  if (path[0] === '/' ? path[1] !== '/' : path[0] !== '\\' && path[1] !== ':') return '';
  return (
    DRIVE.exec(path)?.[0] ??
    (path.startsWith('\\\\') || process.platform === 'win32' ? (UNC.exec(path)?.[0] ?? '') : '')
  );
}

/** Node's own normalizing goes letter by letter, which costs the hook a millisecond. */
function isNormal(path: string): boolean {
  const closed = `${path}/`;
  return (
    path[0] === '/' &&
    !closed.includes('//') &&
    !closed.includes('/./') &&
    !closed.includes('/../') &&
    !path.includes('\\')
  );
}

export function toPosix(path: string): string {
  const plain = path.startsWith('\\\\?\\') ? path.slice(4) : path;
  if (process.platform !== 'win32' && !volumeOf(plain)) return plain;
  return plain.replaceAll('\\', '/').replace(DRIVE, (drive) => drive.toUpperCase());
}

export function isAbsolute(path: string): boolean {
  return path.startsWith('/') || volumeOf(path) !== '';
}

/** `path` made absolute against the absolute folder `base`. It never consults the process's own folder. */
export function resolve(base: string, path = '.'): string {
  if (path === '.' && isNormal(base)) return base;
  const from = toPosix(base);
  const onWindows = volumeOf(from) !== '';
  // Git Bash writes C:\src as /c/src.
  const to = toPosix(onWindows ? path.replace(/^\/([a-z])(?=\/|$)/i, '$1:').replaceAll('\\', '/') : path);
  const full = isAbsolute(to) ? to : `${from}/${to}`;
  if (isNormal(full)) return full;
  const volume = volumeOf(full);
  return volume + posix.resolve('/', full.slice(volume.length));
}

export function join(base: string, ...parts: string[]): string {
  const plain = [base, ...parts].join('/');
  if (isNormal(plain)) return plain;
  const volume = volumeOf(base);
  return volume + posix.join(volume ? base.slice(volume.length) || '/' : base, ...parts);
}

export function dirname(path: string): string {
  const volume = volumeOf(path);
  return volume + posix.dirname(volume ? path.slice(volume.length) || '/' : path);
}

/** `path` relative to `root` ('' for the root itself), or undefined when it lies outside. Both are absolute. */
export function within(root: string, path: string): string | undefined {
  const prefix = root.endsWith('/') ? root : `${root}/`;
  const head = `${path}/`.slice(0, prefix.length);
  const same = head === prefix || (volumeOf(root) !== '' && head.toLowerCase() === prefix.toLowerCase());
  return same ? path.slice(prefix.length) : undefined;
}

/** `folder`, then each folder above it. */
export function* ancestors(folder: string): Generator<string> {
  for (let current = folder; ; current = dirname(current)) {
    yield current;
    if (dirname(current) === current) return;
  }
}
