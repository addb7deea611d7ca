// The one proof that every draft goes through, whoever wrote it.

import { conditionsOf, needs, readsContent, watchesFiles } from '../../engine/kinds.js';
import { whenTold } from '../../engine/told.js';
import type { Problem } from '../../errors.js';
import type { Rewound } from '../../prove/rewind/index.js';
import { summarize } from '../../prove/rewind/index.js';
import type { ScarReplay } from '../../prove/rewind/types.js';
import { type Evidence, isNote, type Scar } from '../../scar/types.js';
import { plural } from '../../syntax/text.js';
import type { Instance, ScarDraft } from '../draft.js';
import type { LearnContext } from '../learner.js';
import { countFlagged, noiseOf, otherHits, sinceWritten } from '../noise.js';
import { type ReadDraft, readDraft } from './examples.js';
import { type Incident, tryOnIncident } from './incident.js';
import { overlapFinder } from './overlap.js';
import { type Today, type TodaysMatches, tryOnToday } from './today.js';

/** A draft, and what is known of its lesson. */
export interface Trial extends Pick<ScarDraft, 'mistake'> {
  id: string;
  markdown: string;
  evidence: readonly Evidence[];
  incidents?: readonly Incident[];
  /** Its author is still at work, and is told when it may be too exact. */
  isUnfinished?: boolean;
}

export interface DraftProof {
  id: string;
  /** `proven`: it passed on something real. `plausible`: there was nothing real to try it on. */
  verdict: 'proven' | 'plausible' | 'refuted';
  /** For the verdict. Those of a refuted draft say what to change. */
  reasons: string[];
  /** What does not refute it, and should be looked at. */
  cautions: string[];
  today: TodaysMatches;
  /** Places that hold the draft's words and do not match. */
  near: Instance[];
  /** `commits` counts those that it covers, and those of them in which it fires. */
  replay: Rewound & { commits: { covered: number; fired: number } };
  /** Why it is too loud to start above `shadow`. */
  noise: string | null;
  /** For a written rule: how often it has been broken since it was written. */
  breaches: number | null;
}

type ProofContext = Pick<LearnContext, 'project' | 'catalog' | 'past' | 'cache' | 'isAuthoring'>;

/** Fewer matches than this say nothing about where a pattern lives. */
const ENOUGH_MATCHES = 5;
const MOSTLY = 2 / 3;
const ONE_OFF =
  "It matches nothing but the place that was fixed, in today's code or in history. If it holds names, folders or " +
  'surroundings of that place, try it without them: the next mistake will have others. If it holds none, the ' +
  'mistake is just rare, and the draft can stay.';

const EVERYWHERE =
  "It matches nearly everything that it covers in today's code, so it cannot tell a mistake from ordinary work. " +
  'Narrow it. If all of that code does break the rule, set `level: shadow`, where it only logs.';

/** All the drafts share one pass over today's files, one over commits and one over conversations. */
export async function proveDrafts(
  context: ProofContext,
  trials: readonly Trial[],
  samples?: number,
): Promise<{ proofs: DraftProof[]; problems: Problem[] }> {
  const { project, catalog, past } = context;
  const drafts = trials.map(({ markdown, id }) => readDraft(markdown, id, catalog.config.commands));
  const checks = drafts.flatMap(({ scar }) => (scar && !isNote(scar) ? scar : []));
  // Helper threads work on today's files while this one replays.
  const [{ each: todays, problems }, inCommits, inTranscripts] = await Promise.all([
    tryOnToday(project, catalog.config, checks, samples, context),
    past.replay(checks, 'commit'),
    past.replay(checks, 'transcript'),
  ]);
  const overlapsOf = overlapFinder(catalog.scars);
  const proofs: DraftProof[] = [];
  for (const [index, trial] of trials.entries()) {
    const draft = drafts[index] as ReadDraft;
    const at = draft.scar ? checks.indexOf(draft.scar) : -1;
    const [commits = NO_REPLAY, transcripts = NO_REPLAY] = [inCommits[at], inTranscripts[at]];
    const fixed = mistakeOf(trial.incidents);
    const mistake = trial.mistake ?? fixed;
    // A reminder is meant to come up in ordinary work, so its hits are neither noise nor breaches.
    const noise = draft.scar?.once ? undefined : await noiseOf(commits, { ...trial, mistake }, past);
    const written = draft.scar?.once ? [] : trial.evidence;
    const { isEverywhere, ...seen } = todays[at] ?? NOTHING_TODAY;
    if (isEverywhere && draft.scar && isPlainBan(draft.scar)) draft.faults.push(EVERYWHERE);
    const facts = { ...seen, ...replayFacts(commits, transcripts, written) };
    const overlaps = draft.scar && at !== -1 ? overlapsOf(draft.scar, draft.examples) : [];
    const isOneOff = fixed && facts.today.matches + otherHits(commits, mistake).length === 0;
    const [failure] = problems.filter(({ file }) => file === draft.scar?.file);
    const cautions = [...(failure ? [failure.message] : []), ...cautionsAbout(draft, facts.today, noise), ...overlaps];
    if (isOneOff && trial.isUnfinished && !draft.scar?.once && draft.faults.length === 0) cautions.push(ONE_OFF);
    proofs.push({ id: trial.id, ...verdictOn(context, draft, trial, facts), cautions, ...facts, noise: noise ?? null });
  }
  return { proofs, problems };
}

