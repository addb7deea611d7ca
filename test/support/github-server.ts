import http from 'node:http';
import { onTestFinished } from 'vitest';

export const REPO = '/repos/acme/shop';

export class Answer {
  constructor(status, body = '', headers = {}) {
    Object.assign(this, { status, body, headers });
  }
}

/** A GitHub on loopback. A route is a value to send as JSON, an `Answer`, or a function from the address to either. */
export async function serve(routes) {
  const requests = [];
  const server = http.createServer((request, response) => {
    const url = new URL(request.url, origin);
    requests.push({ path: url.pathname, query: url.search, token: request.headers.authorization });
    const route = routes[url.pathname.replace(REPO, '')] ?? new Answer(404, { message: 'Not Found' });
    const value = typeof route === 'function' ? route(url) : route;
    const { status, body, headers } = value instanceof Answer ? value : new Answer(200, value);
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  });
  await new Promise((ready) => server.listen(0, '127.0.0.1', ready));
  onTestFinished(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${server.address().port}`;
  return { origin, requests, env: { GITHUB_API_URL: origin, GITHUB_TOKEN: 'dummy', GH_REPO: 'acme/shop' } };
}

/** Gives each answer in turn, and then keeps to the last. */
export function inTurn(...answers) {
  return () => (answers.length > 1 ? answers.shift() : answers[0]);
}

/** The routes of a pull request by "author". */
export function pullRequest(
  number,
  { head = 'f00d', comments = [], reviews = [], talk = [], commits = [], ...rest } = {},
) {
  return {
    [`/pulls/${number}`]: { number, user: { login: 'author', type: 'User' }, head: { sha: head }, ...rest },
    [`/pulls/${number}/comments`]: comments,
    [`/pulls/${number}/reviews`]: reviews,
    [`/issues/${number}/comments`]: talk,
    [`/pulls/${number}/commits`]: commits.map((sha) => ({ sha })),
  };
}

let lastId = 0;

export function comment(body, { login = 'reviewer', type = 'User', ...fields } = {}) {
  const usual = { id: ++lastId, author_association: 'MEMBER', created_at: '2026-05-04T09:00:00Z' };
  return { ...usual, body, user: { login, type }, ...fields };
}
