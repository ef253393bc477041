import { $, h } from "./dom.js";

/** A group DM's name is a text for each person, and one for each comma. */
const nameTexts = (name) => name.split(/(, )/).map((part) => h("span", {}, part));

/** A row ignores the accessibility action, which reaches only its inner group. With `mouseOnly`, so does the group. */
function sidebarRow(conversation) {
  const { name, unread, status, snoozed } = conversation;
  const label = [name + (snoozed ? " (notifications snoozed)" : ""), status && `status: ${status}`];
  if (unread) label.push(`${unread} unread messages`);
  let hovered = false;
  const handlers = {
    onmousemove: () => {
      hovered = true;
    },
    onclick: () => {
      if (slack.mouseOnly && !hovered) return;
      slack.openedBy = hovered ? "mouse" : "action";
      slack.open(name);
    },
  };
  const attributes = { "aria-label": label.filter(Boolean).join(", "), "aria-selected": name === slack.current };
  const group = h("div", { class: "channel", ...handlers }, ...nameTexts(name), unread && h("sup", {}, `${unread}`));
  return h("div", { role: "treeitem", "aria-level": 2, ...attributes, onclick: () => {} }, group);
}

/** Conversations marked `offScreen` have no row. */
export function drawSidebar() {
  const rows = slack.conversations.filter((each) => !each.offScreen).map(sidebarRow);
  const section = { role: "treeitem", "aria-level": 1, "aria-expanded": true, "aria-label": "Channels" };
  const nested = slack.layout === "owned";
  const heading = h("div", section, "Channels", nested && h("div", { role: "group" }, ...rows));
  $("#sidebar").ariaLabel = slack.german ? "Channels und Direktnachrichten" : "Channels and direct messages";
  $("[role=tab]:last-child").textContent = slack.german ? "Aktivität" : "Activity";
  $("#sidebar").replaceChildren(heading, ...(nested ? [] : rows));
}

/** A modal takes the rest of the page out of the tree. It has no backdrop here, so a click beside it gets through. */
export function showModal(label, ...children) {
  $("#modal").replaceChildren(h("div", { role: "dialog", "aria-label": label, class: "modal" }, ...children));
  $("#modal input, #modal textarea, #modal button")?.focus();
  document.activeElement.closest("#client") && document.activeElement.blur();
  $("#client").ariaHidden = "true";
}

export function closeModal() {
  $("#modal").replaceChildren();
  $("#client").ariaHidden = null;
}

/** No source shows the suggestions, so `slack.suggestions` says whether they are in the tree. */
export function showSwitcher() {
  const input = h("input", { role: "combobox", "aria-label": "Query", "aria-expanded": true });
  const options = h("div", { role: "listbox", "aria-label": "Suggestions", "aria-hidden": !slack.suggestions });
  let [found, chosen] = [[], 0];
  input.oninput = () => {
    const words = input.value.toLowerCase().match(/[^\s,#@]+/g) ?? [];
    found = slack.conversations.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
    chosen = 0;
    options.replaceChildren(...found.map(({ name }) => h("div", { role: "option" }, ...nameTexts(name))));
  };
  input.onkeydown = ({ key }) => {
    if (key === "ArrowDown") chosen++;
    if (key === "Enter" && found[chosen]) slack.open(found[chosen].name);
  };
  showModal("Jump to", input, options);
  input.oninput();
}
