// A pull request, and what was said on it.
import * as v from 'valibot';
import type { GitHub } from './client.js';

/** These go into addresses and to git. */
export const commitId = v.pipe(v.string(), v.regex(/^\w{1,64}$/));
export const optionalText = v.nullish(v.string(), '');

const user = v.nullish(v.object({ login: v.string(), type: optionalText }));
const line = v.nullish(v.pipe(v.number(), v.integer(), v.minValue(1)));

const pullRequest = v.object({
  number: v.number(),
  user,
  head: v.object({ sha: commitId }),
  state: optionalText,
  merged_at: v.nullish(v.string()),
});

const comment = v.object({
  id: v.nullish(v.number()),
  user,
  body: optionalText,
  author_association: optionalText,
  created_at: optionalText,
  // Of a review.
  submitted_at: optionalText,
  state: optionalText,
  // Of a comment on the diff.
  path: optionalText,
  side: optionalText,
  subject_type: optionalText,
  diff_hunk: optionalText,
  in_reply_to_id: v.nullish(v.number()),
  original_commit_id: v.fallback(v.nullish(commitId), null),
  original_line: v.fallback(line, null),
  original_start_line: v.fallback(line, null),
});

const threadPage = v.object({
  pageInfo: v.object({ hasNextPage: v.boolean(), endCursor: v.nullish(v.string()) }),
  nodes: v.array(
    v.object({
      isResolved: v.boolean(),
      comments: v.object({
        nodes: v.array(v.object({ fullDatabaseId: v.nullish(v.union([v.string(), v.number()])) })),
      }),
    }),
  ),
});
const threads = v.object({ repository: v.object({ pullRequest: v.object({ reviewThreads: threadPage }) }) });

const THREADS = `query Threads($owner: String!, $name: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    pullRequest(number: $number) {
      reviewThreads(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes { isResolved comments(first: 1) { nodes { fullDatabaseId } } }
      }
    }
  }
}`;
const MOST_THREAD_PAGES = 20;

export type PullRequest = v.InferOutput<typeof pullRequest>;
export type Comment = v.InferOutput<typeof comment>;

export function readPullRequest(github: GitHub, number: number): Promise<PullRequest> {
  return github.get(`/pulls/${number}`, pullRequest);
}

/** The latest to change, without those that were closed unmerged. */
export async function recentPullRequests(github: GitHub, most: number): Promise<PullRequest[]> {
  const listed = await github.list('/pulls?state=all&sort=updated&direction=desc', pullRequest, { most: most * 2 });
  return listed.filter(({ state, merged_at }) => state !== 'closed' || merged_at).slice(0, most);
}

/** On the diff, in reviews, and in the conversation. */
export async function readComments(github: GitHub, number: number): Promise<Comment[]> {
  const inline = await github.list(`/pulls/${number}/comments`, comment);
  const reviews = await github.list(`/pulls/${number}/reviews`, comment);
  const conversation = await github.list(`/issues/${number}/comments`, comment);
  return [...inline, ...reviews.filter(({ state }) => state !== 'PENDING' && state !== 'DISMISSED'), ...conversation];
}

/** The ids of the comments that began a thread which is resolved now. It needs a token. */
export async function resolvedThreads(github: GitHub, number: number): Promise<Set<string>> {
  const { owner, name } = github.remote;
  const resolved = new Set<string>();
  let after: string | null | undefined;
  for (let page = 0; page < MOST_THREAD_PAGES; page++) {
    const { repository } = await github.query(THREADS, { owner, name, number, after }, threads);
    const { nodes, pageInfo } = repository.pullRequest.reviewThreads;
    for (const { isResolved, comments } of nodes)
      if (isResolved) resolved.add(String(comments.nodes[0]?.fullDatabaseId));
    if (!pageInfo.hasNextPage) break;
    after = pageInfo.endCursor;
  }
  return resolved;
}
