// Widths are percentages and heights are pixels, so a chart fits any screen and its text keeps its size.
import type { Counts } from '../../measure/log/tally.js';
import { FEWEST_OPPORTUNITIES, type Rate } from '../../measure/rates.js';
import type { Period, Trend } from '../../measure/trend.js';
import { plural } from '../../syntax/text.js';
import { type Html, html } from '../html.js';
import { percent } from '../stats/wording.js';
import { OUTCOMES, shortDate } from './wording.js';

/** From the chart's upper edge: the top of the tallest column, the axis, and the lower edge. */
const TOP = 40;
const FLOOR = 150;
const HEIGHT = 174;
/** The share of its slot that a column fills. */
const COLUMN = 0.62;
/** So that the smallest count still shows. */
const LOWEST_COLUMN = 2;
/** Further right than this share of the width, a marker's text would run off the chart, and so stands to its left. */
const MARKER_FLIPS = 0.7;

interface Slot {
  period: Period;
  index: number;
  /** Attributes for a column between two heights, each from 0 to 1. */
  box(from: number, to: number): Html;
  /** A figure above a column of this height. */
  figure(height: number, text: string): Html;
}

const share = (part: number): string => `${(part * 100).toFixed(2)}%`;

function outcomesOf(counts: Counts): { key: string; name: string; count: number }[] {
  const unknown = counts.fires - counts.heeded - counts.ignored - counts.evaded - counts.false_alarms;
  return OUTCOMES.map(({ key, name }) => ({ key, name, count: key === 'unknown' ? unknown : counts[key] })).filter(
    ({ count }) => count > 0,
  );
}

export function describeOutcomes(counts: Counts): string {
  const parts = outcomesOf(counts).map(({ name, count }) => `${count.toLocaleString('en-US')} ${name}`);
  return parts.join(', ') || 'no fires';
}

/** Violations per opportunity. A period with too few opportunities is hollow. */
export function trendChart(trend: Trend): Html {
  const { periods } = trend;
  const rateOf = ({ violations, opportunities }: Period): number => violations / (opportunities || 1);
  const most = Math.max(...periods.map(rateOf)) || 1;
  const first = periods.findIndex(({ added }) => added > 0);
  const column = ({ period, index, box, figure }: Slot): Html | false => {
    const { violations, opportunities } = period;
    const height = rateOf(period) / most;
    const isThin = opportunities < FEWEST_OPPORTUNITIES;
    const classes = `${index < first ? 'before' : 'since'}${isThin ? ' thin' : ''}`;
    const text = isThin ? `${violations}/${opportunities}` : percent(rateOf(period));
    return opportunities > 0 && html`<rect class="${classes}" ${box(0, height)}/>${figure(height, text)}`;
  };
  const describe = ({ violations, opportunities, added }: Period): string =>
    `${violations} of ${plural(opportunities, 'opportunity', 'opportunities')}${added > 0 ? `, ${plural(added, 'scar')} added` : ''}`;
  return columnChart(trend, column, describe, first > 0 && marker(first / periods.length));
}

export function firesChart(trend: Trend): Html {
  const most = Math.max(1, ...trend.periods.map(({ logged }) => logged.fires));
  const column = ({ period: { logged }, box, figure }: Slot): Html | false => {
    const parts = stacked(logged).map(
      ({ key, from, to }) => html`<rect class="${key}" ${box(from / most, to / most)}/>`,
    );
    const text = logged.fires.toLocaleString('en-US', { notation: 'compact' });
    return logged.fires > 0 && html`${parts}${figure(logged.fires / most, text)}`;
  };
  return columnChart(trend, column, ({ logged }) => describeOutcomes(logged), false);
}

export function outcomeBar(counts: Counts): Html {
  const parts = stacked(counts).map(
    ({ key, from, to }) =>
      html`<rect class="${key}" x="${share(from / counts.fires)}" width="${share((to - from) / counts.fires)}" height="100%"/>`,
  );
  return html`<svg class="bar" aria-hidden="true">${parts}</svg>`;
}

/** A rate as a dot on its interval, on a scale that ends at `most`. */
export function intervalBar({ rate, interval }: Rate, most: number, side: 'before' | 'since'): Html {
  const at = (value: number): string => share(value / most);
  const marks =
    rate !== null &&
    interval &&
    html`<line class="range" x1="${at(interval[0])}" x2="${at(interval[1])}" y1="7" y2="7"/><circle cx="${at(rate)}" cy="7" r="5"/>`;
  return html`<svg class="interval ${side}" aria-hidden="true"><line class="axis" x2="100%" y1="7" y2="7"/>${marks}</svg>`;
}

function stacked(counts: Counts): { key: string; from: number; to: number }[] {
  let to = 0;
  return outcomesOf(counts).map(({ key, count }) => {
    to += count;
    return { key, from: to - count, to };
  });
}

function marker(at: number): Html {
  const [anchor, shift] = at > MARKER_FLIPS ? ['end', -6] : ['start', 6];
  return html`<line class="marker" x1="${share(at)}" x2="${share(at)}" y1="2" y2="${FLOOR}"/>
<text class="event" x="${share(at)}" dx="${shift}" y="12" text-anchor="${anchor}">first scar</text>`;
}

function columnChart(
  { periods, days }: Trend,
  column: (slot: Slot) => Html | false,
  describe: (period: Period) => string,
  overlay: Html | false,
): Html {
  const width = 1 / periods.length;
  const yOf = (height: number): number => Math.round(FLOOR - height * (FLOOR - TOP));
  const captions = periods.map((period) => `From ${period.start}: ${describe(period)}`);
  const slots = periods.map((period, index) => {
    const middle = share((index + 0.5) * width);
    const box = (from: number, to: number): Html => {
      const height = Math.max(LOWEST_COLUMN, yOf(from) - yOf(to));
      const left = share((index + (1 - COLUMN) / 2) * width);
      return html`x="${left}" width="${share(COLUMN * width)}" y="${yOf(from) - height}" height="${height}" rx="2"`;
    };
    const figure = (height: number, text: string): Html =>
      html`<text class="figure" x="${middle}" y="${yOf(height) - 7}">${text}</text>`;
    const isMinor = (periods.length - 1 - index) % 2 === 1;
    return html`<g><title>${captions[index]}</title>${column({ period, index, box, figure })}
<text class="${isMinor ? 'date minor' : 'date'}" x="${middle}" y="${HEIGHT - 5}">${shortDate(period.start, days)}</text></g>`;
  });
  return html`<svg class="chart" height="${HEIGHT}" role="img" aria-label="${captions.join('. ')}">
<line class="axis" x2="100%" y1="${FLOOR + 0.5}" y2="${FLOOR + 0.5}"/>${overlay}${slots}</svg>`;
}
