// What every HTML report shares: the frame, the colours and the type.
import { stripEscapes } from '../syntax/text.js';
import { type Html, html, trusted } from './html.js';

const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f7f6f3;
  --card: #fff;
  --ink: #1f2328;
  --soft: #5f6670;
  --line: #e2e0da;
  --bad: #b42318;
  --mid: #8a5a00;
  --good: #17703a;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #15171a;
    --card: #1e2125;
    --ink: #e8e8e6;
    --soft: #a0a6ae;
    --line: #33373d;
    --bad: #ff8b80;
    --mid: #e8b74f;
    --good: #6fd08f;
  }
}
body {
  margin: 0;
  background: var(--page);
  color: var(--ink);
  font: 16px/1.55 system-ui, sans-serif;
  overflow-wrap: anywhere;
}
main { margin: 0 auto; padding: 2.5rem 1.25rem 4rem; }
h1 { margin: 0; font-size: 1.9rem; }
h2 { margin: 2.2rem 0 .7rem; font-size: 1.15rem; }
h3 { margin: 0; font-size: 1.05rem; }
p { margin: .4rem 0; }
code { font: .9em ui-monospace, monospace; }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 10px; padding: 1rem 1.25rem; }
.soft, time, th { color: var(--soft); }
blockquote { margin: 0; padding-left: .7rem; border-left: 3px solid var(--line); }
table { width: 100%; border-collapse: collapse; }
th { font-weight: 400; text-align: left; }
td, th { padding: .35rem .5rem; }
tr + tr td { border-top: 1px solid var(--line); }
time, .number { font-variant-numeric: tabular-nums; white-space: nowrap; }
.number { text-align: right; }
`;

/** One file with no script, which asks for nothing from anywhere. `style` is a constant of our own. */
export function page(title: string, style: string, body: Html): string {
  return stripEscapes(
    html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${trusted(STYLE + style)}</style>
</head>
<body><main>
${body}
</main></body>
</html>`.markup,
  );
}

/** Text in which backticks mark code. */
export function withCode(text: string): Html {
  return html`${text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part))}`;
}
