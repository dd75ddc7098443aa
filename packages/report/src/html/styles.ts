export const styles = `
:root { color-scheme: light dark; --ink: light-dark(#1c2024, #e6e8eb); --soft: light-dark(#5c6570, #9ba3ad);
  --page: light-dark(#fcfcfb, #141618); --card: light-dark(#f2f3f2, #1e2124); --line: light-dark(#dfe1e3, #30353a);
  --good: light-dark(#17703f, #62cf8f); --bad: light-dark(#b42318, #ff8f85); --open: light-dark(#8f5b00, #e9b64f);
  --accent: light-dark(#2b5fc7, #7ea6f5); }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 3rem 1.25rem; max-width: 60rem; background: var(--page); color: var(--ink);
  font: 16px/1.55 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 3rem; line-height: 1.15; letter-spacing: -.02em; }
h1.better { color: var(--good); } h1.worse, h1.none { color: var(--bad); } h1.inconclusive { color: var(--open); }
h2 { margin: 2.75rem 0 .75rem; font-size: 1.2rem; } h4 { margin: .75rem 0 .25rem; }
p { margin: .5rem 0; } .lead { font-size: 1.15rem; } small, .soft { color: var(--soft); }
code, pre { font: .82rem/1.5 ui-monospace, Menlo, Consolas, monospace; }
pre { margin: .5rem 0; padding: .7rem .9rem; background: var(--card); border-radius: 6px; white-space: pre-wrap; }
.inside pre { max-height: 22rem; overflow: auto; } li { margin: .35rem 0; }
.bars { display: grid; grid-template-columns: auto 1fr auto; gap: .7rem 1rem; align-items: center; margin: 1.5rem 0 .5rem; }
.bar { position: relative; height: 1.4rem; background: var(--card); border-radius: 4px; }
.bar b { display: block; height: 100%; border-radius: 4px; background: var(--soft); opacity: .55; }
.bar.candidate b { background: var(--accent); opacity: .8; }
.bar i { position: absolute; top: 25%; height: 50%; border: solid var(--ink); border-width: 0 2px;
  background: linear-gradient(var(--ink), var(--ink)) center / 100% 2px no-repeat; }
.rows .head, .rows summary { display: grid; grid-template-columns: 1fr 7.5rem 7.5rem; gap: .5rem; align-items: center; }
.head { padding: .4rem 0; color: var(--soft); font-size: .85rem; }
details { border-top: 1px solid var(--line); } summary { padding: .55rem 0; cursor: pointer; }
summary:hover { background: var(--card); } .inside { padding: 0 0 1rem 1rem; }
.rows summary > :first-child { padding-left: 1rem; text-indent: -1rem; }
.rows summary > :first-child::before { content: "▸ "; color: var(--soft); }
.rows [open] > summary > :first-child::before { content: "▾ "; }
.arms { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr)); gap: 0 1rem; }
.pill { justify-self: start; padding: .1rem .6rem; border-radius: 1rem; font-size: .8rem; white-space: nowrap;
  background: color-mix(in srgb, currentColor 12%, transparent); }
.good { color: var(--good); } .bad { color: var(--bad); } .muted { color: var(--soft); }
.tag { margin-right: .25rem; font-size: .7rem; letter-spacing: .04em; text-transform: uppercase; }
.checks { margin: .25rem 0; padding: 0; list-style: none; font-size: .9rem; }
.pass::before { content: "✓ "; color: var(--good); } .fail::before { content: "✗ "; color: var(--bad); }
.diff { padding: 0 0 .5rem; overflow: hidden; } .diff span { display: block; padding: 0 .9rem; min-height: 1.2em; }
.diff .file { padding: .4rem .9rem; background: var(--line); font-weight: 600; } .hunk { color: var(--soft); }
.added { background: color-mix(in srgb, var(--good) 16%, transparent); }
.removed { background: color-mix(in srgb, var(--bad) 14%, transparent); }
svg { width: 100%; font-size: 12px; } svg text { fill: var(--soft); } svg .value { fill: var(--ink); }
svg line { stroke: var(--line); } circle { fill: var(--accent); } polyline { fill: none; stroke: var(--accent); stroke-width: 2; }
th, td { padding: .3rem 2rem .3rem 0; text-align: left; }
.chart { grid-template-columns: minmax(0, 13rem) minmax(4rem, 1fr) minmax(0, 19rem); margin-top: 1rem; }
.bar.waste b { background: var(--open); opacity: .8; } h3 { margin: 1.25rem 0 0; font-size: 1rem; }
.warning { color: var(--open); } .entry { padding: .4rem 0; border-top: 1px solid var(--line); }
.entry p { margin: .25rem 0; } footer { margin-top: 3rem; font-size: .85rem; }
@media print { :root { color-scheme: light; --page: #fff; print-color-adjust: exact; } body { padding: 0; font-size: 13px; }
  h2, h3 { break-after: avoid; } .bars, .entry, li { break-inside: avoid; } .inside pre { max-height: none; } }
@media (max-width: 40rem) { .rows .head, .rows summary { grid-template-columns: 1fr 1fr; }
  .rows .head > :first-child, .rows summary > :first-child { grid-column: 1 / -1; } }
`;
