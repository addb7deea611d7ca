// The two cards at the top of the page: whether the agent makes fewer mistakes, and which scars need the user.

import type { Move } from '../../keep/promote/index.js';
import { FEWEST_OPPORTUNITIES, type Rate } from '../../measure/rates.js';
import type { Recurrence } from '../../measure/recurrence.js';
import { plural } from '../../syntax/text.js';
import { type Html, html } from '../html.js';
import { describeMove } from '../moves.js';
import { withCode } from '../page.js';
import { NOTHING_LOGGED, percent } from '../stats/wording.js';
import { intervalBar, trendChart } from './charts.js';
import type { Overview } from './overview.js';
import { anchorOf } from './scars.js';
import { answerOf, concernsOf, periodName } from './wording.js';

/** The rest are folded away, so that the two cards stay about equally tall. */
const MOST_SHOWN = 4;

export function answerCard(data: Overview): Html {
  const { enforced, control } = data.stats.recurrence ?? {};
  const { tone, headline, because } = answerOf(enforced, control);
  const hasTrend = data.trend.periods.some(({ opportunities }) => opportunities > 0);
  return html`<section class="card answer">
<h2>Is my agent making fewer of my mistakes?</h2>
<p class="verdict ${tone}">${headline}</p>
<p>${because}</p>
${enforced && comparison(enforced, control)}
${hasTrend && trendFigure(data)}
</section>`;
}

function trendFigure(data: Overview): Html {
  return html`<figure>${trendChart(data.trend)}<figcaption>
Violations per opportunity by ${periodName(data)}, replayed from your history.
Hollow: fewer than ${FEWEST_OPPORTUNITIES} opportunities.
</figcaption></figure>`;
}

function comparison(enforced: Recurrence, control: Recurrence | undefined): Html | false {
  const sides = (name: string, { before, after }: Recurrence): [string, Rate, 'before' | 'since'][] => [
    [name ? `${name} before` : 'Before', before, 'before'],
    [name ? `${name} since` : 'Since', after, 'since'],
  ];
  const hasControl = control && control.verdict !== 'too-little-data';
  const rows = [...sides('', enforced), ...(hasControl ? sides('Control', control) : [])];
  const most = Math.max(...rows.map(([, { interval }]) => interval?.[1] ?? 0));
  const row = ([name, rate, side]: (typeof rows)[number]): Html =>
    html`<span>${name}</span>${intervalBar(rate, most, side)}
<span class="number"><b>${rate.count.toLocaleString('en-US')}</b> of ${rate.of.toLocaleString('en-US')}</span>
<span class="soft number">${rate.interval ? rate.interval.map(percent).join(' to ') : 'too few'}</span>`;
  const hasAny = enforced.before.of + enforced.after.of > 0;
  return hasAny && html`<div class="compare">${rows.map(row)}</div>`;
}

export function needsCard({ moves, scars, stats }: Overview): Html {
  const measured = new Set(scars.map(({ id }) => id));
  const link = (id: string): Html =>
    measured.has(id) ? html`<a href="#${anchorOf(id)}">${id}</a>` : html`<b>${id}</b>`;
  const moveItem = (move: Move): Html =>
    html`<li><span class="mark">${move.n}</span>
<div>${link(move.scar)}<p class="soft"><b class="move">${describeMove(move)}.</b> ${withCode(move.why)}</p></div></li>`;
  const troubled = scars.filter((scar) => concernsOf(scar).length > 0);
  const items = [
    ...moves.map(moveItem),
    ...troubled.map(
      (scar) =>
        html`<li><span class="mark alert" aria-hidden="true">!</span>
<div>${link(scar.id)}<p class="soft">${withCode(concernsOf(scar).join(' '))}</p></div></li>`,
    ),
  ];
  const count = new Set([...moves.map(({ scar }) => scar), ...troubled.map(({ id }) => id)]).size;
  const calm =
    stats.hook_calls + stats.totals.fires > 0
      ? 'No move is pending, and nothing keeps getting past a scar.'
      : NOTHING_LOGGED;
  const rest = items.slice(MOST_SHOWN);
  return html`<section class="card needs">
<h2>Which scars need me?</h2>
<p class="verdict">${count === 0 ? 'None.' : `${plural(count, 'scar')}.`}</p>
${count === 0 ? html`<p class="soft">${withCode(calm)}</p>` : html`<ul>${items.slice(0, MOST_SHOWN)}</ul>`}
${rest.length > 0 && html`<details><summary>${rest.length} more</summary><ul>${rest}</ul></details>`}
${moves[0] && applyHint(moves[0])}
</section>`;
}

function applyHint({ n }: Move): Html {
  return html`<p class="command">
<span class="soft">Apply a move by its number</span>
<code>scars promote --apply ${n}</code>
</p>`;
}
