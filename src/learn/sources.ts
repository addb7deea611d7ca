import { commitSource } from './fixes/commit-source.js';
import { historySource } from './fixes/history-source.js';
import { pullRequestSource, recentPullRequestsSource } from './pull-requests/source.js';
import type { Learner } from './source.js';
import { transcriptsSource } from './transcripts/index.js';
import { instructionsSource } from './written.js';

/** In the order in which their proposals are shown. */
export const SOURCES: readonly Learner[] = [
  instructionsSource,
  commitSource,
  pullRequestSource,
  recentPullRequestsSource,
  historySource,
  transcriptsSource,
];
