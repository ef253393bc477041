/** Cards, tables, notices and the other things that a page shows. */
export const CONTENT_STYLE = `
.card {
  padding: 1.4rem; border: 1px solid var(--line); border-radius: 14px; background: var(--surface);
  box-shadow: var(--shadow);
}
.card > header, .item { display: flex; flex-wrap: wrap; align-items: center; gap: 0.6rem 0.85rem; }
.card > header > div:first-of-type, .item > div:first-of-type { flex: 1 1 11rem; min-width: 0; }
.card > header p, .item p { color: var(--muted); font-size: 0.875rem; }
.tile {
  display: grid; flex: none; place-items: center; width: 2.4rem; height: 2.4rem; border-radius: var(--radius);
  background: var(--sunken);
}
.card > header > .tile, .item > .tile { align-self: start; }
.tile:is(.good, .warn, .bad), .badge, .notice {
  background: color-mix(in srgb, var(--tone, var(--muted)) 9%, var(--surface));
}
.tile .icon { color: var(--tone, inherit); font-size: 1.05rem; }
.item + .item { padding-top: 1rem; border-top: 1px solid var(--line); }

.badge {
  display: inline-block; padding: 0.1rem 0.55rem; border-radius: 1rem; color: var(--tone, var(--muted));
  font-size: 0.75rem; font-weight: 600; white-space: nowrap;
}
.notice {
  --tone: var(--muted); display: flex; gap: 0.65rem; padding: 0.8rem 0.95rem; border-radius: var(--radius);
  border: 1px solid color-mix(in srgb, var(--tone) 22%, transparent); font-size: 0.875rem;
}
.notice.good { --tone: var(--good); } .notice.warn { --tone: var(--warn); } .notice.bad { --tone: var(--bad); }
.notice > .icon { margin-top: 0.2rem; color: var(--tone); }
.notice > div { min-width: 0; }
.notice > div > strong:first-child { display: block; }
.icon-waiting { animation: turn 1.2s linear infinite; }
.toast {
  position: fixed; z-index: 5; right: 1rem; bottom: 1rem; max-width: min(100% - 2rem, 26rem);
  border-radius: var(--radius);
  box-shadow: var(--lifted); animation: arrive 0.2s; pointer-events: none;
}

.copy {
  display: flex; align-items: start; gap: 0.75rem; width: 100%; padding: 0.6rem 0.8rem; border: 1px solid var(--line);
  border-radius: var(--radius); background: var(--sunken); color: inherit; font: inherit; text-align: left;
  cursor: copy;
}
.copy:hover { border-color: var(--edge); }
.copy code { flex: 1; min-width: 0; padding: 0; background: none; white-space: pre-wrap; user-select: text; }
.copy code.clipped { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 8; }
.copy > span { flex: none; color: var(--muted); font-size: 0.8125rem; }
.copy-label { font-size: 0.875rem; font-weight: 600; }

summary {
  display: flex; align-items: center; gap: 0.35rem; width: fit-content; border-radius: 4px; font-size: 0.875rem;
  font-weight: 500; cursor: pointer;
}
summary::-webkit-details-marker { display: none; }
summary .icon { color: var(--muted); transition: rotate 0.2s; }
details[open] > summary .icon { rotate: 90deg; }
details > .stack { margin-top: 0.9rem; }

.facts { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 0.5rem 1.5rem; font-size: 0.875rem; }
.facts dt, .stat dt { color: var(--muted); font-size: 0.875rem; }
.stats { display: flex; flex-wrap: wrap; gap: 1rem; }
.stat { flex: 1 1 9rem; padding: 1rem 1.2rem; }
.stat dd { font: 500 1.9rem/1.25 var(--serif); }

.table { position: relative; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.875rem; }
th { color: var(--muted); font-size: 0.8125rem; font-weight: 500; text-align: left; white-space: nowrap; }
th, td { padding: 0.65rem 0.6rem; }
td { border-top: 1px solid var(--line); }
:is(th, td):first-child { padding-left: 0; }
:is(th, td):last-child { padding-right: 0; }
:is(th, td).end { text-align: right; font-variant-numeric: tabular-nums; }
td.end > .row { flex-wrap: nowrap; justify-content: end; }
time { white-space: nowrap; }
.paging { justify-content: end; }
.empty { display: grid; justify-items: center; gap: 0.5rem; padding: 2rem 1rem; text-align: center; }
.empty > div { max-width: 28rem; color: var(--muted); font-size: 0.875rem; }

@media (width <= 40rem) {
  .card { padding: 1.1rem; }
  thead { display: none; }
  tr { display: block; padding: 0.7rem 0; border-top: 1px solid var(--line); }
  td, td.end {
    display: flex; align-items: baseline; justify-content: space-between; gap: 1rem; padding: 0.2rem 0; border: 0;
  }
  td > div { min-width: 0; text-align: right; }
  td::before { content: attr(data-label); flex: none; color: var(--muted); }
  td:has(> div:empty) { display: none; }
}
`;
