/** Charts, tabs and the grids of fields that the console's pages use. */
export const CONSOLE_STYLE = `
.fields { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, max(13rem, 40%)), 1fr)); gap: 1rem; }
.fields.thirds { grid-template-columns: repeat(auto-fill, minmax(min(100%, max(12rem, 28%)), 1fr)); }
.fields.quarters { grid-template-columns: repeat(auto-fill, minmax(max(8rem, 21%), 1fr)); gap: 0.75rem; }
.fields > :has(textarea) { grid-column: 1 / -1; }
.name { font: 0.8125rem var(--mono); }
.fix { display: block; color: var(--text); }
.picture { max-width: 100%; border-radius: 8px; }
.empty p + .button { margin-top: 1rem; }
.shell pre, .shell dd, .shell td .small { overflow-wrap: anywhere; }
@media (width > 40rem) { .shell td { max-width: 18rem; } }
@media (width <= 40rem) { .table:first-child tr:first-child { padding-top: 0; border-top: 0; } }
td summary { font-weight: 400; text-decoration: underline dotted; text-underline-offset: 3px; }
[id=result], [id=try], [id=health] { scroll-margin: 4.5rem; }

.tabs { display: flex; gap: 2px; padding: 3px; border-radius: var(--radius); background: var(--sunken); }
.tabs a {
  padding: 0.3rem 0.75rem; border-radius: 8px; color: var(--muted); font-size: 0.875rem; text-decoration: none;
  white-space: nowrap; outline-offset: -2px;
}
.tabs a:hover { color: var(--text); }
.tabs a[aria-current] { background: var(--surface); box-shadow: 0 0 0 1px var(--line); color: var(--text); }
.sided { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1rem; align-items: start; }
.sided > .tabs { flex-wrap: wrap; }
.sided > .tabs a { font: 0.8125rem/1.6 var(--mono); }
@media (width > 64rem) {
  .sided { grid-template-columns: max-content minmax(0, 1fr); }
  .sided > .tabs { flex-direction: column; }
}

.chart {
  display: grid; grid-template: 6rem auto / auto minmax(0, 1fr); gap: 0.5rem 0.6rem; color: var(--muted);
  font-size: 0.75rem; font-variant-numeric: tabular-nums;
}
.chart.tall { grid-template-rows: 9.5rem auto; }
.chart > div { display: flex; justify-content: space-between; }
.chart .scale { flex-direction: column; margin: -0.5em 0; line-height: 1; text-align: right; }
.chart .ticks { grid-column: 2; }
.chart svg { width: 100%; height: 100%; overflow: visible; }
.chart line { stroke: var(--line); }
.chart rect, .ranking rect { fill: light-dark(#ea580c, #fb923c); }
.chart.bad rect { fill: light-dark(#be123c, #fb7185); }
.chart.warn rect { fill: light-dark(#ca8a04, #facc15); }
.chart rect:hover { fill: var(--text); }
.ranking { display: grid; gap: 0.7rem; padding: 0; font-size: 0.875rem; list-style: none; }
.ranking li { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 0.2rem 0.75rem; margin: 0; }
.ranking a { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.ranking a:not(:hover) { text-decoration: none; }
.ranking svg { grid-column: 1 / -1; width: 100%; height: 4px; border-radius: 2px; background: var(--sunken); }
`;
