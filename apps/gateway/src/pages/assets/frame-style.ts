/** The split screen of setup, consent and errors, and the console's shell. */
export const FRAME_STYLE = `
.brand {
  display: inline-flex; align-items: center; gap: 0.55rem; font: 500 1.4rem/1 var(--serif); text-decoration: none;
}
.brand svg { width: 1.9rem; height: 1.9rem; }
.heading { display: flex; flex-wrap: wrap; align-items: end; justify-content: space-between; gap: 1rem; }
.heading > div:first-child { flex: 1 1 18rem; min-width: 0; }
.heading p { margin-top: 0.5rem; color: var(--muted); }
main.stack { gap: 1.5rem; }

.split { display: grid; grid-template-columns: minmax(19rem, 36%) minmax(0, 1fr); min-height: 100dvh; }
.split > header {
  position: sticky; top: 0.75rem; display: flex; flex-direction: column; gap: 3rem; height: calc(100dvh - 1.5rem);
  margin: 0.75rem 0 0.75rem 0.75rem; padding: 2.25rem; border-radius: 18px; overflow: hidden;
  color-scheme: dark; background: #1b1b1d; color: var(--text);
}
.crag { position: absolute; z-index: -1; inset: 0; width: 100%; height: 100%; }
.motto { max-width: 10em; margin-top: auto; font: 400 1.6rem/1.25 var(--serif); }
.split > main { width: min(100%, 39rem); margin: 0 auto; padding: 12vh 2rem 3rem; }
.steps { padding: 0; list-style: none; }
.steps li { margin: 0; }
.steps li > * { display: flex; align-items: center; gap: 0.8rem; width: fit-content; padding: 0.45rem 0; }
.steps a { text-decoration: none; }
.steps li > :not(:hover, [aria-current]), .steps li > span { color: var(--muted); }
.steps .mark {
  display: grid; place-items: center; width: 1.75rem; height: 1.75rem; border: 1px solid var(--edge);
  border-radius: 50%;
  font-size: 0.8125rem;
}
.steps .done .mark { border-color: transparent; background: var(--line); color: var(--good); }
.steps li [aria-current] .mark { border-color: transparent; background: var(--text); color: var(--page); }

.shell { display: grid; grid-template-columns: 15.5rem minmax(0, 1fr); min-height: 100dvh; }
.shell > header {
  position: sticky; top: 0; display: flex; flex-direction: column; gap: 1.25rem; height: 100dvh;
  padding: 1.5rem 1rem 1rem;
  overflow-y: auto;
}
.shell .brand { padding: 0 0.6rem; }
.shell > main { width: min(100%, 70rem); margin: 0 auto; padding: 2.5rem; }
.menu-button { display: none !important; }
.menu { display: flex; flex: 1; flex-direction: column; gap: 2px; border: 0; background: var(--page); color: inherit; }
.menu > p { margin: 1rem 0.6rem 0.25rem; color: var(--muted); font-size: 0.75rem; font-weight: 600; }
.menu > p:first-child { margin-top: 0; }
.menu > a {
  display: flex; align-items: center; gap: 0.65rem; padding: 0.45rem 0.6rem; border-radius: 8px; color: var(--muted);
  text-decoration: none;
}
.menu > a:hover { color: var(--text); }
.menu > a[aria-current] { background: var(--surface); box-shadow: 0 0 0 1px var(--line); color: var(--text); }
.menu .badge { margin-left: auto; }
.account {
  display: flex; align-items: center; justify-content: space-between; margin-top: auto; padding: 1rem 0 0 0.6rem;
}
.account > div { min-width: 0; line-height: 1.3; }

@media (width > 52rem) {
  .shell { background: linear-gradient(var(--line) 0 0) 15.5rem 0 / 1px 100% no-repeat; }
  .menu { position: static; width: auto; height: auto; margin: 0; padding: 0; overflow: visible; }
}
@media (width <= 52rem) {
  h1 { font-size: 1.65rem; }
  .split, .shell { display: block; }
  .split { padding: 0 0.75rem 0.75rem; }
  .split > header {
    position: static; flex-flow: row wrap; align-items: center; justify-content: space-between; gap: 0.5rem;
    height: auto;
    margin: 0; padding: 0.9rem 0.25rem; color-scheme: inherit; background: none;
  }
  .crag, .motto { display: none; }
  .steps { display: flex; gap: 0.3rem; }
  .steps .label { position: absolute; width: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
  .split > main {
    padding: 1.5rem 1.15rem; border: 1px solid var(--line); border-radius: 14px; background: var(--surface);
  }
  .shell > header {
    z-index: 2; flex-direction: row; align-items: center; justify-content: space-between; height: 3.5rem;
    padding: 0 0.5rem;
    border-bottom: 1px solid var(--line); background: var(--page);
  }
  .shell > main { padding: 1.5rem 1rem; }
  .menu-button { display: inline-flex !important; }
  .menu { inset: 3.5rem 0 0; width: auto; height: auto; padding: 1rem; }
  .menu:not(:popover-open) { display: none; }
  .menu > a { padding-block: 0.65rem; }
}
`;
