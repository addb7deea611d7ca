// What people other than the author said on one pull request, and what came of it.
import type { FileAt } from '../../project/github/files.js';
import type { Comment, PullRequest } from '../../project/github/pull-requests.js';
import type { Evidence } from '../../scar/types.js';
import { parseDate } from '../../syntax/dates.js';
import { join, within } from '../../syntax/paths.js';
import { safeQuote } from '../../syntax/secrets.js';
import { oneLine } from '../../syntax/text.js';
import type { Declined } from '../draft.js';
import type { LearnContext } from '../learner.js';
import { readBody } from './body.js';
import { commentedLines, followed, indexOfLines, type Sides, spanOf, suggested } from './change.js';
import { isActionable, isObjection } from './wording.js';

export interface Remark {
  number: number;
  prose: string;
  /** The words make sense as a lesson by themselves. */
  actionable: boolean;
  /** Relative to the root. */
  path?: string;
  change?: Sides;
  evidence: Evidence;
  time?: number;
}

export interface Discussion {
  pull: PullRequest;
  comments: readonly Comment[];
  fileAt: FileAt;
  isResolved(comment: Comment): Promise<boolean>;
}

interface Outcome {
  change?: Sides;
  /** Whether the commented lines have changed since. Undefined when that cannot be told. */
  heeded?: boolean;
}

/** GitHub's words for someone who has no part in the project. */
const OUTSIDERS = ['NONE', 'FIRST_TIMER', 'FIRST_TIME_CONTRIBUTOR', 'MANNEQUIN'];
const QUOTE_CHARS = 300;
const LABEL_CHARS = 100;

export async function readRemarks(
  { project, catalog }: LearnContext,
  discussion: Discussion,
): Promise<{ remarks: Remark[]; declined: Declined[] }> {
  const { pull, comments } = discussion;
  const silent = new Set([pull.user?.login ?? '', ...catalog.config.ignoredUsers].map((login) => login.toLowerCase()));
  const reviews = comments.filter(
    ({ user }) => user && user.type !== 'Bot' && !user.login.endsWith('[bot]') && !silent.has(user.login.toLowerCase()),
  );
  const remarks: Remark[] = [];
  const declined: Declined[] = [];
  for (const comment of reviews) {
    const { prose, suggestion } = readBody(comment.body);
    const path = comment.path ? within(project.root, join(project.git?.top ?? project.root, comment.path)) : undefined;
    // A reviewer's answer within a reviewer's thread makes no sense alone.
    const isAnswer = reviews.some(({ id, path: file }) => file && id && id === comment.in_reply_to_id);
    const isElsewhere = comment.path !== '' && (!path || /(?:^|\/)\.{0,2}(?:\/|$)/.test(comment.path));
    if (isElsewhere || (suggestion === undefined && (prose === '' || isAnswer))) continue;
    const { change, heeded } = await outcomeOf(comment, suggestion, discussion);
    const actionable = isActionable(prose, path !== undefined || comment.state === 'CHANGES_REQUESTED');
    const quote = safeQuote(prose || oneLine(suggestion ?? ''), QUOTE_CHARS);
    const reason =
      !change && !actionable
        ? 'It asks for nothing that would apply again.'
        : !heeded && (await doubtAbout(comment, suggestion !== undefined && heeded === false, discussion));
    if (reason) declined.push({ what: `#${pull.number}: ${safeQuote(quote, LABEL_CHARS)}`, reason });
    else remarks.push({ number: pull.number, prose, actionable, path, change, ...originOf(comment, pull, quote) });
  }
  return { remarks, declined };
}

function originOf(
  { created_at, submitted_at }: Comment,
  pull: PullRequest,
  quote: string,
): Pick<Remark, 'evidence' | 'time'> {
  const date = parseDate(created_at || submitted_at);
  return {
    evidence: { ...(date && { date }), source: 'pr', ref: `#${pull.number}`, quote },
    // The mistake may have been in any commit up to the merge.
    time: Date.parse(pull.merged_at ?? '') || undefined,
  };
}

async function outcomeOf(
  comment: Comment,
  suggestion: string | undefined,
  { pull, fileAt }: Discussion,
): Promise<Outcome> {
  const span = comment.path ? spanOf(comment) : undefined;
  if (!span) return {};
  const { original_commit_id: commit, path } = comment;
  const versions = { seen: commit ? await fileAt(commit, path) : undefined, head: await fileAt(pull.head.sha, path) };
  const old = commentedLines(comment, span, versions);
  if (old.length === 0) return {};
  const edit = followed(span, versions);
  const { seen, head } = versions;
  const heeded =
    head === undefined ? undefined : seen === undefined ? indexOfLines(head, old) === -1 : edit !== undefined;
  return { heeded, change: suggestion === undefined ? edit : suggested(suggestion, old, span, versions) };
}

/** For a comment that is not known to have changed the code: the reason to pass it over, if there is one. */
async function doubtAbout(comment: Comment, isUntaken: boolean, discussion: Discussion): Promise<string | undefined> {
  const { pull, comments } = discussion;
  const thread = comment.in_reply_to_id ?? comment.id;
  const replies = comments.filter(
    ({ in_reply_to_id: to, user }) => to && to === thread && user?.login === pull.user?.login,
  );
  if (replies.some(({ body }) => isObjection(readBody(body).prose))) return 'The author turned it down.';
  if (isUntaken && pull.merged_at) return 'The pull request was merged without this suggestion.';
  if (OUTSIDERS.includes(comment.author_association) && !(comment.path && (await discussion.isResolved(comment))))
    return 'It comes from outside the project, and nobody acted on it.';
  return undefined;
}
