// What a refused request means, and whether to try it again.
import { ScarsError } from '../../errors.js';
import { safeQuote } from '../../syntax/secrets.js';
import { oneLine } from '../../syntax/text.js';

export interface Reply {
  url: URL;
  status: number;
  headers: Headers;
  body: string;
}

export class GitHubError extends ScarsError {
  constructor(
    /** Zero when there was no usable answer. */
    readonly status: number,
    message: string,
    advice?: string,
  ) {
    super(message, advice);
  }
}

/** The status of every rate limit's error, although GitHub sends some as 403. */
export const RATE_LIMITED = 429;
const USUAL_WAIT_MS = 60_000;
const LOG_IN = 'Run `gh auth login`, or set GITHUB_TOKEN.';

/** How long GitHub asks us to wait. Undefined when the reply is not a rate limit. */
export function rateLimitWait({ status, headers, body }: Reply): number | undefined {
  if (status !== 403 && status !== RATE_LIMITED) return undefined;
  const seconds = Number.parseFloat(headers.get('retry-after') ?? '');
  if (seconds >= 0) return seconds * 1000;
  if (headers.get('x-ratelimit-remaining') === '0') {
    const reset = Number.parseFloat(headers.get('x-ratelimit-reset') ?? '') * 1000;
    return Number.isNaN(reset) ? USUAL_WAIT_MS : Math.max(reset - Date.now(), 0) + 1000;
  }
  return status === RATE_LIMITED || /rate limit|abuse detection/i.test(body) ? USUAL_WAIT_MS : undefined;
}

export function errorOf(reply: Reply, token: string | undefined): GitHubError {
  const hasToken = token !== undefined;
  const { url, status } = reply;
  const wait = rateLimitWait(reply);
  if (wait !== undefined) {
    const when = `Try again in ${Math.max(Math.ceil(wait / 60_000), 1)} min.`;
    return new GitHubError(
      RATE_LIMITED,
      "GitHub's rate limit is used up.",
      hasToken ? when : `${when} A token raises the limit. ${LOG_IN}`,
    );
  }
  const message = `${url.host} answered ${status} for ${url.pathname}`;
  const said = messageIn(reply.body);
  return new GitHubError(status, said ? `${message}: ${said}` : `${message}.`, adviceFor(reply, token));
}

function adviceFor({ url, status, headers, body }: Reply, token: string | undefined): string | undefined {
  if (status === 401) return `The token is wrong or has expired. ${LOG_IN}`;
  if (status !== 403 && status !== 404) return status >= 500 ? 'Try again later.' : undefined;
  if (headers.has('x-github-sso')) return "Authorize the token for the organization's single sign-on.";
  // GitHub names `checks=read` as the permission that is missing, but offers it only to apps.
  const isFineGrained = token?.startsWith('github_pat_') || body.includes('by personal access token');
  if (isFineGrained && /\/check-runs(?:$|\/\d)/.test(url.pathname))
    return 'A fine-grained token cannot read checks. Use a classic token, or the one from `gh auth login`.';
  if (status === 404)
    return `It does not exist, or it is private and ${token ? 'hidden from this token.' : `needs a token. ${LOG_IN}`}`;
  if (!token) return `It needs a token. ${LOG_IN}`;
  const permissions = headers.get('x-accepted-github-permissions') ?? 'this part of the repository';
  return `Give the token read access to ${safeQuote(permissions, 100)}.`;
}

/** The words of an error body, which may not be JSON. */
export function messageIn(body: string): string | undefined {
  try {
    const { message, errors } = JSON.parse(body) as { message?: unknown; errors?: { message?: unknown }[] };
    const said = [message, errors?.[0]?.message, errors?.[0]].find((each) => typeof each === 'string');
    return said ? safeQuote(oneLine(said), 200).replace(/\.?$/, '.') : undefined;
  } catch {
    return undefined;
  }
}
