import { html } from "hono/html";
import { type Json, record, records, string } from "../model/json.ts";
import type { Message } from "../model/message.ts";
import type { Person } from "../model/person.ts";
import type { World } from "../model/world.ts";
import { emoji, link, mrkdwnView, richTextView, type View } from "./text-view.ts";

/** Draws one message for one reader. `here` is the address of the channel's page. */
class MessageView {
  readonly #world: World;

  constructor(
    private readonly message: Message,
    private readonly me: Person,
    private readonly here: string,
  ) {
    this.#world = me.home.world;
  }

  article(inThread: boolean): View {
    const { author, json, micros, reactions, replies, parent, ts } = this.message;
    const hue = [...author.realName].reduce((sum, letter) => sum + letter.charCodeAt(0) * 47, 0) % 360;
    const time = new Date(micros / 1000).toLocaleString("en-GB", {
      ...{ weekday: "short", hour: "2-digit", minute: "2-digit" },
      timeZone: this.me.tz,
    });
    const badge = json.app_id ? (author.bot ? "App" : `via ${record(json.bot_profile).name}`) : "";
    const outside = this.me.home.isColleague(author) ? "" : author.home.name;
    const thread = `${this.here}&thread=${(parent ?? this.message).ts}`;
    const count = `${replies.length} ${replies.length === 1 ? "reply" : "replies"}`;
    const blocks = records(json.blocks).map((block) => this.#block(block));
    return html`<article data-ts="${ts}">
      <span class="avatar" aria-hidden="true" style="background:hsl(${hue} 45% 35%)">${author.realName.charAt(0)}</span>
      <div>
        <b>${author.realName}</b> ${[badge, outside].map((text) => text && html`<span class="tag">${text}</span>`)}
        <span class="quiet">${time}${json.edited ? " (edited)" : ""}</span>
        ${!inThread && html`<a class="quiet reply" href="${thread}">Reply</a>`}
        ${blocks.length ? blocks : this.#mrkdwn(json.text)}
        ${records(json.attachments).map((attachment) => this.#attachment(attachment))}
        ${records(json.files).map((file) => this.#file(file))}
        <div>${reactions.map(({ name, count }) => html`<span class="tag">${emoji(name)} ${count}</span>`)}</div>
        ${!inThread && replies.length > 0 && html`<a href="${thread}">${count}</a>`}
      </div></article>`;
  }

  #mrkdwn(text: unknown): View {
    return text ? html`<div class="text">${mrkdwnView(this.#world, string(text))}</div>` : "";
  }

  #text(value: unknown): View {
    const { type, text, alt_text } = record(value);
    return type === "mrkdwn" ? this.#mrkdwn(text) : html`<div class="text">${string(text ?? alt_text)}</div>`;
  }

  #control({ type, text, style, url, action_id }: Json): View {
    const label = string(record(text).text);
    if (type !== "button") return type ? html`<span class="tag">${string(type)}</span>` : "";
    if (url) return link(string(url), label, `button ${string(style)}`);
    return html`<form method="post" action="${this.here}"><input type="hidden" name="ts" value="${this.message.ts}">
      <button name="press" value="${string(action_id) || label}" class="${string(style)}">${label}</button></form>`;
  }

  #block(block: Json): View {
    const elements = records(block.elements);
    switch (block.type) {
      case "rich_text":
        return richTextView(this.#world, block);
      case "header":
        return html`<h3>${this.#text(block.text)}</h3>`;
      case "divider":
        return html`<hr>`;
      case "context":
        return html`<div class="quiet">${elements.map((element) => this.#text(element))}</div>`;
      case "actions":
        return html`<div class="actions">${elements.map((element) => this.#control(element))}</div>`;
      case "section": {
        const fields = html`<div class="fields">${records(block.fields).map((field) => this.#text(field))}</div>`;
        return [this.#text(block.text), fields, this.#control(record(block.accessory))];
      }
      default:
        return html`<div class="quiet">[${string(block.type)}] ${string(block.alt_text ?? block.text)}</div>`;
    }
  }

  #attachment({ color, pretext, title, title_link, text, fields, blocks }: Json): View {
    const edge = /^#?([0-9a-f]{6})$/i.exec(string(color))?.[1] ?? "d4d4d8";
    const cells = records(fields).map(
      (field) => html`<div><b>${string(field.title)}</b>${this.#mrkdwn(field.value)}</div>`,
    );
    return html`${this.#mrkdwn(pretext)}<blockquote style="border-color:#${edge}">
      <b>${link(string(title_link), string(title))}</b>${this.#mrkdwn(text)}<div class="fields">${cells}</div>
      ${records(blocks).map((block) => this.#block(block))}</blockquote>`;
  }

  #file({ id, name, mimetype, mode }: Json): View {
    if (mode === "tombstone") return html`<div class="quiet">This file was deleted.</div>`;
    const url = `/chat/files/${id}?as=${this.me.id}`;
    if (mimetype === "image/png") return html`<img src="${url}" alt="${string(name)}">`;
    return html`<div class="actions"><a class="button" href="${url}">${string(name)}</a></div>`;
  }
}

export const messageView = (message: Message, me: Person, here: string, inThread: boolean): View =>
  new MessageView(message, me, here).article(inThread);
