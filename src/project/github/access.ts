// Where a host's API is, and the token that belongs to it.
import { spawnSync } from 'node:child_process';
import { ScarsError } from '../../errors.js';
import { type Environment, userHome } from '../home.js';
import type { Remote } from './remote.js';

export interface Access {
  /** Without a slash at its end. */
  rest: string;
  graphql: string;
  token: string | undefined;
  /** The origins to which the token may be sent. */
  trusted: string[];
}

const CLOUD_TOKENS = ['GH_TOKEN', 'GITHUB_TOKEN'];
const SERVER_TOKENS = ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'];
const CLOUD_HOST = /^(?:github\.com|[\w-]+\.ghe\.com)$/;
const GH_TIMEOUT_MS = 10_000;

export function findAccess({ origin }: Remote, env: Environment): Access {
  const { host } = new URL(origin);
  const named = addressIn(env, 'GITHUB_API_URL');
  const rest = named ?? (CLOUD_HOST.test(host) ? `https://api.${host}` : `${origin}/api/v3`);
  const graphql = addressIn(env, 'GITHUB_GRAPHQL_URL') ?? `${rest.replace(/\/v3$/, '')}/graphql`;
  const token = findToken(new URL(rest), named !== undefined, env);
  if (token !== undefined && !/^[!-~]+$/.test(token))
    throw new ScarsError('The GitHub token holds a space or a character that no token has.', 'Copy it again.');
  const trusted = [rest, ...(named ? [graphql] : [])].map((address) => new URL(address).origin);
  return { rest, graphql, token, trusted };
}

function addressIn(env: Environment, variable: string): string | undefined {
  const address = env[variable]?.trim().replace(/\/+$/, '');
  if (!address) return undefined;
  if (/^https?:\/\/[^@]+$/.test(address) && URL.canParse(address)) return address;
  throw new ScarsError(`${variable} is not a plain http or https address.`, 'Mend it, or unset it.');
}

function findToken(api: URL, isNamed: boolean, env: Environment): string | undefined {
  const firstOf = (names: readonly string[]): string | undefined =>
    names.map((name) => env[name]?.trim()).find(Boolean);
  const cloud = api.host.replace(/^api\./, '');
  if (CLOUD_HOST.test(cloud)) return firstOf(CLOUD_TOKENS) ?? storedToken(cloud, env);
  if (isNamed) return firstOf(['GITHUB_TOKEN', ...SERVER_TOKENS]) ?? storedToken(api.host, env);
  // A remote or an address may name any server. It gets a token only if the user has told gh of it.
  if (api.protocol !== 'https:' && !/^(?:localhost|127\.0\.0\.1|\[::1\])$/.test(api.hostname)) return undefined;
  const stored = storedToken(api.host, env);
  const isKnown = stored !== undefined || env.GH_HOST === api.host || env.GH_REPO?.startsWith(`${api.host}/`);
  return isKnown ? (firstOf(SERVER_TOKENS) ?? stored) : undefined;
}

/** From gh's settings or the keyring. With the variables set, gh would answer with them for any host. */
function storedToken(host: string, env: Environment): string | undefined {
  const { status, stdout } = spawnSync('gh', ['auth', 'token', `--hostname=${host}`], {
    // Windows looks for a program in the current folder first, which may be a cloned repository.
    cwd: userHome(env),
    env: Object.fromEntries(
      Object.entries(env).filter(([name]) => ![...CLOUD_TOKENS, ...SERVER_TOKENS].includes(name)),
    ),
    encoding: 'utf8',
    timeout: GH_TIMEOUT_MS,
    windowsHide: true,
  });
  return (status === 0 && stdout.trim()) || undefined;
}
