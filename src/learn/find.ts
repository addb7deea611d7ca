// Runs the built-in learners, and then the model if one is named.
import type { Problem } from '../errors.js';
import { type ModelHost, openModel } from '../hosts/model.js';
import { formatScar, toId } from '../scar/write.js';
import type { Addition, Draft, WrittenDraft } from './draft.js';
import { type Harvest, joinHarvests, type LearnContext, readSources, type SourceOptions } from './learner.js';
import { LEARNERS } from './learners.js';
import { lessonOfCommit } from './lessons/fixes.js';
import type { ModelOptions } from './model/index.js';
import { type Findings, makeProposals } from './proposals/index.js';

export interface FindOptions extends SourceOptions, ModelOptions {
  /** This agent's own client drafts for the lessons that the built-in learners leave open. */
  model?: ModelHost;
  /** Look only at recent history, as `init` does. */
  quick?: boolean;
}

export async function findProposals(context: LearnContext, options: FindOptions): Promise<Findings> {
  const model = options.model && openModel(options.model, context.project.env);
  const { drafts, declined, problems } = await gather(context);
  const builtIn = await Promise.all(drafts.map((draft) => toWritten(context, draft)));
  const run = { ...options, builtIn, problems };
  const byModel = model && (await (await import('./model/index.js')).draftWithModel(model, context, run));
  options.onProgress?.('Proving the drafts');
  const findings = await makeProposals(context, [...builtIn, ...(byModel?.drafts ?? [])], problems);
  context.cache.save();
  // What the learners could not read was put to the model, whose answer says more.
  const unused = byModel?.declined ?? declined;
  return { ...findings, declined: [...findings.declined, ...unused] };
}

async function gather(context: LearnContext): Promise<Required<Harvest>> {
  const problems: Problem[] = [];
  const harvests = await readSources(LEARNERS, context, problems, (learner) => {
    context.options.onProgress?.(`Reading the ${learner.options[0]}`);
    return learner.find(context);
  });
  return joinHarvests([...harvests, { problems }]);
}

async function toWritten(context: LearnContext, draft: Draft): Promise<WrittenDraft | Addition> {
  if (!('scar' in draft)) return draft;
  const { scar, id = scar.title, ...rest } = draft;
  const { level = draft.kind === 'check' ? 'warn' : undefined, ...keys } = scar.frontMatter;
  const markdown = formatScar({ ...scar, frontMatter: { ...(level && { level }), ...keys } });
  const commit = draft.source === 'commit' ? draft.evidence[0]?.ref : undefined;
  const incident = commit === undefined ? undefined : (await lessonOfCommit(context, commit)).study().incident;
  return { ...rest, id: toId(id), markdown, incidents: incident && [incident], isBuiltIn: true };
}
