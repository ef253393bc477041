// Everything that pages do in the browser. It listens on the document, so swapped-in content works too.

/**
 * @template {Element} Found
 * @param {new () => Found} type
 * @param {string} selector
 * @param {ParentNode} root
 */
const all = (type, selector, root = document) =>
  [...root.querySelectorAll(selector)].filter(/** @returns {found is Found} */ (found) => found instanceof type);

/** @param {Response} response */
const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

function arrive() {
  for (const dialog of all(HTMLDialogElement, "dialog:has([data-refused])")) dialog.showModal();
  all(HTMLElement, "[aria-invalid], [data-refused] [role=alert]")[0]?.focus();
  for (const toast of all(HTMLElement, ".toast:has(.good)")) setTimeout(() => toast.remove(), 6000);
}

/** @param {HTMLButtonElement} button */
async function copy(button) {
  const code = button.querySelector("code");
  const status = button.querySelector("[aria-live]");
  if (!code || !status) return;
  try {
    await navigator.clipboard.writeText(code.textContent);
    status.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(code);
    status.textContent = "Selected";
  }
  setTimeout(() => status.replaceChildren("Copy"), 2000);
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  if (button.matches(".copy")) copy(button);
  if (button.dataset.opens) all(HTMLDialogElement, `#${button.dataset.opens}`)[0]?.showModal();
  if (button.matches("[data-closes]")) button.closest("dialog")?.close();
});

/**
 * The server never writes a secret back into a page, so a form that holds one is sent from here, and refilled.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function sendKeepingSecrets(form, submitter) {
  const typed = new URLSearchParams([...new FormData(form, submitter)].map(([name, value]) => [name, String(value)]));
  const response = await fetch(form.getAttribute("action") ?? "", { method: "POST", body: typed });
  const next = await parse(response);
  for (const input of all(HTMLInputElement, "[data-refused] [type=password]", next))
    input.value = typed.get(input.name) ?? "";
  if (response.redirected) history.pushState(null, "", response.url);
  document.title = next.title;
  document.body.replaceWith(next.body);
  addEventListener("popstate", () => location.reload());
  scrollTo(0, 0);
  arrive();
}

const DRAFT = "belay-draft";

/** @param {HTMLFormElement} form */
function keepDraft(form) {
  const draft = { action: form.getAttribute("action"), fields: [...new FormData(form)] };
  sessionStorage.setItem(DRAFT, JSON.stringify(draft));
}

/** @param {{ action: string, fields: string[][] }} draft */
function refill({ action, fields }) {
  const form = all(HTMLFormElement, "form").find((one) => one.getAttribute("action") === action);
  if (!form) return;
  const typed = new URLSearchParams(fields);
  for (const field of all(HTMLInputElement, "[type=checkbox], [type=radio]", form))
    field.checked = typed.getAll(field.name).includes(field.value);
  for (const field of all(HTMLElement, "input:not([type=checkbox], [type=radio]), textarea, select", form))
    if ("value" in field) field.value = typed.get(field.getAttribute("name") ?? "") ?? field.value;
  for (const details of all(HTMLDetailsElement, "details", form)) details.open = true;
  form.closest("dialog")?.showModal();
}

/** Brings back a form that was sent after its sign-in had ended, and leaves an address that is safe to reload. */
function arriveInConsole() {
  const address = new URL(location.href);
  const draft = sessionStorage.getItem(DRAFT);
  sessionStorage.removeItem(DRAFT);
  if (address.searchParams.has("unsent")) {
    address.searchParams.delete("unsent");
    history.replaceState(null, "", address);
    if (draft) refill(JSON.parse(draft));
  }
  // Reloading the answer to a post would send it again.
  if (document.querySelector("[data-posted]") && document.referrer)
    history.replaceState(null, "", document.referrer + address.hash);
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.getAttribute("method") !== "post") return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => form.removeAttribute("aria-busy"), 4000);
  if (form.querySelector("[type=password]")) {
    event.preventDefault();
    sendKeepingSecrets(form, event.submitter).catch(() => form.submit());
  } else if (form.closest(".shell main")) keepDraft(form);
});

/** @param {Event} event */
async function pick({ target: input }) {
  if (!(input instanceof HTMLInputElement) || !input.list?.dataset.picker) return;
  const { value, list } = input;
  const { picker, many } = list.dataset;
  const earlier = many ? value.slice(0, Math.max(value.lastIndexOf(","), value.lastIndexOf(" ")) + 1) : "";
  const response = await fetch(`${picker}?${new URLSearchParams({ typed: value.slice(earlier.length) })}`);
  /** @type {string[]} */
  const names = await response.json();
  if (input.value === value) list.replaceChildren(...names.map((name) => new Option(name, earlier + name)));
}

