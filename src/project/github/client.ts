// One repository's API. Requests go one at a time, as GitHub asks, and every answer is checked against a schema.
import * as v from 'valibot';
import type { Environment } from '../home.js';
import { type Access, findAccess } from './access.js';
import { GitHubError, messageIn, type Reply } from './failures.js';
import { addressFrom, type Request, send } from './http.js';
import type { Remote } from './remote.js';

interface ListOptions {
  /** The member that holds the list, where the answer is an object. */
  key?: string;
  most?: number;
}

const MOST_PAGES = 100;
const PAGE_SIZE = 100;
const SMALL_PAGE_SIZE = 20;

export class GitHub {
  readonly #access: Access;
  readonly #onStatus: ((status: string) => void) | undefined;

  constructor(
    readonly remote: Remote,
    env: Environment,
    onStatus?: (status: string) => void,
  ) {
    this.#access = findAccess(remote, env);
    this.#onStatus = onStatus;
  }

  get hasToken(): boolean {
    return this.#access.token !== undefined;
  }

  /** `path` is below the repository's own, as in `/pulls/1`. */
  async get<Schema extends v.GenericSchema>(path: string, schema: Schema): Promise<v.InferOutput<Schema>> {
    return parsed(await this.#send({ url: this.#urlOf(path) }), schema);
  }

  async text(path: string): Promise<string> {
    const { url, headers, body } = await this.#send({ url: this.#urlOf(path), accept: 'application/vnd.github.raw' });
    if (headers.get('content-type')?.startsWith('application/json'))
      throw new GitHubError(0, `${url.pathname} is not a file.`);
    return body;
  }

  async list<Schema extends v.GenericSchema>(
    path: string,
    item: Schema,
    options: ListOptions = {},
  ): Promise<v.InferOutput<Schema>[]> {
    try {
      return await this.#pages(path, item, options, PAGE_SIZE);
    } catch (error) {
      // A large page can run into the server's own time limit.
      if (error instanceof GitHubError && error.status >= 500) return this.#pages(path, item, options, SMALL_PAGE_SIZE);
      throw error;
    }
  }

  /** GraphQL reports its errors, rate limits included, inside a 200. */
  async query<Schema extends v.GenericSchema>(
    query: string,
    variables: object,
    data: Schema,
  ): Promise<v.InferOutput<Schema>> {
    const reply = await this.#send({ url: new URL(this.#access.graphql), body: JSON.stringify({ query, variables }) });
    const { errors } = parsed(reply, v.object({ errors: v.nullish(v.array(v.unknown()), []) }));
    if (errors.length > 0) throw new GitHubError(0, `GraphQL answered: ${messageIn(reply.body) ?? 'an error.'}`);
    return parsed(reply, data, 'data');
  }

  async #pages<Schema extends v.GenericSchema>(
    path: string,
    item: Schema,
    { key, most = Infinity }: ListOptions,
    size: number,
  ): Promise<v.InferOutput<Schema>[]> {
    const items: v.InferOutput<Schema>[] = [];
    const seen = new Set<string>();
    let url: URL | undefined = this.#urlOf(path);
    url.searchParams.set('per_page', String(size));
    while (url && items.length < most) {
      if (seen.has(url.href) || seen.add(url.href).size > MOST_PAGES)
        throw new GitHubError(
          0,
          `The pages of ${url.pathname} go round in a circle, or past the limit of ${MOST_PAGES}.`,
        );
      const reply: Reply = await this.#send({ url });
      items.push(...parsed(reply, v.array(item), key));
      const next = /<([^<>]+)>;\s*rel="?next\b/.exec(reply.headers.get('link') ?? '')?.[1];
      url = next === undefined ? undefined : addressFrom(next, reply.url);
    }
    return items.slice(0, most);
  }

  #urlOf(path: string): URL {
    return new URL(`${this.#access.rest}/repos/${this.remote.owner}/${this.remote.name}${path}`);
  }

  #send(request: Request): Promise<Reply> {
    this.#onStatus?.(`Reading ${request.url.pathname}`);
    return send(this.#access, request, (ms) => this.#onStatus?.(`Waiting ${Math.ceil(ms / 1000)} s for GitHub`));
  }
}

function parsed<Schema extends v.GenericSchema>(
  { url, body }: Reply,
  schema: Schema,
  key?: string,
): v.InferOutput<Schema> {
  try {
    const value = JSON.parse(body) as Record<string, unknown>;
    return v.parse(schema, key === undefined ? value : value[key]);
  } catch {
    const said = messageIn(body);
    throw new GitHubError(
      0,
      `${url.host} did not answer ${url.pathname} as GitHub does${said ? `: ${said}` : '.'}`,
      'Check that this is a GitHub host, and that no proxy or sign-in page stands in between.',
    );
  }
}
