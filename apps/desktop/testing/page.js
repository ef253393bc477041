// A chat page with the roles and names reported for Slack's client. Tests steer it through `slack`.
const $ = (selector) => document.querySelector(selector);
const EMOJI = { "🎉": "tada", "👍": "+1" };
const PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";
const WINDOW = 30;

function h(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

/** Text as Slack draws it: emoji become named images, and backticks become code. */
function inline(text) {
  return text.split(/(🎉|👍|`[^`\n]+`)/u).map((part) => {
    if (EMOJI[part]) return h("img", { src: PIXEL, alt: `${EMOJI[part]} emoji`, "data-text": part });
    return /^`[^`]+`$/.test(part) ? h("code", { "data-text": part }, part.slice(1, -1)) : part;
  });
}

const button = (label, onclick = () => slack.pressed.push(label)) => h("button", { type: "button", onclick }, label);

function row(message) {
  const { sender, time, text, header, context, buttons = [], followUp, replies, divider } = message;
  if (divider) return h("div", { role: "listitem" }, button(divider));
  const body = h(
    "div",
    { role: "document", tabindex: "-1" },
    !followUp && button(sender),
    message.badge && h("span", {}, message.badge),
    h("a", { href: "#", "aria-label": time }, time.replace(/.* at |:\d\d(?= )/g, "")),
    header && h("h3", {}, header),
    text && h("div", { class: "text" }, ...inline(text)),
    ...buttons.map((label) => button(label)),
    context && h("div", {}, context),
    replies && button(`${replies.length} replies`, () => slack.openThread(message)),
  );
  return h("div", { role: "listitem" }, body);
}

/** A list that, like Slack's, holds only the rows near the viewport, unless told to hold them all. */
function messageList(name, messages) {
  const list = h("div", { role: "list", "aria-label": name });
  const size = slack.virtual ? WINDOW : Number.POSITIVE_INFINITY;
  let first = Math.max(0, messages.length - size);
  const end = () => first + list.children.length;
  list.append(...messages.slice(first).map(row));
  list.onscroll = () => {
    const anchor = list.children[Math.floor(list.children.length / 2)];
    const before = anchor?.offsetTop;
    if (list.scrollTop < 60) {
      for (let i = 0; i < 10 && first > 0; i++) {
        list.prepend(row(messages[--first]));
        list.lastChild.remove();
      }
    } else if (list.scrollHeight - list.scrollTop - list.clientHeight < 60) {
      for (let i = 0; i < 10 && end() < messages.length; i++) {
        list.append(row(messages[end()]));
        list.firstChild.remove();
        first++;
      }
    }
    if (anchor) list.scrollTop += anchor.offsetTop - before;
  };
  list.add = (message) => {
    const atEnd = end() === messages.length;
    messages.push(message);
    if (!atEnd) return;
    list.append(row(message));
    list.scrollTop = list.scrollHeight;
  };
  return list;
}

const draftOf = (box) =>
  [...box.children]
    .map((line) => [...line.childNodes].map((node) => node.dataset?.text ?? node.textContent).join(""))
    .join("\n");

function setDraft(box, text) {
  box.replaceChildren(...text.split("\n").map((line) => h("p", {}, ...(line ? inline(line) : [h("br", {})]))));
}

function composer(name, to, list) {
  const box = h("div", { role: "textbox", contenteditable: "true", "aria-multiline": "true", "aria-label": name });
  const send = () => {
    const text = draftOf(box);
    if (!text.trim()) return;
    slack.sent.push({ to, text });
    setDraft(box, "");
    if (!slack.dropSends) list.add({ sender: "Mia Chen", time: `Today at 5:00:${10 + slack.sent.length} PM`, text });
  };
  setDraft(box, slack.drafts[to] ?? "");
  box.onfocus = () => slack.onFocus?.();
  box.onpaste = (event) => {
    event.preventDefault();
    const text = event.clipboardData.getData("text/plain");
    setDraft(box, draftOf(box) + (slack.garble?.(text) ?? text));
    getSelection().collapse(box.lastChild, box.lastChild.childNodes.length);
    slack.drafts[to] = draftOf(box);
    slack.onPaste?.();
  };
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    send();
  };
  return h("div", { role: "group", "aria-label": "composer" }, box, button("Send now", send));
}

