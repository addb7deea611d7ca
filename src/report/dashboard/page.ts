import { describeProblem, type Problem } from '../../errors.js';
import { FEWEST_JUDGED } from '../../measure/rates.js';
import type { StatsResult } from '../../measure/stats.js';
import type { Leak } from '../../notice/gaps/leaks.js';
import { plural } from '../../syntax/text.js';
import { type Html, html } from '../html.js';
import { describeSkipped } from '../log.js';
import { page, withCode } from '../page.js';
import { percent } from '../stats/wording.js';
import { answerCard, needsCard } from './answer.js';
import { firesChart } from './charts.js';
import type { Overview } from './overview.js';
import { scarRow } from './scars.js';
import { STYLE } from './style.js';
import { OUTCOMES, periodName } from './wording.js';

/** The rest are folded away, so that the sections below stay within reach of a thumb or the Tab key. */
const MOST_ROWS = 15;

const FIRST_STEPS = [
  ['scars learn', 'proposes checks from your instructions, fixes and conversations'],
  ['scars add', 'lists ready-made checks'],
  ['scars init', 'connects them to your agents'],
];

const NO_GAPS =
  'No open gaps. When a late stage catches what an earlier one should have, log it: `scars gap test ci "what happened"`.';

export function dashboardPage(data: Overview): string {
  const { project, date, stats, scars, notes, moves, problems } = data;
  const isEmpty = scars.length + moves.length + stats.totals.fires === 0;
  const footnotes = [
    !isEmpty && 'A fire is not a mistake prevented. Ranges are 95% intervals.',
    scars.some(({ level }) => level === 'shadow') && 'The control is the shadow scars, of which the agent never hears.',
    notes > 0 && `Notes have no check, so they are not measured. There ${notes === 1 ? 'is one' : `are ${notes}`}.`,
    stats.totals.model_labelled > 0 && `Model-labelled: ${plural(stats.totals.model_labelled, 'fire')}.`,
    stats.bad_lines > 0 && describeSkipped(stats.bad_lines),
  ];
  const body = html`<header><h1>scars <span class="soft">/</span> ${project}</h1><time datetime="${date}">${date}</time></header>
${problems.length > 0 && problemList(problems)}
${isEmpty ? emptyState() : html`<div class="top">${answerCard(data)}${needsCard(data)}</div>${tiles(stats)}${scarList(data)}`}
<div class="pair">${firesSection(data)}${leakSection(data.leaks)}</div>
<footer class="soft">${footnotes.filter(Boolean).join(' ')}</footer>`;
  return page(`Scars: ${project}`, STYLE, body);
}

function problemList(problems: readonly Problem[]): Html {
  return html`<details class="card problems">
<summary>${plural(problems.length, 'problem')} met on the way</summary>
${problems.map((problem) => html`<p>${describeProblem(problem)}</p>`)}
</details>`;
}

function emptyState(): Html {
  const steps = FIRST_STEPS.map(
    ([command, effect]) => html`<tr><td class="step"><code>${command}</code></td><td>${effect}</td></tr>`,
  );
  return html`<section class="card answer">
<h2>Is my agent making fewer of my mistakes?</h2>
<p class="verdict">No checks to measure yet.</p>
<p>Once a check is on and an agent has worked with it, this page shows whether the mistake still happens.</p>
<table>${steps}</table>
</section>`;
}

function tiles({ totals, hook_calls, latency_ms, tokens_added }: StatsResult): Html | false {
  const { fires, judged, heeded, false_alarms, weighted_fires } = totals;
  const number = (count: number): string => count.toLocaleString('en-US');
  const ofJudged = (name: string, count: number): string[] => [
    name,
    judged >= FEWEST_JUDGED ? percent(count / judged) : number(count),
    `${number(count)} of ${plural(judged, 'judged fire')}`,
  ];
  const figures = [
    ['Fires', number(fires), `${number(weighted_fires)} weighted by severity`],
    ofJudged('Heeded', heeded),
    ofJudged('False alarms', false_alarms),
    ['Hook, median', `${number(latency_ms.p50)} ms`, `${number(latency_ms.p99)} ms at p99`],
    ['Tokens added', number(tokens_added), `over ${plural(hook_calls, 'hook call')}`],
  ].map(
    ([name, value, detail]) =>
      html`<div><dt>${name}</dt><dd><b>${value}</b><span class="soft">${detail}</span></dd></div>`,
  );
  return fires + hook_calls > 0 && html`<dl class="card tiles">${figures}</dl>`;
}

function scarList({ scars }: Overview): Html | false {
  const rows = scars.toSorted((a, b) => b.weighted_fires - a.weighted_fires).map(scarRow);
  const others = rows.slice(MOST_ROWS);
  const folded = html`<details class="others"><summary>${plural(others.length, 'quieter scar')}</summary>${others}</details>`;
  const legend = OUTCOMES.map(({ key, name }) => html`<span class="${key}">${name}</span>`);
  return (
    scars.length > 0 &&
    html`<section><div class="heading"><h2>Each scar</h2><p class="legend">${legend}</p></div>
<div class="card list">${rows.slice(0, MOST_ROWS)}
${others.length > 0 && folded}</div></section>`
  );
}

function firesSection(data: Overview): Html | false {
  return (
    data.trend.periods.some(({ logged }) => logged.fires > 0) &&
    html`<section><h2>Fires by ${periodName(data)}</h2><div class="card">${firesChart(data.trend)}</div></section>`
  );
}

function leakSection(leaks: readonly Leak[]): Html {
  const rows = leaks.map(
    ({ should_have, caught_by, count }) =>
      html`<tr><td>${should_have}</td><td>${caught_by}</td><td class="number"><b>${count}</b></td></tr>`,
  );
  const table = html`<table class="leaks"><tr>
<th scope="col">Should have caught it</th>
<th scope="col">Caught by</th>
<th scope="col" class="number">Open gaps</th>
</tr>${rows}</table>
<p class="soft small">${withCode('`scars gaps` proposes a fix for each.')}</p>`;
  const none = html`<p class="soft">${withCode(NO_GAPS)}</p>`;
  return html`<section><h2>Where mistakes leak through</h2><div class="card">${leaks.length > 0 ? table : none}</div></section>`;
}
