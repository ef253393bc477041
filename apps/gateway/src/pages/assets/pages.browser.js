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

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.getAttribute("method") !== "post") return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => form.removeAttribute("aria-busy"), 4000);
  if (!form.querySelector("[type=password]")) return;
  event.preventDefault();
  sendKeepingSecrets(form, event.submitter).catch(() => form.submit());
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

/** @type {WeakMap<HTMLElement, string>} */
const shown = new WeakMap();

/** @param {HTMLElement} region */
const inUse = (region) =>
  region.querySelector(":is(dialog, details)[open], [data-refused], [aria-busy], :is(input, textarea, select):focus") ||
  [...all(HTMLInputElement, "input", region), ...all(HTMLTextAreaElement, "textarea", region)].some(
    (field) => field.value !== field.defaultValue,
  );

const GUARD_MS = 1500;
const guardedButtons = () => all(HTMLButtonElement, "[data-guarded] form button");

/** @param {HTMLButtonElement} button */
function placeOf(button) {
  const { x, y } = button.getBoundingClientRect();
  return [button.form?.getAttribute("action"), button.textContent, Math.round(x), Math.round(y)].join();
}

/**
 * Disables each button for a moment, unless the same one was ready for a click in the same place.
 * @param {string[]} readyPlaces
 */
function guard(readyPlaces) {
  for (const button of guardedButtons().filter((button) => !readyPlaces.includes(placeOf(button)))) {
    button.disabled = true;
    setTimeout(() => button.removeAttribute("disabled"), GUARD_MS);
  }
}

/** @param {HTMLElement} region */
async function refresh(region) {
  if (!shown.has(region)) shown.set(region, region.innerHTML);
  const response = await fetch(region.dataset.live ?? "", { redirect: "error", headers: { "Belay-Live": "1" } });
  const next = (await parse(response)).getElementById(region.id);
  if (!next || next.innerHTML === shown.get(region) || inUse(region)) return;
  shown.set(region, next.innerHTML);
  const readyPlaces = guardedButtons()
    .filter((button) => !button.disabled)
    .map(placeOf);
  region.replaceChildren(...next.childNodes);
  guard(readyPlaces);
  if (!next.dataset.live) delete region.dataset.live;
}

async function keepLive() {
  if (!document.hidden) await Promise.allSettled(all(HTMLElement, "[data-live]").map(refresh));
  setTimeout(keepLive, 2000);
}

arrive();
// After a form was sent, the pointer is still where its button was.
if (document.querySelector(".toast")) guard([]);
setTimeout(keepLive, 1000);