function pane(element, listName, composerName, to, messages) {
  const list = messageList(listName, messages);
  element.replaceChildren(list, ...(composerName ? [composer(composerName, to, list)] : []));
  list.scrollTop = list.scrollHeight;
}

function drawSidebar() {
  const item = ({ name, unread, status }) => {
    const label = [name, status, unread && `${unread} unread messages`].filter(Boolean).join(", ");
    const attributes = { "aria-label": label, "aria-selected": name === slack.current, "aria-level": 2 };
    return h("div", { role: "treeitem", ...attributes, onclick: () => slack.open(name) }, name);
  };
  const section = h("div", { role: "treeitem", "aria-level": 1, "aria-expanded": true }, "Channels");
  $("#sidebar").replaceChildren(section, ...slack.conversations.filter((each) => !each.unlisted).map(item));
}

const slack = {
  reset({ conversations, virtual = true, workspace = "Acme" }) {
    const hooks = { onPaste: null, onFocus: null, garble: null, dropSends: false };
    Object.assign(slack, { conversations, virtual, workspace, sent: [], pressed: [], drafts: {} }, hooks);
    $("#switcher").hidden = true;
    $("#extra").replaceChildren();
    slack.open(conversations[0].name);
  },
  open(name) {
    const conversation = slack.conversations.find((each) => each.name === name);
    const { kind = "channel", messages = [], readOnly } = conversation;
    slack.current = name;
    conversation.unread = 0;
    document.title = `${name} (${kind.includes("direct") ? "DM" : "Channel"}) - ${slack.workspace} - Slack`;
    $("#thread").hidden = true;
    $("#thread").replaceChildren();
    drawSidebar();
    pane($("main"), `${name} (${kind})`, !readOnly && `Message to ${name}`, name, messages);
  },
  openThread(parent) {
    const messages = [
      { ...parent, replies: undefined },
      { divider: `${parent.replies.length} replies` },
      ...parent.replies,
    ];
    $("#thread").hidden = false;
    pane($("#thread"), `Thread in ${slack.current}`, `Reply to thread in ${slack.current}`, "thread", messages);
    $("#thread").prepend(button("Close", () => slack.open(slack.current)));
  },
  huddle() {
    slack.popup = window.open("", "", "width=400,height=300");
    slack.popup.document.title = "Huddle";
    slack.popup.document.body.append(button("Mute"));
  },
  hold() {
    const request = new XMLHttpRequest();
    request.open("GET", "/hold", false);
    request.send();
  },
  add(html) {
    $("#extra").innerHTML = html;
  },
  mark: (text) => $("nav").setAttribute("aria-label", text),
  receive: (message) => $("main [role=list]").add(message),
  draft: (where = "main") => draftOf($(`${where} [role=textbox]`)),
  setDraft: (text, where = "main") => setDraft($(`${where} [role=textbox]`), text),
  button: (label) => [...document.querySelectorAll("button")].findLast((each) => each.textContent === label),
};
window.slack = slack;

function showSwitcher() {
  $("#switcher").hidden = false;
  $("#switcher input").value = "";
  $("#switcher input").focus();
}
$("#search").onclick = showSwitcher;
$("#switcher input").onkeydown = ({ key, target }) => {
  const found = slack.conversations.find(({ name }) => name.startsWith(target.value));
  if (key === "Enter" && found) slack.open(found.name);
  if (key === "Enter" || key === "Escape") $("#switcher").hidden = true;
};
document.onkeydown = (event) => {
  if (!event.ctrlKey || event.key !== "k") return;
  event.preventDefault();
  showSwitcher();
};

// Words that are on the screen and not in the tree.
const pen = $("#canvas").getContext("2d");
pen.font = "24px sans-serif";
pen.fillText("Start huddle", 20, 40);
$("#canvas").onclick = () => slack.pressed.push("canvas");

new EventSource("/commands").onmessage = async ({ data }) => {
  const { id, source, argument } = JSON.parse(data);
  const reply = await Promise.resolve()
    .then(() => new Function("argument", `return (${source})(argument)`)(argument))
    .then(
      (value) => ({ id, value }),
      (error) => ({ id, error: String(error) }),
    );
  await fetch("/replies", { method: "POST", body: JSON.stringify(reply) });
};
