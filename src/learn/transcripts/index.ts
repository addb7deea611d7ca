import type { Problem } from '../../errors.js';
import { lessonsIn } from '../../notice/retro/corrections.js';
import { type Harvest, joinHarvests, type LearnContext } from '../learner.js';
import { conversationsOf } from '../lessons/conversations.js';
import { hasPermission } from '../proposals/permission.js';
import { readShellCalls } from './calls.js';
import { learnCommands } from './commands.js';
import { learnPermissions } from './settings.js';
import { learnStarters } from './starters.js';

/** What the stored conversations of the user's agents teach. */
export async function learnFromTranscripts(context: LearnContext): Promise<Harvest> {
  const { project, past } = context;
  const problems: Problem[] = [];
  const conversations = await conversationsOf(context, problems);
  if (conversations.length === 0) return { drafts: [], declined: [], problems };
  const calls = readShellCalls(project, past.window, problems);
  const commands = learnCommands(calls, context);
  const words = (await import('./words.js')).learnWords(lessonsIn(conversations), context);
  const starters = await learnStarters(conversations, context);
  const permissions = learnPermissions(calls).filter(({ rule }) => !hasPermission(project, rule));
  return joinHarvests([commands, words, { drafts: [...starters, ...permissions], problems }]);
}
