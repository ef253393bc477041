import { html } from "hono/html";
import { type Json, record, records, string } from "../model/json.ts";
import type { Modal } from "../model/modal.ts";

/** Starts the name of each form field that is one of a modal's inputs. */
export const INPUT = "input:";

const words = (text: unknown) => string(record(text).text);

function inputView({ values, errors }: Modal, { block_id, label, hint, element }: Json) {
  const id = string(block_id);
  const { options, multiline } = record(element);
  const radios = records(options).map(
    ({ text, value }) => html`<label><input type="radio" name="${INPUT + id}" value="${string(value)}"
      ${value === values[id] && "checked"}> ${words(text)}</label>`,
  );
  const control = options
    ? html`<fieldset><legend>${words(label)}</legend>${radios}</fieldset>`
    : html`<label><b>${words(label)}</b>
        <textarea name="${INPUT + id}" rows="${multiline ? 4 : 1}">${`\n${values[id]}`}</textarea></label>`;
  return html`<div>${control}<div class="quiet">${words(hint)}</div>
    ${errors[id] && html`<div role="alert">${errors[id]}</div>`}</div>`;
}

/** Draws a person's open modal. `here` is the address of the channel's page. */
export function modalView(modal: Modal, here: string) {
  const { title, submit, close, blocks } = modal.json;
  const parts = records(blocks).map((block) =>
    block.type === "input"
      ? inputView(modal, block)
      : html`<div class="text">${[block.text, ...records(block.elements)].map(words).join(" ").trim()}</div>`,
  );
  return html`<div class="backdrop" role="dialog" aria-label="${words(title)}"><form method="post" action="${here}">
    <h2>${words(title)}</h2>${parts}
    <div class="actions"><button name="modal" value="close">${words(close) || "Cancel"}</button>
      ${submit && html`<button name="modal" value="submit" class="primary">${words(submit)}</button>`}</div>
  </form></div>`;
}
