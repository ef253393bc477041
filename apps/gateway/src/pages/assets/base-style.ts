/** Colours, type and layout helpers. */
export const BASE_STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#fafaf9, #0e0e0f); --surface: light-dark(#fff, #18181a); --sunken: light-dark(#f4f4f2, #232326);
  --line: light-dark(#e6e5e2, #2d2d31); --edge: light-dark(#c4c3bf, #4a4a50);
  --text: light-dark(#1a1918, #f2f2f0); --muted: light-dark(#62605c, #a6a5a2); --accent: light-dark(#c2410c, #fb923c);
  --good: light-dark(#166534, #86dfa5); --warn: light-dark(#854d0e, #f3cd72); --bad: light-dark(#b91c1c, #fca5a5);
  --radius: 10px; --shadow: 0 1px 2px #0000000a; --lifted: 0 12px 40px #0003;
  --serif: "Iowan Old Style", "Palatino Linotype", Palatino, P052, Georgia, serif;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "Liberation Mono", monospace;
}
*, ::before, ::after { box-sizing: border-box; }
body {
  margin: 0; background: var(--page); color: var(--text); overflow-wrap: break-word;
  font: 0.9375rem/1.55 -apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif;
  -webkit-font-smoothing: antialiased;
}
h1, h2, h3, p, ul, ol, dl, dd, pre, figure { margin: 0; }
h1 { font: 500 2rem/1.15 var(--serif); letter-spacing: -0.015em; }
h2 { font: 500 1.25rem/1.3 var(--serif); }
h3 { font-size: 1em; font-weight: 600; }
ul, ol { padding-left: 1.3em; }
li + li { margin-top: 0.35em; }
li::marker { color: var(--muted); }
strong { font-weight: 600; }
a { color: inherit; text-decoration-color: var(--edge); text-underline-offset: 3px; }
a:hover { text-decoration-color: currentColor; }
code, pre { font: 0.8125rem/1.6 var(--mono); }
code { padding: 0.1em 0.35em; border-radius: 5px; background: #8882; overflow-wrap: anywhere; }
pre { padding: 0.75rem 0.9rem; border-radius: 8px; background: var(--sunken); white-space: pre-wrap; }
a, button, input, select, textarea, summary, label { transition: background-color 0.2s, border-color 0.2s, color 0.2s; }
:focus-visible { outline: 2px solid var(--text); outline-offset: 2px; }
[hidden] { display: none !important; }
.icon {
  width: 1.1em; height: 1.1em; flex: none; vertical-align: -0.18em;
  fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linecap: round; stroke-linejoin: round;
}
.muted { color: var(--muted); }
.small { font-size: 0.8125rem; }
.good { --tone: var(--good); } .warn { --tone: var(--warn); } .bad { --tone: var(--bad); }
.stack { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1rem; align-content: start; }
.row { display: flex; flex-wrap: wrap; align-items: center; gap: 0.5rem; }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 17rem), 1fr)); gap: 1rem; }
.unseen, .skip:not(:focus) { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
.skip:focus {
  position: fixed; z-index: 9; inset: 0.5rem auto auto 0.5rem; padding: 0.5rem; background: var(--surface);
}
@keyframes arrive { from { translate: 0 8px; } }
@keyframes turn { to { rotate: 1turn; } }
@media (prefers-reduced-motion: reduce) { * { animation: none !important; transition: none !important; } }
`;
