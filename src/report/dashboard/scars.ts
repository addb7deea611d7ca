// Each scar as a row that opens.

import type { Fire } from '../../measure/log/read.js';
import type { ScarMiss } from '../../measure/misses.js';
import type { Breakdown } from '../../measure/stats.js';
import { safeLine, safeQuote } from '../../syntax/secrets.js';
import { plural } from '../../syntax/text.js';
import { describeEvidence } from '../common.js';
import { type Html, html } from '../html.js';
import { describeOutcome, whatFired } from '../log.js';
import { withCode } from '../page.js';
import { describeRecurrence, remarksOn } from '../stats/wording.js';
import { describeOutcomes, outcomeBar } from './charts.js';
import type { ScarOverview } from './overview.js';

const MOST_LISTED = 5;
const QUOTE_CHARS = 160;

export function anchorOf(id: string): string {
  return `scar-${encodeURIComponent(id).replaceAll('%', '_')}`;
}

export function scarRow(scar: ScarOverview): Html {
  const { id, title, level, fires, opportunities } = scar;
  const misses = scar.misses.toSorted((a, b) => b.date.localeCompare(a.date));
  const parts = [scar.by_host, scar.by_model].flatMap((each) => (each.length > 1 ? each : []));
  return html`<details class="scar">
<summary>
<span class="name"><b>${withCode(title)}</b><code class="soft">${id}</code></span>
<span class="level ${level}">${level}</span>
<span class="tally">
<span><b>${plural(fires, 'fire')}</b></span>
<span class="soft">${plural(opportunities, 'opportunity', 'opportunities')}</span>
</span>
<span class="outcomes">${outcomeBar(scar)}<span class="soft">${describeOutcomes(scar)}</span></span>
</summary>
<dl id="${anchorOf(id)}">
${fact('Record', [`Added on ${scar.since}, with severity ${scar.severity}.`, ...remarksOn(scar)])}
${fact('Evidence', scar.evidence.slice(0, MOST_LISTED).map(describeEvidence).map(withCode))}
${fact('Latest fires', scar.latest.map(fireLine))}
${fact('Misses', misses.slice(0, MOST_LISTED).map(missLine))}
${fact('By host and model', parts.map(partLine))}
</dl>
</details>`;
}

function fact(name: string, lines: readonly (Html | string)[]): Html | false {
  return lines.length > 0 && html`<dt>${name}</dt><dd>${lines.map((line) => html`<p>${line}</p>`)}</dd>`;
}

function fireLine(fire: Fire): Html {
  const facts = [fire.timestamp.slice(0, 10), safeLine(fire.action), describeOutcome(fire), `fire ${fire.event_id}`];
  return html`<code>${whatFired(fire, QUOTE_CHARS)}</code><br><span class="soft">${facts.join(' · ')}</span>`;
}

function missLine({ kind, date, ref, path, quote }: ScarMiss): Html {
  const where = kind === 'commit' ? `commit ${ref}${path ? `, ${path}` : ''}` : 'you had to say it again';
  return html`<code>${safeQuote(quote, QUOTE_CHARS)}</code><br><span class="soft">${date} · ${where}</span>`;
}

function partLine(part: Breakdown): Html {
  const recurrence = part.recurrence?.verdict === 'too-little-data' ? null : part.recurrence;
  const counts = `${describeOutcomes(part)}, in ${plural(part.opportunities, 'opportunity', 'opportunities')}.`;
  const change = recurrence && ` Recurrence, ${describeRecurrence(recurrence)}.`;
  return html`<b>${safeQuote(part.name, QUOTE_CHARS)}</b>: ${counts}${change}`;
}
