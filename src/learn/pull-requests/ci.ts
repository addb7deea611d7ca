// A job that failed, and passed after a later commit, caught something that a local stage should have.

import type { Gap } from '../../notice/gaps/log.js';
import type { Stage } from '../../notice/gaps/stages.js';
import type { CiReader } from '../../project/github/ci-reader.js';
import { type Job, readFailure, readJobs } from '../../project/github/jobs.js';
import type { PullRequest } from '../../project/github/pull-requests.js';
import { parseDate } from '../../syntax/dates.js';
import { safeQuote } from '../../syntax/secrets.js';
import { oneLine } from '../../syntax/text.js';
import type { Harvest } from '../learner.js';

/** The first that fits counts: "Run ruff format" is not a lint step. */
const STAGE_WORDS: [Stage, RegExp][] = [
  ['format', /format|fmt\b|prettier|\b(?:black|isort|spotless)\b/i],
  ['types', /\btyp(?:es?|ing)\b|type-?check|\b(?:tsc|mypy|pyright)\b/i],
  ['lint', /lint|\b(?:ruff|flake8|clippy|biome|rubocop|vet|shellcheck|pre-commit|style)\b/i],
  ['test', /(?<!la)test|\b(?:r?specs?|jest|e2e|mocha|tox|cypress|playwright|phpunit)\b/i],
  ['types', /\b(?:build|compile)\b/i],
];
/** A step that prepares or ships, and checks nothing. */
const PREPARES =
  /^(?:set ?up|post|install|check ?out|cache|upload|download|initialize|deploy|publish)\b|^run actions\//i;
/** Both together must fit one line of the gap log. */
const QUOTE_CHARS = 200;
const LABEL_CHARS = 100;

/** `logged` are the gaps that the log has already. */
export async function gapsFromJobs(ci: CiReader, pull: PullRequest, logged: readonly Gap[]): Promise<Harvest> {
  const harvest: Harvest = { drafts: [], declined: [] };
  const ref = `#${pull.number}`;
  // The jobs of a matrix fail at the same step.
  const byStep = new Map<string, Job>();
  for (const job of fixedJobs(await readJobs(ci, pull))) byStep.set(labelOf(job), byStep.get(labelOf(job)) ?? job);
  for (const [label, job] of byStep) {
    const place = `(${label}, PR ${ref})`;
    const stage = stageOf(job);
    if (!stage)
      harvest.declined.push({ what: `CI failed ${place}`, reason: 'Its name points to no stage that runs locally.' });
    if (!stage || logged.some(({ text }) => text.includes(place))) continue;
    const said = safeQuote(oneLine((await readFailure(ci, job)) ?? ''), QUOTE_CHARS) || 'failed in CI';
    const date = parseDate(job.time ?? '');
    harvest.drafts.push({
      kind: 'gap',
      source: 'ci',
      gap: { date: date ?? null, should_have: stage, caught_by: 'ci', text: `${said} ${place}` },
      evidence: [{ ...(date && { date }), source: 'ci', ref, quote: said }],
      reason: `"${label}" failed in pull request ${ref}, and passed after a later commit.`,
    });
  }
  return harvest;
}

/** One that passed when it was run again on the same commit is flaky, and was not fixed. */
function fixedJobs(commits: readonly Job[][]): Job[] {
  const passesIn = (jobs: readonly Job[], { workflow, name }: Job): boolean =>
    jobs.some((other) => other.passed && other.workflow === workflow && (other.name ?? name) === name);
  return commits.flatMap((jobs, index) =>
    jobs.filter((job) => !job.passed && !passesIn(jobs, job) && passesIn(commits.slice(index + 1).flat(), job)),
  );
}

function labelOf({ name = '', step }: Job): string {
  return safeQuote(oneLine([name.replace(/ \([^()]*\)$/, ''), step].filter(Boolean).join(' / ')), LABEL_CHARS);
}

function stageOf({ step = '', name = '', workflow }: Job): Stage | undefined {
  if (PREPARES.test(step)) return undefined;
  return [step, name, workflow].map((text) => STAGE_WORDS.find(([, words]) => words.test(text))?.[0]).find(Boolean);
}
