/** Runs in the browser: sends forms without leaving the page, and swaps in the parts that have changed. */
export const CHAT_SCRIPT = `
const shown = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.innerHTML]));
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
  if (form.method !== "post") return;
  event.preventDefault();
  const response = await fetch(form.action, { method: "POST", body: new FormData(form, event.submitter) });
  const problem = response.ok ? "" : (await parse(response)).querySelector("[role=alert]")?.textContent;
  document.getElementById("problem").textContent = problem;
  if (response.ok) form.reset();
  await refresh();
});
addEventListener("change", ({ target }) => target.name === "as" && target.form.submit());
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.target.name !== "text") return;
  event.preventDefault();
  event.target.form.requestSubmit();
});
`;