export function isMostlyInTests({ matches, in_tests: inTests, covered }: TodaysMatches, scar: Scar): boolean {
  const isAboutTests = scar.paths?.patterns.some((glob) => /^[^!].*(?:test|spec)|^(?:test|spec)/i.test(glob));
  return covered !== null && !isAboutTests && matches >= ENOUGH_MATCHES && inTests >= MOSTLY * matches;
}

const NO_REPLAY: ScarReplay = { opportunities: [], unknown: 0, hits: [] };
const NOTHING_TODAY: Today = {
  today: { matches: 0, files: 0, covered: null, folders: [], in_tests: 0, samples: [] },
  near: [],
};

function mistakeOf(incidents: readonly Incident[] = []): Trial['mistake'] {
  const fixes = incidents.filter((incident) => incident.kind === 'fix');
  const paths = fixes.flatMap(({ files }) => files.map(({ path }) => path));
  return fixes.length > 0 ? { paths, until: Math.max(...fixes.map(({ time = Infinity }) => time)) } : undefined;
}

function replayFacts(
  commits: ScarReplay,
  transcripts: ScarReplay,
  evidence: readonly Evidence[],
): Pick<DraftProof, 'replay' | 'breaches'> {
  const fired = [...commits.opportunities, ...transcripts.opportunities].filter((each) => each.fired);
  const counts = { covered: countFlagged(commits.opportunities), fired: countFlagged(commits.hits) };
  return {
    replay: { ...summarize([commits, transcripts]), commits: counts },
    breaches: evidence[0]?.source === 'instructions' ? fired.filter(sinceWritten(evidence)).length : null,
  };
}

function verdictOn(
  { project, catalog }: ProofContext,
  { scar, faults }: ReadDraft,
  { incidents = [] }: Trial,
  { today, replay }: Pick<DraftProof, 'today' | 'replay'>,
): Pick<DraftProof, 'verdict' | 'reasons'> {
  if (!scar) return { verdict: 'refuted', reasons: faults };
  if (isNote(scar) && faults.length === 0)
    return {
      verdict: 'plausible',
      reasons: [`It is a note, so there is nothing to try. It is told ${whenTold(scar)}.`],
    };
  const real = (isNote(scar) ? [] : incidents).map((incident) => {
    const { verdict, reason } = tryOnIncident(project, catalog.config, scar, incident);
    return { verdict, reason: incidents.length > 1 ? `${incident.lesson}: ${reason}` : reason };
  });
  const refutations = [...faults, ...real.flatMap(({ verdict, reason }) => (verdict === 'refuted' ? reason : []))];
  if (refutations.length > 0) return { verdict: 'refuted', reasons: refutations };
  const reasons = real.map(({ reason }) => reason);
  if (real.some(({ verdict }) => verdict === 'proven')) return { verdict: 'proven', reasons };
  const sightings = [
    today.matches > 0 && `${plural(today.matches, 'place')} in today's code`,
    replay.fired > 0 && plural(replay.fired, 'past action'),
  ].filter(Boolean);
  const reason =
    sightings.length > 0
      ? `Its examples pass, and it fires on ${sightings.join(' and ')}. Read those: each should be the mistake.`
      : "Only its examples speak for it: nothing in today's code or in history fires it.";
  const isProven = sightings.length > 0 && !real.some(({ verdict }) => verdict === 'plausible');
  return { verdict: isProven ? 'proven' : 'plausible', reasons: [...reasons, reason] };
}

/** A reminder is meant for ordinary work, and so is a trigger that leaves the deciding to a condition. */
function isPlainBan(scar: Scar): boolean {
  const isOnContent = readsContent(scar) && !watchesFiles(scar);
  return isOnContent && !scar.once && scar.level !== 'shadow' && conditionsOf(scar).length === 0;
}

/** A ban on making a file is right when there is none. */
function guardsAbsence({ triggers }: Scar): boolean {
  return triggers.some((trigger) => trigger.kind === 'file' && trigger.actions.join() === 'create');
}

function cautionsAbout({ scar, examples }: ReadDraft, today: TodaysMatches, noise: string | undefined): string[] {
  const idle = scar?.level === 'off' ? ['It has `level: off`, so it would do nothing. Remove that line.'] : [];
  if (!scar || isNote(scar)) return idle;
  return [
    ...idle,
    !examples.some(({ expect }) => expect === 'good') &&
      'It has no Good example. Add the remedy, and a near miss that must stay allowed.',
    today.covered === 0 &&
      !guardsAbsence(scar) &&
      'No file of the project lies within its paths and language. Check both, unless it is for vendored files, which are not searched.',
    Boolean(today.covered) &&
      readsContent(scar) &&
      today.matches === 0 &&
      (needs(scar, 'conversation') || conditionsOf(scar).some(({ kind }) => kind === 'changed')) &&
      "Today's files do not say what an agent did, so it cannot match there. Try it once without its `if` and `unless`.",
    isMostlyInTests(today, scar) &&
      `${today.in_tests} of its ${today.matches} matches are in tests, fixtures or examples. ` +
        'If the rule is not about those, leave them out with "!" globs in paths.',
    noise && `${noise} Narrow it if those are fine. As it is, it would start in shadow, where it only logs.`,
  ].filter((caution) => typeof caution === 'string');
}
