import type { RetroPattern, RetroReport } from '../../notice/retro/types.js';
import { truncate } from '../../syntax/text.js';
import { type Html, html } from '../html.js';
import { page, withCode } from '../page.js';
import {
  changeOf,
  extentOf,
  frequencyOf,
  incidentsOf,
  localDayOf,
  nothingFound,
  omissionsOf,
  STATUS_WORDS,
  scopeOf,
  signalRows,
  verdictOf,
} from './wording.js';

const MOST_SESSIONS = 8;
const NAME_CHARS = 90;

const STYLE = `
main { max-width: 52rem; }
.card { margin: .8rem 0; }
.unknown { color: var(--soft); }
.ignored { color: var(--bad); }
.missing { color: var(--mid); }
.addressed { color: var(--good); }
.row { display: grid; grid-template-columns: 6.8rem 1fr; margin: .45rem 0; }
.fix { border-top: 1px solid var(--line); margin-top: .8rem; padding-top: .7rem; }
`;

export function retroPage(report: RetroReport): string {
  const notes = [changeOf(report) ?? [], omissionsOf(report)].flat();
  const body = html`<h1>Retro: ${scopeOf(report)}</h1>
${report.sessions_scanned === 0 ? html`<p>${withCode(nothingFound(report))}</p>` : findings(report)}
${notes.map((note) => html`<p class="soft">${note}</p>`)}`;
  return page(`Retro: ${scopeOf(report)}`, STYLE, body);
}

function findings(report: RetroReport): Html {
  const verdict = verdictOf(report);
  const { heading, incidents } = incidentsOf(report);
  const rows = incidents.map(({ ts, who, text }) => quoteRow(ts, html`<span class="soft">${who}:</span> ${text}`));
  return html`<p class="soft">${extentOf(report)}</p>
${report.went_well && html`<p><b class="addressed">Went well.</b> ${report.went_well}</p>`}
${verdict ? html`<p class="card">${verdict}</p>` : html`<h2>What keeps going wrong</h2>`}
${report.patterns.map((pattern, index) => patternCard(pattern, index + 1, report))}
${rows.length > 0 && html`<h2>${heading}</h2><div class="card">${rows}</div>`}
${signalTable(report)}
${sessionTable(report)}`;
}

function patternCard(pattern: RetroPattern, rank: number, report: RetroReport): Html {
  const { title, evidence, lessons, rule, rule_status: status, fix } = pattern;
  return html`<article class="card">
<h3>${rank}. ${withCode(title)}</h3>
<p class="soft">${frequencyOf(pattern, report)} · <b class="${status}">${STATUS_WORDS[status]}</b></p>
${evidence.map(({ ts, quote }) => quoteRow(ts, quote))}
${rule && html`<div class="row"><span class="soft">Written</span><blockquote>${rule.text}</blockquote></div>`}
<div class="row fix"><b class="addressed">Fix</b><span>${withCode(fix)}</span></div>
${lessons.length > 0 ? html`<div class="row"><span class="soft">Lessons</span><code>scars lessons ${lessons.join(' ')}</code></div>` : ''}
</article>`;
}

function quoteRow(ts: string, quote: string | Html): Html {
  return html`<div class="row"><time datetime="${ts}">${localDayOf(ts)}</time><blockquote>${quote}</blockquote></div>`;
}

function signalTable(report: RetroReport): Html | false {
  const rows = signalRows(report).map(
    ({ name, count, share, was, isBetter }) => html`<tr>
<td>${name}</td>
<td class="number"><b>${count}</b></td>
<td class="number soft">${share}</td>
<td class="${isBetter ? 'addressed' : 'missing'}">${was}</td>
</tr>`,
  );
  return rows.length > 0 && html`<h2>Signals</h2><div class="card"><table>${rows}</table></div>`;
}

function sessionTable({ sessions }: RetroReport): Html | false {
  const rows = sessions
    .filter(({ friction }) => friction > 0)
    .slice(0, MOST_SESSIONS)
    .map(({ start, title, first_prompt, id, abandoned, corrections, errors }) => {
      const remark = abandoned && html` <span class="ignored">(left after a failure)</span>`;
      return html`<tr>
<td><time datetime="${start}">${localDayOf(start)}</time></td>
<td>${truncate(title ?? first_prompt ?? id, NAME_CHARS)}${remark}</td>
<td class="number">${corrections}</td>
<td class="number">${errors}</td>
</tr>`;
    });
  const head = html`<tr>
<th>Began</th><th>Conversation</th><th class="number">Corrections</th><th class="number">Failed calls</th>
</tr>`;
  return (
    rows.length > 0 && html`<h2>The roughest conversations</h2><div class="card"><table>${head}${rows}</table></div>`
  );
}
