// What the terminal and the page both say.
import { describeProblem } from '../../errors.js';
import { hostNamed } from '../../hosts/hosts.js';
import type { TranscriptHost } from '../../hosts/transcripts/types.js';
import type { RetroPattern, RetroReport, RetroTotals, RuleStatus } from '../../notice/retro/types.js';
import { groupBy } from '../../syntax/groups.js';
import { oneLine, plural } from '../../syntax/text.js';

/** Fewer conversations than this show no trend, so the report tells what happened in them instead. */
const TREND_CONVERSATIONS = 3;
/** In such a post-mortem: the most corrections and admissions, and the most failed calls. */
const POST_MORTEM = { sayings: 10, failures: 4 };
/** A report with fewer patterns than this has room for as many single corrections. */
const FEW_PATTERNS = 3;
const MOST_PROBLEMS = 5;
/** When nothing is found, a window is suggested that is so many times as long, and of at least so many days. */
const LONGER_WINDOW = { times: 3, days: 90 };

export const STATUS_WORDS: Record<RuleStatus, string> = {
  missing: 'no rule written',
  ignored: 'rule ignored',
  addressed: 'rule added since',
  unknown: 'rule status unknown',
};

/** Each signal's name, and what it is a share of. */
const SIGNALS: [keyof RetroTotals, string, ('user_msgs' | 'tool_calls')?][] = [
  ['corrections', 'Corrections', 'user_msgs'],
  ['admissions', 'Mistakes admitted', 'user_msgs'],
  ['interrupts', 'Interrupts', 'user_msgs'],
  ['nudges', 'Nudges to go on', 'user_msgs'],
  ['errors', 'Failed calls', 'tool_calls'],
  ['denials', 'Calls refused', 'tool_calls'],
  ['retry_loops', 'Retry loops'],
  ['rule_requests', 'Rules dictated'],
  ['repeated_instruction_clusters', 'Instructions repeated'],
  ['abandoned_after_failure', 'Left after a failure'],
];

interface SignalRow {
  name: string;
  count: string;
  share: string;
  /** Empty without an earlier run, or when nothing changed. */
  was: string;
  isBetter: boolean;
}

interface Incident {
  ts: string;
  who: string;
  text: string;
}

