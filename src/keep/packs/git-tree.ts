// A pack from git. Its commit is fetched into a scratch repository and never checked out, so no filter or hook runs.
import fs from 'node:fs';
import os from 'node:os';
import { messageOf, ScarsError } from '../../errors.js';
import { readBlobs } from '../../project/git/objects.js';
import { findCommit, type GitPlace, git, splitFields, tryGit } from '../../project/git/run.js';
import type { Environment } from '../../project/home.js';
import { join, toPosix } from '../../syntax/paths.js';
import { suggest } from '../../syntax/suggest.js';
import { type PackSource, withoutCredentials } from './source.js';
import { type SourceTree, subtree } from './tree.js';

type GitSource = Extract<PackSource, { kind: 'git' }>;

const FETCH_MS = 120_000;
const LINK_MODE = '120000';
/** An address may come from a cloned repository's record, and git's other protocols start programs. */
const PROTOCOLS = 'https:http:ssh:git:file';
/** Git sets these for its hooks, and they would point at the project. */
const OF_THE_PROJECT = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY)$/;
/** Anything else could be read as an option or a refspec. */
const PLAIN_REF = /^[^\s*+^-][^\s*:]*$/;

/** The tree can be read only while `use` runs. */
export function withGitTree<Result>(env: Environment, source: GitSource, use: (tree: SourceTree) => Result): Result {
  const own = Object.entries(env).filter(([name]) => !OF_THE_PROJECT.test(name));
  const root = fs.mkdtempSync(join(toPosix(os.tmpdir()), 'scars-pack-'));
  const place = { root, env: { ...Object.fromEntries(own), GIT_ALLOW_PROTOCOL: PROTOCOLS } };
  try {
    git(place, ['init', '--quiet', '--template=']);
    const tags = tagsOf(place, source.url);
    const ref = source.ref || 'HEAD';
    const commit = fetchCommit(place, source.url, ref);
    if (!commit) {
      const message = `${withoutCredentials(source.url)} has no branch, tag or commit "${ref}" to fetch.`;
      throw new ScarsError(message, suggest(ref, tags) || undefined);
    }
    const tree = { ...treeAt(place, commit), newerTags: tags.slice(0, Math.max(0, tags.indexOf(ref))) };
    return use(source.folder ? subtree(tree, source.folder) : tree);
  } finally {
    fs.rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  }
}

function fetchCommit(place: GitPlace, url: string, ref: string): string | undefined {
  const fetch = (flags: string[], refspec: string): boolean =>
    tryGit(place, ['fetch', '--quiet', '--no-recurse-submodules', ...flags, '--', url, refspec], {
      timeoutMs: FETCH_MS,
    }) !== undefined;
  if (!PLAIN_REF.test(ref)) return undefined;
  // Some servers make no shallow copy.
  if (fetch(['--depth=1', '--no-tags'], ref) || fetch(['--no-tags'], ref)) return findCommit(place, 'FETCH_HEAD');
  // A short commit id can only be looked up here.
  return /^[\da-f]+$/.test(ref) && fetch(['--tags'], 'refs/heads/*:refs/fetched/*')
    ? findCommit(place, ref)
    : undefined;
}

/** Latest first. It is the first question to the server, so this is where one that is out of reach shows. */
function tagsOf(place: GitPlace, url: string): string[] {
  try {
    const listing = git(place, ['ls-remote', '--tags', '--refs', '--sort=-v:refname', '--', url], {
      timeoutMs: FETCH_MS,
    });
    return listing.match(/(?<=\trefs\/tags\/).+/g) ?? [];
  } catch (error) {
    throw new ScarsError(
      withoutCredentials(`${url} could not be reached: ${messageOf(error).split('\n')[0]}`),
      'Check the address, the network, and that `git clone` of it needs no prompt.',
    );
  }
}

function treeAt(place: GitPlace, commit: string): SourceTree {
  const entries = splitFields(git(place, ['ls-tree', '-r', '-z', commit])).flatMap((line) => {
    const [, mode, id = '', path = ''] = /^(\d+) blob (\w+)\t(.*)$/s.exec(line) ?? [];
    return mode ? { isLink: mode === LINK_MODE, id, path } : [];
  });
  const ids = new Map(entries.map(({ path, id }) => [path, id]));
  const read: SourceTree['read'] = (paths) =>
    readBlobs(
      place,
      paths.map((path) => ids.get(path) ?? 'none'),
    );
  const links = entries.flatMap(({ isLink, path }) => (isLink ? path : []));
  const targets = read(links);
  return {
    files: entries.flatMap(({ isLink, path }) => (isLink ? [] : path)),
    links: new Map(links.map((path, index) => [path, targets[index] ?? '/'])),
    read,
    commit,
  };
}
