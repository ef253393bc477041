import { button, h, inline } from "./dom.js";

export const draftOf = (box) =>
  [...box.children]
    .map((line) => [...line.childNodes].map((node) => node.dataset?.text ?? node.textContent).join(""))
    .join("\n");

export function setDraft(box, text) {
  box.replaceChildren(...text.split("\n").map((line) => h("p", {}, ...(line ? inline(line) : [h("br", {})]))));
}

const curlQuotes = (text) =>
  text
    .replace(/(^|\s)'/g, "$1‘")
    .replace(/(^|\s)"/g, "$1“")
    .replaceAll("'", "’")
    .replaceAll('"', "”");

/** `post` shows a sent message. `alsoSend` labels a thread's checkbox for sending to the conversation too. */
export function composer({ label, to, post, alsoSend }) {
  const box = h("div", { role: "textbox", contenteditable: "true", "aria-multiline": "true", "aria-label": label });
  const checkbox = alsoSend && h("input", { type: "checkbox" });
  const send = () => {
    const text = draftOf(box);
    if (!text.trim()) return;
    slack.sent.push({ to, text, ...(checkbox?.checked && { alsoSent: true }) });
    setDraft(box, "");
    delete slack.drafts[to];
    if (!slack.dropSends) post({ sender: "Mia Chen", time: `Today at 5:00:${10 + slack.sent.length} PM`, text });
  };
  setDraft(box, slack.drafts[to] ?? "");
  box.onfocus = () => slack.onFocus?.();
  box.onpaste = (event) => {
    event.preventDefault();
    const text = event.clipboardData.getData("text/plain");
    setDraft(box, draftOf(box) + curlQuotes(slack.garble?.(text) ?? text));
    getSelection().collapse(box.lastChild, box.lastChild.childNodes.length);
    slack.drafts[to] = draftOf(box);
    slack.onPaste?.();
  };
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    send();
  };
  const option = checkbox && h("label", {}, checkbox, alsoSend);
  return h("div", { role: "group", "aria-label": "composer" }, box, option, button("Send now", send));
}
