// One request to GitHub, with its redirects and retries.
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, messageOf } from '../../errors.js';
import { describeSize, LIMITS } from '../../limits.js';
import type { Access } from './access.js';
import { errorOf, GitHubError, type Reply, rateLimitWait } from './failures.js';

export interface Request {
  url: URL;
  accept?: string;
  /** With it, the request is a POST. */
  body?: string;
}

const MOST_TRIES = 3;
const MOST_REDIRECTS = 5;
const LONGEST_WAIT_MS = 61_000;
const BACK_OFF_MS = 300;
const TIMEOUT_MS = 30_000;

/** It throws a `GitHubError` for anything but a success. */
export async function send(access: Access, request: Request, onWait?: (ms: number) => void): Promise<Reply> {
  let waited = 0;
  for (let tries = 1; ; tries++) {
    const reply = await follow(access, request);
    if (reply.status < 300) return reply;
    const wait = rateLimitWait(reply) ?? (reply.status >= 500 ? BACK_OFF_MS * tries : Infinity);
    waited += wait;
    if (tries === MOST_TRIES || waited > LONGEST_WAIT_MS) throw errorOf(reply, access.token);
    onWait?.(wait);
    await sleep(wait);
  }
}

/** Redirects are followed here, so that each address is checked before it is given the token. */
async function follow(access: Access, request: Request): Promise<Reply> {
  let { url } = request;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    const reply = await exchange(access, { ...request, url });
    const location = reply.status >= 300 && reply.status < 400 ? reply.headers.get('location') : null;
    if (location === null) return reply;
    url = addressFrom(location, url);
  }
  throw new GitHubError(0, `${request.url.host} keeps redirecting ${request.url.pathname}.`);
}

/** An address that a reply from `base` names. */
export function addressFrom(written: string, base: URL): URL {
  const url = URL.canParse(written, base.href) ? new URL(written, base) : undefined;
  if (url && (url.protocol === 'https:' || url.protocol === base.protocol)) return url;
  throw new GitHubError(0, `${base.host} points to an address that is not https, and it was not followed.`);
}

async function exchange({ token, trusted }: Access, { url, accept, body }: Request): Promise<Reply> {
  const headers = {
    accept: accept ?? 'application/vnd.github+json',
    'user-agent': 'scars',
    ...(body && { 'content-type': 'application/json' }),
    ...(token && trusted.includes(url.origin) && { authorization: `Bearer ${token}` }),
  };
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, { method: body ? 'POST' : 'GET', headers, body, redirect: 'manual', signal });
    return { url, status: response.status, headers: response.headers, body: await textOf(response) };
  } catch (error) {
    const { cause = error } = error as Error;
    const why = typeof codeOf(cause) === 'string' ? codeOf(cause) : messageOf(cause);
    throw new GitHubError(0, `${url.host} gave no usable answer (${why}).`, 'Check the network and the address.');
  }
}

async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > LIMITS.payloadBytes)
      throw new Error(`it is larger than the limit of ${describeSize(LIMITS.payloadBytes)}`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString('utf8');
}
