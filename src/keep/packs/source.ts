// Where a pack comes from, as the user types it and as its record keeps it.
import { posix } from 'node:path';
import { ScarsError } from '../../errors.js';
import { statOf } from '../../project/files.js';
import { type Project, SCARS_FOLDER } from '../../project/project.js';
import { loadPackage } from '../../syntax/load.js';
import { ancestors, isAbsolute, join, resolve, toPosix } from '../../syntax/paths.js';

export type PackSource =
  /** `path` is absolute, or from the project's root. */
  | { kind: 'folder'; path: string }
  | { kind: 'package'; name: string }
  | { kind: 'git'; url: string; ref: string; folder: string };

const GIT_ADDRESS = /^(?:git\+|[a-z]+:\/\/|[\w.-]+@[\w.-]+:)/;
const PACKAGE_NAME = /^(?:@[\w][\w.-]*\/)?[\w][\w.-]*$/;
/** A token in an address must reach neither a committed file nor the screen. An SSH user's name is no secret. */
const CREDENTIALS = /(https?:\/\/)[^/\s]*@/g;

export const PACK_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,99}$/u;

/** Whether `scars add` should take a word for a pack. */
export function isPackSource(project: Project, typed: string): boolean {
  return (
    /[/\\:]|^\./.test(typed) || isFolder(resolve(project.cwd, typed)) || packageFolder(project, typed) !== undefined
  );
}

/** A relative folder is looked for from `base`. */
export function parseSource(project: Project, typed: string, base: string): PackSource {
  if (GIT_ADDRESS.test(typed)) {
    const [, url = '', ref = '', folder = ''] = /^(?:git\+)?([^#]*)(?:#([^:]*)(?::(.*))?)?$/s.exec(typed) ?? [];
    return { kind: 'git', url, ref, folder: folder.replace(/^\.?\/+|\/+$/g, '') };
  }
  const [path, name] = [resolve(base, typed), typed.replace(/^npm:/, '')];
  if (PACKAGE_NAME.test(name) && (name !== typed || !isFolder(path))) return { kind: 'package', name };
  return { kind: 'folder', path: isAbsolute(toPosix(typed)) ? path : fromRoot(project, path) };
}

/** `parseSource` reads it back. */
export function describeSource(source: PackSource): string {
  if (source.kind === 'folder') return source.path;
  if (source.kind === 'package') return `npm:${source.name}`;
  const { url, ref, folder } = source;
  return `git+${withoutCredentials(url)}${ref || folder ? `#${ref}` : ''}${folder && `:${folder}`}`;
}

export function withoutCredentials(text: string): string {
  return text.replace(CREDENTIALS, '$1');
}

/** Whatever their versions. */
export function isSameSource(project: Project, a: PackSource, b: PackSource): boolean {
  const placeOf = (source: PackSource): string => {
    if (source.kind === 'folder') return resolve(project.root, source.path);
    return describeSource(
      source.kind === 'git' ? { ...source, url: source.url.replace(/(?:\.git)?\/*$/, ''), ref: '' } : source,
    );
  };
  return placeOf(a) === placeOf(b);
}

/** The last part of its address that tells something. */
export function nameOf(project: Project, source: PackSource): string {
  const address =
    source.kind === 'package'
      ? source.name.replace('/', '-')
      : source.kind === 'git'
        ? `${source.url.replace(/\/?\.git\/*$/, '')}/${source.folder}`
        : resolve(project.root, source.path);
  const last = address.split(/[/:]/).findLast((part) => !['', SCARS_FOLDER, 'scars'].includes(part)) ?? '';
  return (
    last
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_.]+/gu, '-')
      .replace(/^[_.-]+|[.-]+$/g, '') || 'pack'
  );
}

/** It throws a `ScarsError` when there is no such folder on this machine. */
export function folderOf(project: Project, source: Exclude<PackSource, { kind: 'git' }>): string {
  const folder = source.kind === 'folder' ? resolve(project.root, source.path) : packageFolder(project, source.name);
  if (folder && isFolder(folder)) return folder;
  throw source.kind === 'folder'
    ? new ScarsError(`${folder} does not exist, or is not a folder.`, 'A pack is a folder of scars.')
    : new ScarsError(
        `"${source.name}" is neither a folder nor a package that this project has installed.`,
        'Install it first, or name a folder or git+URL.',
      );
}

/** It is only looked for. None of its code is loaded. */
function packageFolder({ cwd, root }: Project, name: string): string | undefined {
  if (!PACKAGE_NAME.test(name)) return undefined;
  const installed = [...ancestors(cwd)].map((folder) => join(folder, 'node_modules', name)).find(isFolder);
  if (installed || !process.versions.pnp) return installed;
  try {
    // Yarn's Plug'n'Play has no node_modules.
    type Pnp = { resolveToUnqualified(name: string, from: string): string };
    return toPosix(loadPackage<Pnp>('pnpapi').resolveToUnqualified(name, `${root}/`));
  } catch {
    return undefined;
  }
}

function fromRoot({ root }: Project, path: string): string {
  const relative = posix.relative(root, path);
  return relative.startsWith('..') ? relative : `./${relative}`;
}

function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() === true;
}
