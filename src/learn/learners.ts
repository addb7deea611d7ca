import type { Harvest, LearnContext, Source } from './learner.js';

interface Learner extends Source {
  /** It throws a `ScarsError` when what the user named cannot be read. */
  find(context: LearnContext): Promise<Harvest>;
}

/** In the order in which their proposals are shown. Each is loaded only when it runs. */
export const LEARNERS: readonly Learner[] = [
  {
    options: ['instructions'],
    find: async (context) => (await import('./instructions/index.js')).learnFromInstructions(context),
  },
  {
    options: ['commit'],
    onlyIfNamed: true,
    find: async (context) => (await import('./fixes/commit-source.js')).learnFromCommit(context),
  },
  {
    options: ['pr'],
    onlyIfNamed: true,
    find: async (context) => (await import('./pull-requests/source.js')).learnFromNamed(context),
  },
  {
    options: ['prs'],
    onlyIfNamed: true,
    find: async (context) => (await import('./pull-requests/source.js')).learnFromRecent(context),
  },
  {
    options: ['history'],
    find: async (context) => (await import('./fixes/history-source.js')).learnFromHistory(context),
  },
  {
    options: ['transcripts'],
    find: async (context) => (await import('./transcripts/index.js')).learnFromTranscripts(context),
  },
];
