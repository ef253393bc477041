import { button, h, inline } from "./dom.js";

const DRAWN_ROWS = 30;
let lastId = 0;

export const listItem = (...children) => h("div", { role: "listitem", id: `message-list_${++lastId}` }, ...children);

function row(message) {
  const { sender, time, text, header, context, buttons = [], followUp, replies, divider, link } = message;
  if (divider) return listItem(button(divider));
  const href = link ?? `https://acme.slack.com/archives/C024BE91L/p1798761${time.replace(/\D/g, "").padEnd(9, "0")}`;
  const body = h(
    "div",
    { role: "document", tabindex: "-1" },
    !followUp && button(sender),
    !followUp && message.badge && h("span", {}, message.badge),
    h("a", { href, "aria-label": time, onclick: () => false }, time.replace(/.* at |:\d\d(?= )/g, "")),
    header && h("h3", {}, header),
    text && h("div", { class: "text" }, ...inline(text)),
    ...buttons.map((label) => button(label)),
    context && h("div", {}, context),
    replies && button(`${replies.length} replies`, () => slack.openThread(message)),
  );
  return listItem(body);
}

export const recentHistory = (label) =>
  h("div", { role: "list", "aria-label": `Recent history in ${label}`, class: "sr-only" }, label);

/**
 * A message list in one of the layouts that public sources report:
 * - `owned`: the list is a 1x1 box for screen readers, and owns rows that are drawn outside it.
 * - `beside`: a "Recent history" list holds only its label, and the rows are its siblings in the tree.
 * - `wrapped`: as `beside`, with the rows inside the list's sibling.
 * - `tall`: the list holds its rows and is as tall as they are. A thread's list is always like this.
 *
 * Only the rows near the viewport exist, unless `slack.virtual` is off. `lastRow` stays at the end.
 */
export function messageList(layout, label, messages, lastRow = listItem()) {
  const attributes = { role: "list", "aria-label": label, class: layout === "tall" ? "" : "sr-only" };
  const list = ["owned", "tall"].includes(layout) ? h("div", attributes) : recentHistory(label);
  const content = layout === "tall" ? list : h("div", { role: "presentation" });
  const scroller = h("div", { class: "scroller", role: "presentation" }, layout === "beside" && list, content);
  const element = h("div", { class: "message-list" }, ["owned", "wrapped"].includes(layout) && list, scroller);

  let first = slack.virtual ? Math.max(0, messages.length - DRAWN_ROWS) : 0;
  const end = () => first + content.children.length - 1;
  const own = () => {
    if (layout === "owned") list.setAttribute("aria-owns", [...content.children].map(({ id }) => id).join(" "));
  };
  content.append(...messages.slice(first).map(row), lastRow);
  own();
  scroller.onscroll = () => {
    const anchor = content.children[Math.floor(content.children.length / 2)];
    const [before, firstBefore] = [anchor.offsetTop, first];
    if (scroller.scrollTop < 60) {
      for (let i = 0; i < 10 && first > 0; i++) {
        content.prepend(row(messages[--first]));
        lastRow.previousSibling.remove();
      }
    } else if (scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 60) {
      for (let i = 0; i < 10 && end() < messages.length; i++) {
        lastRow.before(row(messages[end()]));
        content.firstChild.remove();
        first++;
      }
    }
    if (first === firstBefore) return;
    own();
    scroller.scrollTop += anchor.offsetTop - before;
  };
  element.add = (message) => {
    const atEnd = end() === messages.length;
    messages.push(message);
    if (!atEnd) return;
    lastRow.before(row(message));
    own();
    scroller.scrollTop = scroller.scrollHeight;
  };
  return element;
}