/** In the reader's own time zone. */
export function localDayOf(ts: string): string {
  const time = new Date(ts);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function scopeOf({ project, window_days }: RetroReport): string {
  return `${project}, last ${plural(window_days, 'day')}`;
}

export function extentOf({ sessions_scanned, hosts, totals, truncated }: RetroReport): string {
  const used = Object.entries(hosts) as [TranscriptHost, number][];
  const names = used.map(([host, count]) => hostNamed(host).title + (used.length > 1 ? ` ${count}` : ''));
  const conversations = `${truncated ? 'The latest ' : ''}${plural(sessions_scanned, 'conversation')} (${names.join(', ')})`;
  return `${conversations}, ${plural(totals.user_msgs, 'message')} from you, ${plural(totals.tool_calls, 'tool call')}`;
}

export function nothingFound({ all_projects, window_days }: RetroReport): string {
  const days = Math.max(LONGER_WINDOW.days, window_days * LONGER_WINDOW.times);
  const longer = `\`scars retro ${all_projects ? 'all ' : ''}${days}d\` to look further back`;
  const where = all_projects ? 'on this machine' : 'for this project';
  const advice = all_projects ? longer : `\`scars retro all\` for every project, or ${longer}`;
  return `No agent conversations were found ${where} in the last ${plural(window_days, 'day')}. Try ${advice}.`;
}

function isPostMortem(report: RetroReport): boolean {
  return report.sessions_scanned < TREND_CONVERSATIONS;
}

/** What stands before the patterns, or in their place. */
export function verdictOf(report: RetroReport): string | undefined {
  if (isPostMortem(report))
    return `With only ${plural(report.sessions_scanned, 'conversation')}, this is a post-mortem and no trend.`;
  return report.patterns.length === 0
    ? 'No pattern: nothing went wrong in the same way in two conversations.'
    : undefined;
}

export function frequencyOf(pattern: RetroPattern, { previous }: RetroReport): string {
  const now =
    pattern.occurrences === 1
      ? 'once'
      : `${plural(pattern.occurrences, 'time')} in ${plural(pattern.sessions, 'conversation')}`;
  const before = previous?.patterns.find(({ title }) => title === pattern.title)?.occurrences;
  if (!previous || before === pattern.occurrences) return now;
  return `${now} (${before === undefined ? 'new' : `was ${before}`})`;
}

/** Single events: all of a post-mortem's in order, or else the clearest corrections that no pattern quotes. */
export function incidentsOf(report: RetroReport): { heading: string; incidents: Incident[] } {
  const quoted = new Set(report.patterns.flatMap(({ evidence }) => evidence.map(({ ts, session }) => ts + session)));
  const corrections = report.corrections
    .filter(({ ts, session }) => !quoted.has(ts + session))
    .sort((a, b) => b.score - a.score);
  const yours = corrections.map(({ ts, text }) => ({ ts, who: 'you', text: oneLine(text) }));
  if (!isPostMortem(report)) {
    return {
      heading: 'Other corrections',
      incidents: report.patterns.length < FEW_PATTERNS ? yours.slice(0, FEW_PATTERNS) : [],
    };
  }
  const admitted = report.admissions.map(({ ts, admission }) => ({ ts, who: 'agent', text: admission }));
  const failed = groupBy(report.errors, ({ session, tool, key }) => session + tool + key).map(
    ([{ ts, tool, key, example }, ...again]) => ({
      ts,
      who: 'failed',
      text: `${key || tool}${again.length > 0 ? ` (${again.length + 1} times)` : ''}${example && ` → ${example}`}`,
    }),
  );
  const asked = report.sessions
    .filter(({ first_prompt, friction }) => first_prompt && friction > 0)
    .map(({ start, first_prompt }) => ({ ts: start, who: 'task', text: first_prompt ?? '' }));
  const events = [
    ...asked,
    ...[...yours, ...admitted].slice(0, POST_MORTEM.sayings),
    ...failed.slice(0, POST_MORTEM.failures),
  ];
  return { heading: 'What happened', incidents: events.sort((a, b) => a.ts.localeCompare(b.ts)) };
}

export function signalRows({ totals, previous }: RetroReport): SignalRow[] {
  return SIGNALS.filter(([field]) => totals[field] > 0 || previous?.totals[field]).map(([field, name, base]) => {
    const measure = (of: RetroTotals): number =>
      base ? Math.round((1000 * of[field]) / (of[base] || 1)) / 10 : of[field];
    const now = measure(totals);
    const before = previous ? measure(previous.totals) : now;
    return {
      name,
      count: totals[field].toLocaleString('en-US'),
      share: base ? `${now.toFixed(1).padStart(5)} per 100 ${base === 'user_msgs' ? 'messages' : 'calls'}` : '',
      was: before === now ? '' : `${now < before ? 'down' : 'up'} from ${base ? before.toFixed(1) : before}`,
      isBetter: now < before,
    };
  });
}

export function changeOf({ previous, patterns, sessions_scanned }: RetroReport): string | undefined {
  if (!previous) return undefined;
  const { totals } = previous;
  const gone = previous.patterns.filter((old) => !patterns.some(({ title }) => title === old.title));
  const found = `${plural(totals.corrections, 'correction')} in ${plural(previous.sessions_scanned, 'conversation')}`;
  const then = `The last retro, on ${localDayOf(previous.ts)}, found ${found}.`;
  const lead = sessions_scanned > 0 ? 'No longer listed' : 'It listed';
  return gone.length === 0 ? then : `${then} ${lead}: ${gone.map(({ title }) => title).join('; ')}`;
}

export function omissionsOf({ bad_lines, problems }: RetroReport): string[] {
  return [
    ...(bad_lines > 0 ? [`Skipped ${plural(bad_lines, 'damaged or overlong line')}.`] : []),
    ...problems.slice(0, MOST_PROBLEMS).map((problem) => `Skipped ${describeProblem(problem)}`),
    ...(problems.length > MOST_PROBLEMS
      ? [`${problems.length - MOST_PROBLEMS} more are listed by --format json.`]
      : []),
  ];
}
