// In order: the page, the verdict, the charts, the list of needs, the tiles, the scars, and narrow screens.
export const STYLE = `
:root {
  --accent: #1f5fbf;
  --past: #8b919a;
  --wash: #f1efea;
  --heeded: #2f9160;
  --ignored: #e0a22b;
  --evaded: #c93a2e;
  --false: #8462c9;
  --unknown: #c4c6c9;
}
@media (prefers-color-scheme: dark) {
  :root {
    --accent: #82b1ff;
    --past: #858c96;
    --wash: #282c31;
    --heeded: #4fb783;
    --ignored: #e8b74f;
    --evaded: #f2766b;
    --false: #ad92e8;
    --unknown: #575d66;
  }
}
body { font-size: 15px; }
main { max-width: 70rem; padding-top: 1.5rem; }
header, .heading { display: flex; flex-wrap: wrap; justify-content: space-between; align-items: baseline; gap: 0 1rem; }
header { margin-bottom: 1rem; }
h1 { font-size: 1.1rem; }
h1 span { font-weight: 400; }
h2 { margin: 1.6rem 0 .6rem; font-size: 1.05rem; }
a { color: var(--accent); font-weight: 600; text-decoration: none; }
a:hover { text-decoration: underline; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; border-radius: 4px; }
summary { cursor: pointer; }
footer { margin-top: 1.6rem; }
footer, figcaption, .small, .legend { font-size: .82rem; }
.problems { margin-bottom: 1rem; }
.problems summary { color: var(--mid); font-weight: 600; }

.top { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: 1rem; }
.answer, .needs { padding: 1.25rem 1.5rem; }
.answer h2, .needs h2 { margin: 0; color: var(--soft); font-size: 1rem; font-weight: 500; }
.verdict { margin: .1rem 0 .35rem; font-size: 2.3rem; font-weight: 700; line-height: 1.15; letter-spacing: -.025em; }
.good { color: var(--good); }
.bad { color: var(--bad); }
.step { width: 7rem; padding-left: 0; }
.compare {
  display: grid;
  grid-template-columns: auto 1fr auto auto;
  gap: .15rem 1rem;
  align-items: center;
  margin-top: .8rem;
  font-size: .88rem;
}
figure { margin: 1rem 0 0; }
figcaption { margin-top: .3rem; color: var(--soft); }

svg { display: block; width: 100%; overflow: visible; }
text { fill: var(--soft); font-size: 11.5px; }
.figure, .date { text-anchor: middle; }
.figure { fill: var(--ink); font-weight: 600; }
.event { fill: var(--accent); font-weight: 600; }
.before { --tint: var(--past); }
.since { --tint: var(--accent); }
.heeded { --tint: var(--heeded); }
.ignored { --tint: var(--ignored); }
.evaded { --tint: var(--evaded); }
.false_alarms { --tint: var(--false); }
.unknown { --tint: var(--unknown); }
rect, circle { fill: var(--tint); }
.thin { fill-opacity: .15; stroke: var(--tint); }
.axis { stroke: var(--line); }
.marker { stroke: var(--accent); stroke-dasharray: 3 3; }
.interval { height: 14px; }
.range { stroke: var(--tint); stroke-width: 10; stroke-opacity: .25; stroke-linecap: round; }
.bar { height: 8px; margin: .45rem 0 .4rem; border-radius: 4px; overflow: hidden; background: var(--wash); }
.legend { display: flex; flex-wrap: wrap; gap: 0 .9rem; color: var(--soft); }
.legend span::before {
  content: "";
  display: inline-block;
  width: .6rem;
  height: .6rem;
  margin-right: .35rem;
  border-radius: 2px;
  background: var(--tint);
}

.needs { display: flex; flex-direction: column; }
.needs ul { margin: 0; padding: 0; list-style: none; }
.needs li { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: .7rem; padding: .65rem 0; }
.needs li + li { border-top: 1px solid var(--line); }
.needs li p { margin: 0; font-size: .88rem; }
.needs summary { margin-bottom: .6rem; color: var(--accent); }
.mark {
  min-width: 1.45rem;
  height: 1.45rem;
  border-radius: 1rem;
  background: var(--ink);
  color: var(--card);
  font-size: .8rem;
  font-weight: 700;
  line-height: 1.45rem;
  text-align: center;
}
.alert { background: var(--mid); }
.move { color: var(--ink); font-weight: 600; }
.command { display: grid; margin: auto 0 0; padding: .55rem .8rem; border-radius: 8px; background: var(--wash); }
.command span { font-size: .82rem; }
.command code { user-select: all; }

.tiles {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr));
  gap: .9rem;
  margin: 1rem 0 0;
  padding-inline: 1.5rem;
}
dt { color: var(--soft); font-size: .85rem; }
dd { margin: 0; }
.tiles b { display: block; font-size: 1.5rem; line-height: 1.25; letter-spacing: -.02em; }
.tiles span { font-size: .82rem; }

.list { padding: 0; }
.others > summary { padding: .7rem 1.5rem; color: var(--accent); }
.scar + .scar, .others, .others > .scar { border-top: 1px solid var(--line); }
.scar summary {
  display: grid;
  grid-template-columns: .6rem minmax(0, 1fr) 4.2rem 9.5rem 17rem;
  gap: .3rem 1rem;
  align-items: center;
  padding: .7rem 1.5rem;
  border-radius: 9px;
  list-style: none;
}
.scar summary::-webkit-details-marker { display: none; }
.scar summary:hover { background: var(--wash); }
.scar summary:focus-visible { outline-offset: -2px; }
.scar summary::before {
  content: "";
  width: .38rem;
  height: .38rem;
  border: solid var(--soft);
  border-width: 0 2px 2px 0;
  transform: rotate(-45deg);
}
.scar[open] summary::before { transform: rotate(45deg); }
.name, .tally { display: grid; }
.name b, .tally b { font-weight: 600; }
.scar .soft { font-size: .82rem; }
.level {
  justify-self: start;
  padding: 0 .55rem;
  border: 1px solid;
  border-radius: 1rem;
  color: var(--soft);
  font-size: .78rem;
  white-space: nowrap;
}
.block { color: var(--bad); }
.warn { color: var(--mid); }
.ask { color: var(--accent); }
.outcomes .soft { display: block; }
.scar dl {
  display: grid;
  grid-template-columns: 8rem minmax(0, 1fr);
  gap: .6rem 1rem;
  margin: 0;
  padding: .4rem 1.5rem 1rem 3.1rem;
  font-size: .9rem;
  scroll-margin-top: 6rem;
}
.scar dd p { margin: 0 0 .25rem; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: 0 1rem; }
.pair section { display: grid; grid-template-rows: auto 1fr; }
.pair .minor { display: none; }
.pair .small { margin-left: .5rem; }
.leaks td { white-space: nowrap; }
.leaks th { white-space: normal; overflow-wrap: normal; }

@media (max-width: 56rem) {
  .top { grid-template-columns: minmax(0, 1fr); }
  .minor { display: none; }
  .scar summary { grid-template-columns: .6rem minmax(0, 1fr) auto; }
  .tally, .outcomes { grid-column: 2 / -1; }
  .tally { display: flex; gap: .6rem; align-items: baseline; }
}
@media (max-width: 34rem) {
  main { padding-inline: .75rem; }
  .answer, .needs, .tiles, .scar summary { padding-inline: 1rem; }
  .verdict { font-size: 1.9rem; }
  .compare { column-gap: .6rem; }
  .figure { font-size: 9.5px; }
  .scar dl { grid-template-columns: minmax(0, 1fr); gap: .2rem; padding-inline: 1rem; }
}
`;
