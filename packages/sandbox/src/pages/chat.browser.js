// Sends forms without leaving the page, and swaps in the parts that have changed.

const shown = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.innerHTML]));

/** @param {Response} response */
const parse = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

async function refresh() {
  const page = await parse(await fetch(location.href));
  for (const part of page.querySelectorAll("[data-live]")) {
    if (shown.get(part.id) === part.innerHTML) continue;
    shown.set(part.id, part.innerHTML);
    document.getElementById(part.id)?.replaceChildren(...part.childNodes);
  }
}
setInterval(() => refresh().catch(() => {}), 1000);

addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  event.preventDefault();
  const response = await fetch(form.action, { method: "POST", body: new FormData(form, event.submitter) });
  const problem = response.ok ? "" : (await parse(response)).querySelector("[role=alert]")?.textContent;
  document.getElementById("problem")?.replaceChildren(problem ?? "");
  if (response.ok) form.reset();
  await refresh();
});

addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && target.name === "as") target.form?.submit();
});

addEventListener("keydown", (event) => {
  const { target, key, shiftKey, isComposing } = event;
  if (key !== "Enter" || shiftKey || isComposing) return;
  if (!(target instanceof HTMLTextAreaElement) || target.name !== "text") return;
  event.preventDefault();
  target.form?.requestSubmit();
});
