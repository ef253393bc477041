/** Buttons, fields and dialogs. */
export const FORM_STYLE = `
.button {
  display: inline-flex; align-items: center; justify-content: center; gap: 0.45rem; min-height: 2.4rem;
  padding: 0.3rem 1rem;
  border: 1px solid var(--edge); border-radius: var(--radius); background: var(--surface); color: var(--text);
  font: inherit; font-size: 0.875rem; font-weight: 500; text-decoration: none; cursor: pointer;
}
.button:hover { background: var(--sunken); }
.button.primary { border-color: transparent; background: var(--text); color: var(--page); }
.button.primary:hover { background: color-mix(in srgb, var(--text) 84%, var(--page)); }
.button.danger { border-color: color-mix(in srgb, var(--bad) 40%, transparent); color: var(--bad); }
dialog .button.danger { border-color: transparent; background: #b91c1c; color: #fff; }
.button.quiet { border-color: transparent; background: none; color: var(--muted); }
.button.quiet:hover { background: var(--sunken); color: var(--text); }
.button.compact, td .button:not(dialog *) { min-height: 2rem; padding: 0.15rem 0.7rem; white-space: nowrap; }
.button:disabled, [aria-busy] .button { opacity: 0.6; cursor: default; }

form.stack { gap: 1.15rem; }
form.inline { display: flex; flex-wrap: wrap; align-items: end; gap: 0.75rem; }
form.inline > .field { flex: 1 1 9rem; }
form.inline > .notice { flex-basis: 100%; }
.field { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.35rem; align-content: start; }
fieldset.field { min-width: 0; margin: 0; padding: 0; border: 0; }
.field > label:not(.choice), legend { font-size: 0.875rem; font-weight: 600; }
.field > label > .muted { font-weight: 400; }
legend { margin-bottom: 0.35rem; padding: 0; }
.hint, .error { color: var(--muted); font-size: 0.8125rem; }
.error { color: var(--bad); }
.control {
  width: 100%; min-height: 2.4rem; padding: 0.4rem 0.7rem; border: 1px solid var(--edge); border-radius: var(--radius);
  background: var(--surface); color: inherit; font: inherit;
}
.control::placeholder { color: var(--muted); opacity: 0.8; }
.control:focus-visible { outline-offset: -1px; }
.control[aria-invalid] { border-color: var(--bad); outline-color: var(--bad); }
select.control {
  padding-right: 2rem; appearance: none; background-repeat: no-repeat; background-size: 5px 5px;
  background-image:
    linear-gradient(45deg, #0000 50%, var(--muted) 0), linear-gradient(-45deg, #0000 50%, var(--muted) 0);
  background-position: right 19px center, right 14px center;
}
textarea.control { resize: vertical; }
.choices { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.5rem; }
.choices.across { grid-template-columns: repeat(auto-fit, minmax(min(100%, 10rem), 1fr)); }
.choice { display: flex; align-items: start; gap: 0.7rem; cursor: pointer; }
.choice input { flex: none; width: 1rem; height: 1rem; margin: 0.22rem 0 0; accent-color: var(--text); }
.choice > span { display: grid; min-width: 0; font-size: 0.875rem; font-weight: 500; }
.choice .hint { font-weight: 400; }
.choice:has(:disabled) { color: var(--muted); cursor: default; }
.choice.boxed {
  padding: 0.7rem 0.85rem; border: 1px solid var(--line); border-radius: var(--radius); background: var(--surface);
}
.choice.boxed:hover { border-color: var(--edge); }
.choice.boxed:has(:checked) { border-color: var(--text); }

dialog {
  width: min(100% - 2rem, 28rem); padding: 1.5rem; border: 1px solid var(--line); border-radius: 14px;
  background: var(--surface); box-shadow: var(--lifted); color: var(--text); font-size: 0.9375rem; text-align: left;
  white-space: normal; animation: arrive 0.2s;
}
dialog::backdrop { background: #0007; backdrop-filter: blur(2px); }
dialog h2 { margin-bottom: 0.75rem; }
dialog form > .row:last-child { flex-direction: row-reverse; }
@media (pointer: coarse) { .control { font-size: 1rem; } }
`;
