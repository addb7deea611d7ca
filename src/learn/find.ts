import { distinctProblems, messageOf, type Problem } from '../errors.js';
import { type ModelHost, openModel } from '../hosts/model.js';
import type { Project } from '../project/project.js';
import { displayProblems, loadScars } from '../project/scars.js';
import type { Declined } from './draft.js';
import { draftWithModel } from './model/index.js';
import { makeOffers } from './offers.js';
import { Past } from './past.js';
import type { Offer } from './proposal.js';
import { Sieve } from './sift.js';
import type { Harvest, LearnContext, Learner, SourceOptions } from './source.js';
import { SOURCES } from './sources.js';

export interface FindOptions extends SourceOptions {
  /** This agent's own client drafts what the sources declined. */
  model?: ModelHost;
  /** Look only at recent history, as `init` does. */
  quick?: boolean;
}

export interface Findings {
  offers: Offer[];
  declined: Pick<Declined, 'what' | 'reason'>[];
  /** How many lessons existing scars cover already. */
  covered: number;
  /** How much history the replays covered. */
  commits: number;
  sessions: number;
  problems: Problem[];
}

const QUICK_WINDOW = { commits: 200, transcriptBytes: 64 * 2 ** 20 };

export function namedSources(options: SourceOptions): Learner[] {
  return SOURCES.filter(({ option }) => options[option] !== undefined && options[option] !== false);
}

/** Drafts, proves and replays. It changes no file of the user's. */
export async function findOffers(project: Project, options: FindOptions): Promise<Findings> {
  const { quick = false, onProgress, commits, days, all } = options;
  const model = options.model && openModel(options.model, project.env);
  const catalog = await loadScars(project);
  const past = new Past(project, catalog.config, { commits, days, all, ...(quick && QUICK_WINDOW) });
  const context: LearnContext = { project, catalog, options, past, quick };
  const sieve = new Sieve(project, catalog.scars, options.again === true);
  const harvest = await gather(context, onProgress);
  const byModel = model && (await draftWithModel(model, harvest.declined, context, onProgress));
  onProgress?.('Proving and replaying the drafts');
  for (const draft of [...harvest.drafts, ...(byModel?.drafts ?? [])]) sieve.add(draft);
  const offers = await makeOffers(project, past, sieve.candidates);
  const problems = [catalog.problems, harvest.problems, byModel?.problems ?? [], past.extent.problems].flat();
  // A lesson that no check fits may still have become a note or an instruction.
  const used = new Set(harvest.drafts.map(({ evidence }) => evidence));
  const unused = (byModel ?? harvest).declined.filter(({ lesson }) => !lesson || !used.has(lesson.evidence));
  return {
    offers,
    declined: [...sieve.declined, ...unused].map(({ what, reason }) => ({ what, reason })),
    covered: sieve.covered,
    commits: past.extent.commits,
    sessions: past.extent.sessions,
    problems: displayProblems(project, distinctProblems(problems)),
  };
}

async function gather(context: LearnContext, onProgress: FindOptions['onProgress']): Promise<Required<Harvest>> {
  const named = namedSources(context.options);
  const harvests: Harvest[] = [];
  for (const source of named.length > 0 ? named : SOURCES.filter(({ byDefault }) => byDefault)) {
    onProgress?.(`Reading the ${source.option}`);
    try {
      harvests.push(await source.find(context));
    } catch (error) {
      if (named.length > 0) throw error;
      // Nobody asked for this source by name, and the others still have something to say.
      harvests.push({
        drafts: [],
        declined: [],
        problems: [{ file: `--${source.option}`, message: messageOf(error) }],
      });
    }
  }
  return {
    drafts: harvests.flatMap(({ drafts }) => drafts),
    declined: harvests.flatMap(({ declined }) => declined),
    problems: harvests.flatMap(({ problems = [] }) => problems),
  };
}
