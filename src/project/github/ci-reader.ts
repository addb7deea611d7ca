import type { GitHub } from './client.js';
import { GitHubError } from './failures.js';

/** CI is spread over APIs of which a token may read some and not others. Each is named here as the user is told of it. */
export const CI_PARTS = {
  actions: 'The runs of GitHub Actions',
  checks: "Other services' checks, and the annotations of jobs,",
  statuses: "Other services' commit statuses",
  logs: 'The logs of jobs',
} as const;

type CiPart = keyof typeof CI_PARTS;

const FORBIDDEN = 403;
const GONE = [404, 410];

/** Reads what the token may, and remembers what it may not, so that one refusal costs only its own part. */
export class CiReader {
  /** The first refusal of each part. */
  readonly refusals = new Map<CiPart, GitHubError>();

  constructor(readonly github: GitHub) {}

  /** Undefined when the part is refused. With `expires`, a thing that is gone is no refusal. */
  async read<Value>(
    part: CiPart,
    request: (github: GitHub) => Promise<Value>,
    { expires = false } = {},
  ): Promise<Value | undefined> {
    // A 404 may be about one commit only, so that part is asked again.
    if (this.refusals.get(part)?.status === FORBIDDEN) return undefined;
    try {
      return await request(this.github);
    } catch (error) {
      if (!(error instanceof GitHubError) || ![FORBIDDEN, ...GONE].includes(error.status)) throw error;
      if (error.status === FORBIDDEN || !(expires || this.refusals.has(part))) this.refusals.set(part, error);
      return undefined;
    }
  }
}
