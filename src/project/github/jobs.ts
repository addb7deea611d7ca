// The CI jobs of a pull request's commits: GitHub's own, and those that other services report.
import * as v from 'valibot';
import { stripEscapes } from '../../syntax/text.js';
import type { CiReader } from './ci-reader.js';
import { commitId, optionalText, type PullRequest } from './pull-requests.js';

export interface Job {
  workflow: string;
  /** Undefined for a workflow that passed as a whole. */
  name?: string;
  passed: boolean;
  /** The first that failed. */
  step?: string;
  /** For its annotations and log. */
  id?: number;
  time?: string;
}

/** Each costs several requests, of the 60 an hour that GitHub allows without a token. */
const MOST_COMMITS = 30;
/** GitHub keeps no more than these for one job. */
const MOST_ANNOTATIONS = 50;
/** Only a line's start is quoted, and a log can hold a whole minified file in one. */
const LOG_LINE_CHARS = 500;
const FAILED = /^(?:failure|error|timed_out|startup_failure|action_required)$/;
const ONLY_THE_STATUS = /^Process completed with exit code|^The (?:job|operation) was cancel/;
const TELLS_OF_FAILURE = /\bFAIL(?:ED)?\b|\berror\b(?! ?(?:Command failed|code\b))|\w+Error\b|\b[Ww]ould reformat\b/;

const named = { id: v.number(), name: optionalText, conclusion: optionalText };
const run = v.object({ ...named, head_sha: optionalText, created_at: optionalText });
const job = v.object({
  ...named,
  completed_at: optionalText,
  steps: v.nullish(v.array(v.object({ name: optionalText, conclusion: optionalText })), []),
  app: v.nullish(v.object({ slug: optionalText })),
});
const status = v.object({ context: optionalText, state: optionalText, updated_at: optionalText });
const annotation = v.object({ path: optionalText, annotation_level: optionalText, message: optionalText });

/** Each commit's finished jobs, oldest commit first. With one commit nothing can have been fixed, and none is read. */
export async function readJobs(ci: CiReader, { number, head }: PullRequest): Promise<Job[][]> {
  const listed = await ci.github.list(`/pulls/${number}/commits`, v.object({ sha: commitId }));
  const commits = [...new Set([...listed.map(({ sha }) => sha), head.sha])].slice(-MOST_COMMITS);
  if (commits.length < 2) return [];
  const atHead = await otherJobs(ci, head.sha);
  const jobs: Job[][] = [];
  for (const sha of commits) {
    const others = atHead.length === 0 || sha === head.sha ? atHead : await otherJobs(ci, sha);
    jobs.push([...(await actionsJobs(ci, sha)), ...others]);
  }
  return jobs;
}

async function actionsJobs(ci: CiReader, sha: string): Promise<Job[]> {
  const jobs: Job[] = [];
  const runs = await ci.read('actions', (github) =>
    github.list(`/actions/runs?head_sha=${sha}`, run, { key: 'workflow_runs' }),
  );
  for (const { id, name: workflow, conclusion, head_sha, created_at } of runs ?? []) {
    if (head_sha && head_sha !== sha) continue;
    if (conclusion === 'success') jobs.push({ workflow, passed: true });
    if (!FAILED.test(conclusion)) continue;
    const own = await ci.read('actions', (github) =>
      github.list(`/actions/runs/${id}/jobs?filter=all`, job, { key: 'jobs' }),
    );
    jobs.push(
      ...(own ?? []).flatMap((each) => toJob(workflow, { ...each, completed_at: each.completed_at || created_at })),
    );
  }
  return jobs;
}

async function otherJobs(ci: CiReader, sha: string): Promise<Job[]> {
  const checks =
    (await ci.read('checks', (github) => github.list(`/commits/${sha}/check-runs`, job, { key: 'check_runs' }))) ?? [];
  const statuses =
    (await ci.read('statuses', (github) => github.list(`/commits/${sha}/status`, status, { key: 'statuses' }))) ?? [];
  return [
    ...checks.flatMap((check) => (check.app?.slug === 'github-actions' ? [] : toJob(check.app?.slug ?? '', check))),
    ...statuses
      .filter(({ state }) => state === 'success' || FAILED.test(state))
      .map(({ context, state, updated_at }) => ({
        workflow: '',
        name: context,
        passed: state === 'success',
        time: updated_at,
      })),
  ];
}

function toJob(workflow: string, { id, name, conclusion, steps, completed_at }: v.InferOutput<typeof job>): Job[] {
  if (conclusion !== 'success' && !FAILED.test(conclusion)) return [];
  const step = steps.find((each) => FAILED.test(each.conclusion))?.name;
  return [{ workflow, name, passed: conclusion === 'success', step, id, time: completed_at }];
}

/** What a failed job said: its first annotation, or else the telling line of its log. Logs expire. */
export async function readFailure(ci: CiReader, { id }: Job): Promise<string | undefined> {
  if (id === undefined) return undefined;
  const annotations = await ci.read(
    'checks',
    (github) => github.list(`/check-runs/${id}/annotations`, annotation, { most: MOST_ANNOTATIONS }),
    { expires: true },
  );
  const first = annotations?.find((each) => each.annotation_level === 'failure' && !ONLY_THE_STATUS.test(each.message));
  if (first) return /^(?:\.github)?$/.test(first.path) ? first.message : `${first.path}: ${first.message}`;
  const log = ci.github.hasToken
    ? await ci.read('logs', (github) => github.text(`/actions/jobs/${id}/logs`), { expires: true })
    : '';
  const lines = (log ?? '')
    .split('\n')
    .map((line) => stripEscapes(line.slice(0, LOG_LINE_CHARS)).replace(/^\S+Z /, ''));
  const end = lines.findIndex((line) => line.startsWith('##[error]'));
  const upToFailure = end === -1 ? lines : lines.slice(0, end + 1);
  const output = upToFailure.slice(upToFailure.findLastIndex((line) => line.startsWith('##[endgroup]')) + 1);
  const isTelling = (line: string): boolean =>
    TELLS_OF_FAILURE.test(line) && !ONLY_THE_STATUS.test(line.replace('##[error]', ''));
  return output.find(isTelling)?.replace('##[error]', '');
}