// Without suggestions the field still takes what is typed.
for (const type of ["focusin", "input"]) document.addEventListener(type, (event) => pick(event).catch(() => {}));

/**
 * Each part of a live region as the server sent it, since use changes its markup.
 * @type {WeakMap<Element, string>}
 */
const sent = new WeakMap();

/** @param {Element} part */
const holdsWork = (part) =>
  part.querySelector(":is(dialog, details)[open], [data-refused], [aria-busy]") ||
  [...all(HTMLInputElement, "input", part), ...all(HTMLTextAreaElement, "textarea", part)].some(
    (field) => field.value !== field.defaultValue || ("checked" in field && field.checked !== field.defaultChecked),
  );

const FOCUSABLE = "a, button, input, textarea, select, summary, [tabindex]";

/** @param {Element} control */
const nameOf = (control) => [control.tagName, control.getAttribute("name") ?? "", control.textContent].join();

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function replaceKeepingFocus(old, fresh) {
  const focused = old.querySelector(":focus");
  old.replaceWith(fresh);
  const same = focused && all(HTMLElement, FOCUSABLE, fresh).find((control) => nameOf(control) === nameOf(focused));
  same?.focus({ preventScroll: true });
}

/**
 * Matches parts by ID, and those without one by their order. One that is unchanged or holds work is left alone.
 * @param {HTMLElement} region
 * @param {HTMLElement} next
 * @returns {boolean} Whether the region now shows all of `next`.
 */
function update(region, next) {
  const unmatched = new Set(region.children);
  let whole = true;
  /** @type {Element | undefined} */
  let previous;
  for (const fresh of [...next.children]) {
    const old = [...unmatched].find(({ id }) => id === fresh.id);
    if (old) unmatched.delete(old);
    sent.set(fresh, fresh.outerHTML);
    const changed = !old || sent.get(old) !== sent.get(fresh);
    if (old && (!changed || holdsWork(old))) {
      whole &&= !changed;
      previous = old;
      continue;
    }
    if (old) replaceKeepingFocus(old, fresh);
    else if (previous) previous.after(fresh);
    else region.prepend(fresh);
    previous = fresh;
  }
  for (const gone of unmatched) if (!holdsWork(gone)) gone.remove();
  return whole;
}

const GUARD_MS = 1500;
const guardedButtons = () => all(HTMLButtonElement, "[data-guarded] form button");

/** @param {HTMLButtonElement} button */
function placeOf(button) {
  const { x, y } = button.getBoundingClientRect();
  return [button.form?.getAttribute("action"), button.textContent, Math.round(x), Math.round(y)].join();
}

/**
 * Each guarded button's timer.
 * @type {WeakMap<HTMLButtonElement, ReturnType<typeof setTimeout>>}
 */
const guards = new WeakMap();

/**
 * Disables each of these for a moment, but for the one that has the focus: it would lose it, and a key cannot miss.
 * @param {HTMLButtonElement[]} buttons
 */
function guard(buttons) {
  for (const button of buttons.filter((button) => button !== document.activeElement)) {
    button.disabled = true;
    clearTimeout(guards.get(button));
    guards.set(
      button,
      setTimeout(() => button.removeAttribute("disabled"), GUARD_MS),
    );
  }
}

/** @param {HTMLElement} region */
async function refresh(region) {
  const response = await fetch(region.dataset.live ?? "", { redirect: "error", headers: { "Belay-Live": "1" } });
  const next = (await parse(response)).getElementById(region.id);
  if (!next) return;
  const before = new Map(guardedButtons().map((button) => [placeOf(button), button]));
  const whole = update(region, next);
  guard(
    guardedButtons().filter((button) => {
      const there = before.get(placeOf(button));
      return there !== button && there?.disabled !== false;
    }),
  );
  if (whole && !next.dataset.live) delete region.dataset.live;
}

async function keepLive() {
  if (!document.hidden) await Promise.allSettled(all(HTMLElement, "[data-live]").map(refresh));
  setTimeout(keepLive, 2000);
}

for (const part of all(HTMLElement, "[data-live] > *")) sent.set(part, part.outerHTML);
arrive();
// After a form was sent, the pointer is still where its button was.
if (document.querySelector(".toast")) guard(guardedButtons());
setTimeout(keepLive, 1000);
if (document.querySelector(".shell")) arriveInConsole();
