import { emitChanged, emitDeleted } from "../events/message-events.ts";
import type { Channel } from "./channel.ts";
import { fail, type Json, record, records, string, strings } from "./json.ts";
import type { Person } from "./person.ts";

export const toTs = (micros: number): string => `${Math.floor(micros / 1e6)}.${String(micros % 1e6).padStart(6, "0")}`;

const NOT_ON_TOMBSTONES = "blocks files attachments reactions edited client_msg_id bot_id app_id bot_profile".split(
  " ",
);

export interface Reaction {
  name: string;
  users: string[];
  count: number;
}

export interface Button {
  label: string;
  actionId: string;
  blockId: string;
  value: string | undefined;
  json: Json;
}

export class Message {
  readonly ts: string;
  /** The message as Slack sends it. */
  readonly json: Json;
  readonly replies: Message[] = [];
  /** The `ts` up to which each person has read its thread. */
  readonly readMarks = new Map<Person, string>();
  readonly #channel: Channel;
  readonly #author: Person;

  constructor(
    channel: Channel,
    author: Person,
    readonly micros: number,
    fields: Json,
    readonly parent: Message | undefined,
    /** The arguments of the API call that posted it, as they came. */
    readonly args: Json = {},
  ) {
    this.#channel = channel;
    this.#author = author;
    this.ts = toTs(micros);
    const named = channel.workspace.world.switches.repliesNameParentUser;
    const thread = parent && { thread_ts: parent.ts, ...(named && { parent_user_id: parent.author.id }) };
    this.json = { type: "message", user: author.id, text: "", team: author.home.id, ...fields, ...thread, ts: this.ts };
  }

  get channel(): Channel {
    return this.#channel;
  }

  get author(): Person {
    return this.#author;
  }

  get text(): string {
    return string(this.json.text);
  }

  get reactions(): Reaction[] {
    return (this.json.reactions ?? []) as Reaction[];
  }

  get permalink(): string {
    const { id, workspace } = this.#channel;
    const thread = this.parent ? `?thread_ts=${this.parent.ts}&cid=${id}` : "";
    return `https://${workspace.domain}.slack.com/archives/${id}/p${this.ts.replace(".", "")}${thread}`;
  }

  get buttons(): Button[] {
    const attached = records(this.json.attachments).flatMap((attachment) => records(attachment.blocks));
    return [...records(this.json.blocks), ...attached].flatMap((block) =>
      [...records(block.elements), record(block.accessory)]
        .filter((element) => element.type === "button")
        .map((json) => ({
          label: string(record(json.text).text),
          actionId: string(json.action_id),
          blockId: string(block.block_id),
          value: string(json.value) || undefined,
          json,
        })),
    );
  }

  countReplies(added?: Message): void {
    const authors = added ? [...strings(this.json.reply_users), added.author.id] : this.replies.map((r) => r.author.id);
    const users = [...new Set(authors)];
    const any = this.replies.length > 0;
    Object.assign(this.json, {
      thread_ts: any ? this.ts : undefined,
      reply_count: any ? this.replies.length : undefined,
      reply_users_count: any ? users.length : undefined,
      reply_users: any ? users : undefined,
      latest_reply: this.replies.at(-1)?.ts,
    });
  }

  /** Tells of a reply that was added or deleted, where Slack does. `before` is the root as it was. */
  repliesChanged(before: Json): void {
    if (this.#channel.workspace.world.switches.repliesSendChange) emitChanged(this, before);
  }

  change(fields: Json, editor?: Person, at?: number): void {
    const before = { ...this.json };
    const ts = toTs(this.#channel.nextMicros(at));
    const editedTs = this.#channel.workspace.world.switches.editedInWholeSeconds ? ts.replace(/\d+$/, "000000") : ts;
    Object.assign(this.json, fields, editor && { edited: { user: editor.id, ts: editedTs } });
    emitChanged(this, before, ts);
  }

  /** A parent with replies leaves a tombstone, so that its thread survives. */
  delete(): void {
    if (this.replies.length) {
      const gone = Object.fromEntries(NOT_ON_TOMBSTONES.map((field) => [field, undefined]));
      this.change({ ...gone, subtype: "tombstone", user: "USLACKBOT", text: "This message was deleted." });
      return;
    }
    const root = { ...this.parent?.json };
    this.#channel.unlist(this);
    emitDeleted(this);
    this.parent?.repliesChanged(root);
  }

  react(person: Person, name: string, add: boolean): void {
    const before = this.reactions.find((reaction) => reaction.name === name);
    if ((before?.users.includes(person.id) ?? false) === add) fail(add ? "already_reacted" : "no_reaction");
    const users = add ? [...(before?.users ?? []), person.id] : (before?.users ?? []).filter((id) => id !== person.id);
    const after = { name, users, count: users.length };
    const reactions = before ? this.reactions.map((one) => (one === before ? after : one)) : [...this.reactions, after];
    const left = reactions.filter((reaction) => reaction.count > 0);
    this.json.reactions = left.length ? left : undefined;
    this.#channel.emit({
      type: add ? "reaction_added" : "reaction_removed",
      user: person.id,
      reaction: name,
      item: { type: "message", channel: this.#channel.id, ts: this.ts },
      item_user: this.json.user,
      event_ts: toTs(this.#channel.nextMicros()),
    });
  }

  toJSON(): Json {
    return this.json;
  }
}
