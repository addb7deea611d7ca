import type { RetroPattern, RetroReport } from '../../retro/types.js';
import { truncate } from '../../syntax/text.js';
import { type Html, html, trusted } from '../html.js';
import {
  changeOf,
  dayOf,
  extentOf,
  frequencyOf,
  incidentsOf,
  nothingFound,
  omissionsOf,
  STATUS_WORDS,
  scopeOf,
  signalRows,
  verdictOf,
} from './wording.js';

const MOST_SESSIONS = 8;
const NAME_CHARS = 90;

const STYLE = trusted(`
:root { color-scheme: light dark; --page: #f7f6f3; --card: #fff; --ink: #1f2328; --soft: #5f6670; --line: #e2e0da;
  --bad: #b42318; --mid: #8a5a00; --good: #17703a; }
@media (prefers-color-scheme: dark) { :root { --page: #15171a; --card: #1e2125; --ink: #e8e8e6; --soft: #a0a6ae; --line: #33373d;
  --bad: #ff8b80; --mid: #e8b74f; --good: #6fd08f; } }
body { margin: 0; background: var(--page); color: var(--ink); font: 16px/1.55 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 52rem; margin: 0 auto; padding: 2.5rem 1.25rem 4rem; }
h1 { margin: 0; font-size: 1.9rem; } h2 { margin: 2.2rem 0 .7rem; font-size: 1.15rem; } h3 { margin: 0; font-size: 1.05rem; }
p { margin: .4rem 0; } code { font: .9em ui-monospace, monospace; }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; padding: 1rem 1.25rem; margin: .8rem 0; }
.soft, time, .unknown, th { color: var(--soft); } .ignored { color: var(--bad); } .missing { color: var(--mid); } .addressed { color: var(--good); }
.row { display: grid; grid-template-columns: 6.8rem 1fr; margin: .45rem 0; }
.fix { border-top: 1px solid var(--line); margin-top: .8rem; padding-top: .7rem; }
blockquote { margin: 0; padding-left: .7rem; border-left: 3px solid var(--line); }
table { width: 100%; border-collapse: collapse; } th { font-weight: 400; text-align: left; }
td, th { padding: .35rem .5rem; } tr + tr td { border-top: 1px solid var(--line); }
time, .number { font-variant-numeric: tabular-nums; white-space: nowrap; } .number { text-align: right; }
`);

/** One file with no script, which asks for nothing from anywhere. */
export function retroPage(report: RetroReport): string {
  const notes = [changeOf(report) ?? [], omissionsOf(report)].flat();
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Retro: ${scopeOf(report)}</title>
<style>${STYLE}</style>
</head>
<body><main>
<h1>Retro: ${scopeOf(report)}</h1>
${report.sessions_scanned === 0 ? html`<p>${withCode(nothingFound(report))}</p>` : findings(report)}
${notes.map((note) => html`<p class="soft">${note}</p>`)}
</main></body>
</html>`.markup;
}

function findings(report: RetroReport): Html {
  const verdict = verdictOf(report);
  const { heading, incidents } = incidentsOf(report);
  return html`<p class="soft">${extentOf(report)}</p>
${report.went_well && html`<p><b class="addressed">Went well.</b> ${report.went_well}</p>`}
${verdict ? html`<p class="card">${verdict}</p>` : html`<h2>What keeps going wrong</h2>`}
${report.patterns.map((pattern, index) => patternCard(pattern, index + 1, report))}
${incidents.length > 0 && html`<h2>${heading}</h2><div class="card">${incidents.map(({ ts, who, text }) => quoteRow(ts, html`<span class="soft">${who}:</span> ${text}`))}</div>`}
${signalTable(report)}
${sessionTable(report)}`;
}

function patternCard(pattern: RetroPattern, rank: number, report: RetroReport): Html {
  const { title, evidence, rule, rule_status: status, fix } = pattern;
  return html`<article class="card">
<h3>${rank}. ${withCode(title)}</h3>
<p class="soft">${frequencyOf(pattern, report)} · <b class="${status}">${STATUS_WORDS[status]}</b></p>
${evidence.map(({ ts, quote }) => quoteRow(ts, quote))}
${rule && html`<div class="row"><span class="soft">Written</span><blockquote>${rule.text}</blockquote></div>`}
<div class="row fix"><b class="addressed">Fix</b><span>${withCode(fix)}</span></div>
</article>`;
}

function quoteRow(ts: string, quote: string | Html): Html {
  return html`<div class="row"><time datetime="${ts}">${dayOf(ts)}</time><blockquote>${quote}</blockquote></div>`;
}

function signalTable(report: RetroReport): Html | false {
  const rows = signalRows(report).map(
    ({ name, count, share, was, isBetter }) =>
      html`<tr><td>${name}</td><td class="number"><b>${count}</b></td><td class="number soft">${share}</td><td class="${isBetter ? 'addressed' : 'missing'}">${was}</td></tr>`,
  );
  return rows.length > 0 && html`<h2>Signals</h2><div class="card"><table>${rows}</table></div>`;
}

function sessionTable({ sessions }: RetroReport): Html | false {
  const rows = sessions
    .filter(({ friction }) => friction > 0)
    .slice(0, MOST_SESSIONS)
    .map(
      ({ start, title, first_prompt, id, abandoned, corrections, errors }) =>
        html`<tr><td><time datetime="${start}">${dayOf(start)}</time></td><td>${truncate(title ?? first_prompt ?? id, NAME_CHARS)}${abandoned && html` <span class="ignored">(left after a failure)</span>`}</td><td class="number">${corrections}</td><td class="number">${errors}</td></tr>`,
    );
  const head = html`<tr><th>Began</th><th>Conversation</th><th class="number">Corrections</th><th class="number">Failed calls</th></tr>`;
  return (
    rows.length > 0 && html`<h2>The roughest conversations</h2><div class="card"><table>${head}${rows}</table></div>`
  );
}

function withCode(text: string): Html {
  return html`${text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part))}`;
}
