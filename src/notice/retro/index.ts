import fs from 'node:fs';
import { distinctProblems, ScarsError } from '../../errors.js';
import { openProject, type ProjectOptions } from '../../project/project.js';
import { groupBy, largestFirst } from '../../syntax/groups.js';
import { basename, resolve, toPosix } from '../../syntax/paths.js';
import { recordRun } from './history.js';
import { findPatterns } from './patterns/index.js';
import { repeatedInstructions } from './repeats.js';
import { momentsOf } from './scan/conversations.js';
import { DEFAULT_DAYS, type ScanProgress, scan } from './scan/index.js';
import { listsOf, sessionOf, totalsOf, wentWell } from './tally.js';
import type { RetroReport } from './types.js';

const DEFAULT_EXCERPT = 220;

export interface RetroOptions extends ProjectOptions {
  /** Read every project's transcripts. */
  all?: boolean;
  /** The window, by each message's own time. Default: 30. */
  days?: number;
  /** Report on only this many conversations, the latest. Default: all. */
  limit?: number;
  /** The most characters of a quote. Default: 220. */
  maxExcerpt?: number;
  /** A JSON file of further cues, relative to `cwd`. */
  patterns?: string;
  /** Do not cap the lists. */
  full?: boolean;
  onProgress?: (progress: ScanProgress) => void;
}

/** Finds what keeps going wrong in the agents' transcripts on this machine. They are only read. */
export async function retro(options: RetroOptions = {}): Promise<RetroReport> {
  const { all = false, days = DEFAULT_DAYS, limit, maxExcerpt = DEFAULT_EXCERPT, full = false, onProgress } = options;
  for (const [name, value] of Object.entries({ days, limit, maxExcerpt }))
    if (value !== undefined && !(Number.isInteger(value) && value > 0))
      throw new ScarsError(`${name} is ${value}.`, 'Give a whole number above zero.');
  const project = openProject(options);
  const patternsFile = options.patterns === undefined ? undefined : resolve(project.cwd, toPosix(options.patterns));
  const found = await scan(project, { all, days, maxExcerpt, patternsFile, onProgress });
  // A folder that is gone may still have transcripts.
  if (found.conversations.length === 0 && !fs.existsSync(project.cwd))
    throw new ScarsError(
      `There is no folder ${project.cwd}, and no conversation from it in the last ${days} days.`,
      'Check the spelling.',
    );

  const conversations = found.conversations.slice(0, limit);
  const prompts = momentsOf(conversations, 'prompt');
  const facts = {
    conversations,
    prompts,
    errors: momentsOf(conversations, 'error'),
    repeats: repeatedInstructions(prompts, found.signals),
  };
  const sessions = conversations.map((conversation) => sessionOf(conversation, maxExcerpt));
  const totals = totalsOf(sessions, facts.repeats.length);
  const byHost = largestFirst(groupBy(conversations, ({ host }) => host));
  const report: RetroReport = {
    schema_version: 3,
    project: all ? 'all projects' : basename(project.root),
    all_projects: all,
    window_days: days,
    sessions_scanned: conversations.length,
    truncated: conversations.length < found.conversations.length,
    bad_lines: found.badLines,
    problems: distinctProblems(found.problems),
    hosts: Object.fromEntries(byHost.map((same) => [same[0].host, same.length])),
    totals,
    patterns: findPatterns(facts, { project, all, signals: found.signals, maxExcerpt }),
    went_well: wentWell(facts, sessions, totals),
    previous: null,
    ...listsOf(facts, sessions, { full, maxExcerpt }),
  };
  report.previous = recordRun(project, JSON.stringify([all, days, limit, patternsFile]), report);
  return report;
}
