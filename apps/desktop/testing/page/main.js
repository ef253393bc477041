// A chat page with the roles, names and boxes that public sources report for Slack. Tests control it through `slack`.
import { composer, draftOf, setDraft } from "./composer.js";
import { $, button, h } from "./dom.js";
import { listItem, messageList, recentHistory } from "./messages.js";
import { closeModal, drawSidebar, showModal, showSwitcher } from "./navigation.js";

const DEFAULTS = {
  ...{ workspace: "Acme", layout: "owned", zoom: 1, virtual: true, german: false },
  ...{ mouseOnly: false, suggestions: true, privateTitle: "Channel" },
  ...{ onPaste: null, onFocus: null, garble: null, dropSends: false },
};

const isDirect = ({ kind = "" }) => kind.includes("direct");
const current = () => slack.conversations.find(({ name }) => name === slack.current);

function titleKind(conversation) {
  if (isDirect(conversation)) return "DM";
  if (slack.german) return "Kanal";
  return conversation.kind?.startsWith("private") ? slack.privateTitle : "Channel";
}

function closeThread() {
  $("#thread").hidden = true;
  $("#thread").replaceChildren();
}

const slack = {
  reset(options) {
    Object.assign(slack, DEFAULTS, { sent: [], pressed: [], drafts: {}, opened: [], openedBy: null }, options);
    document.body.style.zoom = slack.zoom;
    $("#extra").replaceChildren();
    slack.open(slack.conversations[0].name);
  },
  open(name, { keepThread = false } = {}) {
    slack.current = name;
    slack.opened.push(name);
    const conversation = current();
    const { kind = "channel", messages = [], readOnly } = conversation;
    conversation.unread = 0;
    document.title = `${name} (${titleKind(conversation)}) - ${slack.workspace} - Slack`;
    closeModal();
    if (!keepThread) closeThread();
    drawSidebar();
    const listLabel = `${name} (${slack.german ? "Kanal" : kind})`;
    const list = messageList(slack.layout, listLabel, messages);
    // One source finds both lists at once.
    if (slack.layout === "tall") list.prepend(recentHistory(listLabel));
    const label = `${slack.german ? "Nachricht an" : "Message to"} ${name}`;
    $("main").replaceChildren(h("h2", {}, name), list);
    if (!readOnly) $("main").append(composer({ label, to: name, post: list.add }));
    slack.scroll(1);
  },
  /** A DM's thread is labelled by handle, and its composer by name. The composer is the list's last row. */
  openThread(parent) {
    const { name, kind = "channel" } = current();
    const count = `${parent.replies.length} replies`;
    const [place, label, alsoSend] = isDirect(current())
      ? [`with ${name.toLowerCase().replace(/(?<!,) /g, ".")}`, `with ${name}`, "Also send as direct message"]
      : [`in ${name}`, `in ${name}`, `Also send to #${name}`];
    const messages = [{ ...parent, followUp: false, replies: undefined }, { divider: count }, ...parent.replies];
    const post = (message) => list.add(message);
    const reply = listItem(composer({ label: `Reply to thread ${label}`, to: "thread", post, alsoSend }));
    const list = messageList("tall", `Thread ${place} (${kind}, ${count})`, messages, reply);
    $("#thread").hidden = false;
    $("#thread").replaceChildren(button("Close", closeThread), list);
    slack.scroll(1, "#thread");
  },
  /** An app's modal. `field` is `textarea`, `input` or nothing. */
  openModal({ title, field, buttons }) {
    const submit = () => slack.pressed.push(buttons[0]);
    const box = field && h(field, { "aria-label": "Text", onkeydown: ({ key }) => void (key === "Enter" && submit()) });
    showModal(title, h("h3", {}, title), box, ...buttons.map((label) => button(label)), button("Cancel", closeModal));
  },
  /** From 0, the top of the rows that exist, to 1, their end. */
  scroll(fraction, where = "main") {
    const scroller = $(`${where} .scroller`);
    scroller.scrollTop = Math.ceil(fraction * (scroller.scrollHeight - scroller.clientHeight));
  },
  /** The middle of each button that has one of these labels and is not scrolled out of view or covered. */
  pointsOf: (labels) =>
    [...document.querySelectorAll("button")].flatMap((each) => {
      const box = each.getBoundingClientRect();
      const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
      return labels.includes(each.textContent) && document.elementFromPoint(x, y) === each ? [{ x, y }] : [];
    }),
  huddle() {
    slack.popup = window.open("", "", "width=400,height=300");
    slack.popup.document.title = "Huddle";
    slack.popup.document.body.append(button("Mute"));
  },
  freeze() {
    const request = new XMLHttpRequest();
    request.open("GET", "/freeze", false);
    request.send();
  },
  add(html) {
    $("#extra").innerHTML = html;
  },
  mark: (text) => $("#mark").setAttribute("aria-label", text),
  receive: (message) => $("main .message-list").add(message),
  draft: (where = "main") => draftOf($(`${where} [role=textbox]`)),
  setDraft: (text, where = "main") => setDraft($(`${where} [role=textbox]`), text),
  button: (label) => [...document.querySelectorAll("button")].findLast((each) => each.textContent === label),
  alsoSend: () => $("#thread [type=checkbox]"),
};
window.slack = slack;

$("#search").onclick = showSwitcher;
document.onkeydown = (event) => {
  if (event.key === "Escape") closeModal();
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
