import { messageOf, type Problem, ScarsError } from '../../errors.js';
import { readGapLog } from '../../notice/gaps/log.js';
import { CI_PARTS, CiReader } from '../../project/github/ci-reader.js';
import { GitHub } from '../../project/github/client.js';
import { GitHubError, RATE_LIMITED } from '../../project/github/failures.js';
import { filesAt } from '../../project/github/files.js';
import {
  type PullRequest,
  readComments,
  readPullRequest,
  recentPullRequests,
  resolvedThreads,
} from '../../project/github/pull-requests.js';
import { findRemote, parsePullRequest } from '../../project/github/remote.js';
import { type Harvest, joinHarvests, type LearnContext } from '../learner.js';
import { gapsFromJobs } from './ci.js';
import { draftsFromRemarks } from './lessons.js';
import { type Discussion, type Remark, readRemarks } from './remarks.js';

const MOST_PULL_REQUESTS = 500;

/** `learn --pr N`. */
export async function learnFromNamed(context: LearnContext): Promise<Harvest> {
  return harvestFrom(context, ...(await openNamed(context)));
}

/** `learn --prs N`. */
export async function learnFromRecent(context: LearnContext): Promise<Harvest> {
  return harvestFrom(context, ...(await openRecent(context)));
}

/** The review comments of the pull requests that the options name. */
export async function fetchRemarks(context: LearnContext, problems: Problem[]): Promise<Remark[]> {
  const [github, pulls] = await (context.options.pr === undefined ? openRecent : openNamed)(context);
  return (await readAll(context, github, pulls, problems)).remarks;
}

async function openNamed({ project, options }: LearnContext): Promise<[GitHub, PullRequest[]]> {
  const { number, remote } = parsePullRequest(options.pr ?? '');
  const github = new GitHub(remote ?? findRemote(project), project.env, options.onProgress);
  return [github, [await readPullRequest(github, number)]];
}

async function openRecent({ project, options }: LearnContext): Promise<[GitHub, PullRequest[]]> {
  const { prs = 0 } = options;
  if (!Number.isInteger(prs) || prs < 1 || prs > MOST_PULL_REQUESTS)
    throw new ScarsError(`--prs takes a whole number from 1 to ${MOST_PULL_REQUESTS}.`);
  const github = new GitHub(findRemote(project), project.env, options.onProgress);
  return [github, await recentPullRequests(github, prs)];
}

async function harvestFrom(context: LearnContext, github: GitHub, pulls: readonly PullRequest[]): Promise<Harvest> {
  const problems: Problem[] = [];
  const { remarks, declined } = await readAll(context, github, pulls, problems);
  const harvests = [await draftsFromRemarks(context, remarks), ...(await readCi(context, github, pulls, problems))];
  return joinHarvests([...harvests, { declined, problems }]);
}

/** A backfill that is cut short keeps what it has read. */
async function readAll(
  context: LearnContext,
  github: GitHub,
  pulls: readonly PullRequest[],
  problems: Problem[],
): Promise<{ remarks: Remark[] } & Pick<Harvest, 'declined'>> {
  const fileAt = filesAt(context.project, github);
  const read: Awaited<ReturnType<typeof readRemarks>>[] = [];
  for (const pull of pulls) {
    try {
      const comments = await readComments(github, pull.number);
      read.push(
        await readRemarks(context, { pull, comments, fileAt, isResolved: resolutions(github, pull, problems) }),
      );
    } catch (error) {
      if (!(error instanceof GitHubError) || pulls.length === 1) throw error;
      const isLast = error.status === RATE_LIMITED;
      problems.push(problemWith(pull, isLast ? 'It and those after it were not read.' : 'It was not read.', error));
      if (isLast) break;
    }
  }
  return { remarks: read.flatMap(({ remarks }) => remarks), declined: read.flatMap(({ declined }) => declined) };
}

/** It asks only when a comment depends on the answer. */
function resolutions(github: GitHub, pull: PullRequest, problems: Problem[]): Discussion['isResolved'] {
  let resolved: Promise<Set<string>> | undefined;
  const unknown = (error: unknown): Set<string> => {
    problems.push(problemWith(pull, 'It is not known which threads are resolved.', error));
    return new Set();
  };
  return async ({ id }) => {
    if (!github.hasToken) return false;
    resolved ??= resolvedThreads(github, pull.number).catch(unknown);
    return (await resolved).has(String(id));
  };
}

/** Many tokens may read comments and not CI, so a refusal here ends only this part. */
async function readCi(
  { project }: LearnContext,
  github: GitHub,
  pulls: readonly PullRequest[],
  problems: Problem[],
): Promise<Harvest[]> {
  const { open, resolved } = readGapLog(project);
  const ci = new CiReader(github);
  const harvests: Harvest[] = [];
  for (const pull of pulls) {
    try {
      harvests.push(await gapsFromJobs(ci, pull, [...open, ...resolved]));
    } catch (error) {
      if (!(error instanceof GitHubError)) throw error;
      problems.push(problemWith(pull, 'CI runs were not read, from here on.', error));
      break;
    }
  }
  for (const [part, error] of ci.refusals)
    problems.push({ file: 'CI', message: `${CI_PARTS[part]} were not read. ${messageOf(error)}` });
  return harvests;
}

function problemWith({ number }: PullRequest, what: string, error: unknown): Problem {
  return { file: `pull request #${number}`, message: `${what} ${messageOf(error)}` };
}
