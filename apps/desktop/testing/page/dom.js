const EMOJI = { "🎉": "tada", "👍": "+1" };
const PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==";

export const $ = (selector) => document.querySelector(selector);

export function h(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

/** Text as Slack draws it: emoji become named images, and backticks become code. */
export function inline(text) {
  return text.split(/(🎉|👍|`[^`\n]+`)/u).map((part) => {
    if (EMOJI[part]) return h("img", { src: PIXEL, alt: `${EMOJI[part]} emoji`, "data-text": part });
    return /^`[^`]+`$/.test(part) ? h("code", { "data-text": part }, part.slice(1, -1)) : part;
  });
}

export const button = (label, onclick = () => slack.pressed.push(label)) =>
  h("button", { type: "button", onclick }, label);
