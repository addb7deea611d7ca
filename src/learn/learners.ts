import { commitLearner } from './fixes/commit-source.js';
import { historyLearner } from './fixes/history-source.js';
import { instructionsLearner } from './instructions/learner.js';
import type { Learner } from './learner.js';
import { pullRequestLearner, recentPullRequestsLearner } from './pull-requests/source.js';
import { transcriptsLearner } from './transcripts/index.js';

/** In the order in which their proposals are shown. */
export const LEARNERS: readonly Learner[] = [
  instructionsLearner,
  commitLearner,
  pullRequestLearner,
  recentPullRequestsLearner,
  historyLearner,
  transcriptsLearner,
];
