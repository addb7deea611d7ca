// Which repository on which host a project means, by the rules of `gh`.
import { ScarsError } from '../../errors.js';
import { tryGit } from '../git/run.js';
import type { Project } from '../project.js';

export interface Remote {
  /** Of its web pages, as in `https://github.com`. */
  origin: string;
  owner: string;
  name: string;
}

const NAME = /^(?!\.+$)[\w.-]+$/;
/** A fork's pull requests are in the repository that it came from. */
const PREFERRED_REMOTES = ['upstream', 'github', 'origin'];

/** `42`, `#42`, or the pull request's address. */
export function parsePullRequest(written: string | number): { number: number; remote?: Remote } {
  const [, address, digits] =
    /^(?:(https?:\/\/.+)\/pull\/|#)?([1-9]\d{0,9})(?:[/?#].*)?$/.exec(String(written).trim()) ?? [];
  const remote = address === undefined ? undefined : remoteAt(address, '');
  if (!digits || (address && !remote))
    throw new ScarsError(`"${written}" is not a pull request.`, 'Give its number, as in --pr 42, or its address.');
  return { number: Number(digits), remote };
}

export function findRemote(project: Project): Remote {
  const { GH_REPO, GH_HOST, GITHUB_REPOSITORY } = project.env;
  const host = GH_HOST || 'github.com';
  if (GH_REPO) {
    const named = namedRemote(GH_REPO, host);
    if (!named) throw new ScarsError(`GH_REPO is "${GH_REPO}".`, 'Write it as OWNER/REPO or HOST/OWNER/REPO.');
    return named;
  }
  const remotes = gitRemotes(project, host);
  const isOnHost = ({ origin }: Remote): boolean => new URL(origin).host === host;
  const remote =
    remotes.find((each) => each.isDefault && (!GH_HOST || isOnHost(each))) ??
    remotes.find(isOnHost) ??
    remotes[0] ??
    namedRemote(GITHUB_REPOSITORY ?? '', host);
  if (remote) return { origin: remote.origin, owner: remote.owner, name: remote.name };
  throw new ScarsError(
    'No git remote of this project names a repository on GitHub.',
    "Add one, set GH_REPO=OWNER/REPO, or give the pull request's address.",
  );
}

function namedRemote(written: string, host: string): Remote | undefined {
  if (written.includes('://')) return remoteAt(written, host);
  return remoteAt(`https://${written.split('/').length === 2 ? `${host}/` : ''}${written}`, host);
}

/**
 * `gh repo set-default` marks a remote with `base`. To choose a repository that has no remote, such as a fork's
 * parent, it marks one with that repository's OWNER/REPO, and means the same host.
 */
function gitRemotes(project: Project, host: string): (Remote & { isDefault: boolean })[] {
  const settings = tryGit(project, ['config', '--get-regexp', '^remote\\..*\\.gh-resolved$']) ?? '';
  const marks = new Map(
    [...settings.matchAll(/^remote\.(\S+)\.gh-resolved (\S+)/gm)].map(([, name, mark]) => [name, mark]),
  );
  const rank = (name: string): number => [...PREFERRED_REMOTES, name].indexOf(name);
  return [...(tryGit(project, ['remote', '-v']) ?? '').matchAll(/^(\S+)\t(\S+) \(fetch\)/gm)]
    .sort(([, a = ''], [, b = '']) => rank(a) - rank(b))
    .flatMap(([, name, address = '']) => {
      const remote = remoteAt(address, host);
      const marked = namedRemote(marks.get(name) ?? '', host);
      return remote ? { ...(marked ?? remote), origin: remote.origin, isDefault: marks.has(name) } : [];
    });
}

/** `aliased` is the host for a name that only the user's SSH settings know, such as `github-work`. */
function remoteAt(address: string, aliased: string): Remote | undefined {
  const spelled = address.includes('://') ? address : address.replace(/^([^/:]{2,}):\/?/, 'ssh://$1/');
  if (!URL.canParse(spelled)) return undefined;
  const url = new URL(spelled);
  const [owner = '', name = '', ...rest] = url.pathname.replace(/^\/|(?:\.git)?\/?$/g, '').split('/');
  if (!url.hostname || !NAME.test(owner) || !NAME.test(name) || rest.length > 0) return undefined;
  const host = url.hostname.toLowerCase();
  if (/^(?:(?:www|ssh)\.)?github\.com$/.test(host)) return { origin: 'https://github.com', owner, name };
  if (/^https?:$/.test(url.protocol)) return { origin: url.origin, owner, name };
  const origin = `https://${/^(?:[^.]+|github\.com-.*)$/.test(host) ? aliased : host}`;
  return URL.canParse(origin) ? { origin, owner, name } : undefined;
}
