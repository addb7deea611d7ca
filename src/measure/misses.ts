// What got past a scar after it existed.

import { momentsOf } from '../notice/retro/scan/conversations.js';
import { scan } from '../notice/retro/scan/index.js';
import { termsOf } from '../notice/retro/signals/terms.js';
import { tryGit } from '../project/git/run.js';
import type { Project } from '../project/project.js';
import type { ReplayHit } from '../prove/rewind/types.js';
import type { Scar } from '../scar/types.js';
import { DAY_MS, dayOf } from '../syntax/dates.js';

export interface ScarMiss {
  /** `commit`: a violation reached a commit without a fire. `correction`: the user had to say it again. */
  kind: 'commit' | 'correction';
  date: string;
  /** The commit, or the conversation. */
  ref: string;
  path: string | null;
  quote: string;
}

/** A fire this long before a commit is taken to be about the same work. */
const WORK_DAYS = 14;
/** The share of a correction's words that a scar must hold to be about the same thing. */
const SAME_TOPIC_SHARE = 0.6;
/** One shared word is chance. */
const FEWEST_SHARED = 2;
const COMMIT_ID_CHARS = 10;

/** For each scar and day, the files on which it fired. Fires come in order, so adding one is nearly always a push. */
export class FireDays {
  readonly #days = new Map<string, { day: string; paths: string[] }[]>();

  add(scar: string, path: string | undefined, timestamp: string): void {
    const days = this.#days.get(scar) ?? [];
    if (days.length === 0) this.#days.set(scar, days);
    const latest = days.at(-1);
    if (latest && timestamp.startsWith(latest.day)) latest.paths.push(path ?? '');
    else days.push({ day: timestamp.slice(0, 10), paths: [path ?? ''] });
  }

  /** Whether the scar fired on the hit's file in the days before it. */
  precede(scar: string, { path, time }: ReplayHit): boolean {
    const [first, last] = [dayOf(time - WORK_DAYS * DAY_MS), dayOf(time + DAY_MS)];
    const days = this.#days.get(scar) ?? [];
    return days.some(({ day, paths }) => day >= first && day <= last && paths.includes(path ?? ''));
  }
}

/** The log is this machine's, so it can speak only for this user's commits. */
export function ownCommits(project: Project, most: number): Set<string> {
  const email = /<([^>]*)>/.exec(tryGit(project, ['var', 'GIT_AUTHOR_IDENT']) ?? '')?.[1];
  const log =
    email &&
    tryGit(project, ['log', `-${most}`, '--format=%H', '--fixed-strings', '-i', `--author=<${email}>`, 'HEAD', '--']);
  return new Set((log ?? '').split('\n'));
}

export function missedCommits(
  scar: Scar,
  hits: readonly ReplayHit[],
  own: ReadonlySet<string>,
  fired: FireDays,
): ScarMiss[] {
  const missed = hits.filter((hit) => hit.source === 'commit' && own.has(hit.ref) && !fired.precede(scar.id, hit));
  return missed.map(({ time, ref, path, code }) => ({
    kind: 'commit',
    date: dayOf(time),
    ref: ref.slice(0, COMMIT_ID_CHARS),
    path: path ?? null,
    quote: code,
  }));
}

/** Something that the user corrected or dictated. */
export interface UserCorrection {
  time: number;
  session: string;
  text: string;
  terms: string[];
}

/**
 * Every correction and dictated rule. None has to be a repeat, since a scar on its topic shows that it came up before.
 */
export async function readComplaints(project: Project, days: number): Promise<UserCorrection[]> {
  const { conversations } = await scan(project, { days });
  return momentsOf(conversations, 'prompt')
    .filter(({ moment }) => moment.rule || moment.correction)
    .map(({ moment, conversation }) => {
      const { text } = moment.rule ?? moment;
      return { time: moment.time, session: conversation.id, text, terms: termsOf(text) };
    });
}

export function repeatedCorrections(scar: Scar, since: number, complaints: readonly UserCorrection[]): ScarMiss[] {
  const later = complaints.filter(({ time }) => time > since);
  if (later.length === 0) return [];
  const topic = new Set(termsOf([scar.title, scar.message, ...scar.evidence.map(({ quote }) => quote)].join(' ')));
  const isOnTopic = ({ terms }: UserCorrection): boolean => {
    const shared = terms.filter((term) => topic.has(term)).length;
    return shared >= FEWEST_SHARED && shared >= SAME_TOPIC_SHARE * terms.length;
  };
  return later.filter(isOnTopic).map(({ time, session, text }) => ({
    kind: 'correction',
    date: dayOf(time),
    ref: session,
    path: null,
    quote: text,
  }));
}
