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

export function errorOf(reply: Reply, hasToken: boolean): GitHubError {
  const { url, status, headers } = reply;
  const wait = rateLimitWait(reply);
  if (wait !== undefined) {
    const when = `Try again in ${Math.max(Math.ceil(wait / 60_000), 1)} min.`;
    return new GitHubError(
      RATE_LIMITED,
      "GitHub's rate limit is used up.",
      hasToken ? when : `${when} A token raises the limit. ${LOG_IN}`,
    );
  }
  const permissions = headers.get('x-accepted-github-permissions');
  const advice: Record<number, string> = {
    401: `The token is wrong or has expired. ${LOG_IN}`,
    403: headers.has('x-github-sso')
      ? "Authorize the token for the organization's single sign-on."
      : `Give the token read access to ${safeQuote(permissions ?? 'pull requests, actions and checks', 100)}.`,
    404: `It does not exist, or it is private and ${hasToken ? 'hidden from this token.' : `needs a token. ${LOG_IN}`}`,
  };
  const said = messageIn(reply.body);
  const message = `${url.host} answered ${status} for ${url.pathname}${said ? `: ${said}` : '.'}`;
  return new GitHubError(status, message, advice[status] ?? (status >= 500 ? 'Try again later.' : undefined));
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
