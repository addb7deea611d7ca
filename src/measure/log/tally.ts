// The log, summed by day. Old segments are kept only in this form.
import type { CallRecord } from '../../project/fire-log.js';
import type { Level } from '../../scar/types.js';
import { DAY_MS, dayOf } from '../../syntax/dates.js';
import type { Fire } from './read.js';

/** Each step of severity counts double. A fire with no known severity counts as a warning. */
const SEVERITY_WEIGHTS = new Map(Object.entries({ critical: 8, high: 4, warning: 2, info: 1 }));
const USUAL_WEIGHT = 2;
/** A slower call's time is rounded to two digits, so that a day's histogram stays small. */
const EXACT_BELOW_MS = 200;

export interface Counts {
  opportunities: number;
  fires: number;
  heeded: number;
  ignored: number;
  evaded: number;
  false_alarms: number;
  /** Fires with an outcome or a label. */
  judged: number;
  model_labelled: number;
  /** Fires, each counted by its severity's weight. */
  weighted_fires: number;
}

interface Group {
  /** `YYYY-MM-DD`, in UTC. */
  day: string;
  scar: string;
  host: string;
  model: string;
  /** Of the fires. Both are empty for opportunities. */
  version: string;
  level: Level | '';
}

export type Row = Group & Counts;

interface Cost {
  tokens: number;
  /** How many calls took each number of milliseconds. */
  latency: Record<number, number>;
}

export interface Sums {
  rows: Row[];
  /** By day. */
  costs: Record<string, Cost>;
}

export function emptyCounts(): Counts {
  return {
    opportunities: 0,
    fires: 0,
    heeded: 0,
    ignored: 0,
    evaded: 0,
    false_alarms: 0,
    judged: 0,
    model_labelled: 0,
    weighted_fires: 0,
  };
}

/** Spelled out, since a loop over the names costs a long log's `stats` a twentieth of its time. */
export function sumCounts(rows: readonly Counts[], into: Counts = emptyCounts()): Counts {
  for (const row of rows) {
    into.opportunities += row.opportunities || 0;
    into.fires += row.fires || 0;
    into.heeded += row.heeded || 0;
    into.ignored += row.ignored || 0;
    into.evaded += row.evaded || 0;
    into.false_alarms += row.false_alarms || 0;
    into.judged += row.judged || 0;
    into.model_labelled += row.model_labelled || 0;
    into.weighted_fires += row.weighted_fires || 0;
  }
  return into;
}

export class Tally {
  /** By day, then by scar. Few rows share both, and nested look-ups cost far less than a joined key. */
  readonly #rows = new Map<string, Map<string, Row[]>>();
  readonly #costs: Record<string, Cost> = {};
  /** The last call's day. Formatting a date is slow, and calls come in order. */
  #today = { number: 0, day: '' };

  addFire(fire: Fire): void {
    const { timestamp, scar_id, host = '', model = '', scar_version = '', level = '', outcome } = fire;
    const row = this.#findOrAddRow(timestamp.slice(0, 10), scar_id, host, model, scar_version, level);
    row.fires++;
    row.weighted_fires += SEVERITY_WEIGHTS.get(fire.severity) ?? USUAL_WEIGHT;
    if (outcome === 'false-alarm') row.false_alarms++;
    else if (outcome !== 'unknown') row[outcome]++;
    if (outcome !== 'unknown' || fire.labelled_by) row.judged++;
    if (fire.labelled_by === 'model') row.model_labelled++;
  }

  addCall({ time, host = '', model = '', ms, tokens, covered }: CallRecord): void {
    const number = Math.floor(time / DAY_MS);
    if (number !== this.#today.number) this.#today = { number, day: dayOf(time) };
    const { day } = this.#today;
    for (const scar of covered) this.#findOrAddRow(day, scar, host, model, '', '').opportunities++;
    const cost = this.#findOrAddCost(day);
    const step = ms < EXACT_BELOW_MS ? 1 : 10 ** (Math.floor(Math.log10(ms)) - 1);
    const bucket = Math.max(1, Math.round(ms / step) * step);
    cost.tokens += tokens;
    cost.latency[bucket] = (cost.latency[bucket] ?? 0) + 1;
  }

  /** `dayFor` may put several days into one. */
  addSums({ rows, costs }: Sums, dayFor = (day: string): string => day): void {
    for (const row of rows)
      sumCounts([row], this.#findOrAddRow(dayFor(row.day), row.scar, row.host, row.model, row.version, row.level));
    for (const [day, { tokens, latency }] of Object.entries(costs)) {
      const cost = this.#findOrAddCost(dayFor(day));
      cost.tokens += tokens;
      for (const [ms, count] of Object.entries(latency))
        cost.latency[Number(ms)] = (cost.latency[Number(ms)] ?? 0) + count;
    }
  }

  sums(): Sums {
    return { rows: [...this.#rows.values()].flatMap((byScar) => [...byScar.values()].flat()), costs: this.#costs };
  }

  #findOrAddCost(day: string): Cost {
    this.#costs[day] ??= { tokens: 0, latency: {} };
    return this.#costs[day];
  }

  #findOrAddRow(day: string, scar: string, host: string, model: string, version: string, level: Row['level']): Row {
    const byScar = this.#rows.get(day) ?? new Map<string, Row[]>();
    const rows = byScar.get(scar) ?? [];
    for (const row of rows)
      if (row.host === host && row.model === model && row.version === version && row.level === level) return row;
    const row = { day, scar, host, model, version, level, ...emptyCounts() };
    rows.push(row);
    byScar.set(scar, rows);
    this.#rows.set(day, byScar);
    return row;
  }
}
