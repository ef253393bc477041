import { extname } from "node:path";
import { getMimeType } from "hono/utils/mime";
import { removeFrom } from "./collections.ts";
import { type EmailOptions, type Extra, type ListOptions, specialFile } from "./file-kinds.ts";
import { type Json, records } from "./json.ts";
import type { Message } from "./message.ts";
import type { Person } from "./person.ts";

export interface FileOptions {
  name: string;
  content?: string | Uint8Array;
  title?: string;
  mimetype?: string;
  /** Makes a remote file, whose `url_private` is this URL. */
  externalUrl?: string;
  /** The thumbnails that Slack made of an image, by their longer side, such as 1024. */
  thumbnails?: Record<number, Uint8Array>;
  /** Makes a voice clip. Each cue lasts five seconds. With none, Slack is still transcribing it. */
  transcript?: string[];
  /** Makes an email that was sent to Slack, whose content is its HTML. */
  email?: EmailOptions;
  /** Makes a snippet, whose preview is its first five lines. */
  snippet?: boolean;
  /** Makes a canvas of this Markdown. */
  canvas?: string;
  list?: ListOptions;
}

const PLAIN = ["md", "log", "py", "sh", "sql", "yml", "yaml", "diff", "ts"];

export class SlackFile {
  readonly id: string;
  readonly name: string;
  readonly mimetype: string;
  readonly created: number;
  readonly externalUrl: string | undefined;
  /** What else the file host serves of it, by the last part of the URL. */
  readonly extras = new Map<string, Extra>();
  title: string;
  content: Buffer;
  deleted = false;
  /** Present from `files.getUploadURLExternal` until the upload is completed. */
  upload: { secret: string; length: number; received: boolean } | undefined;
  readonly #messages: Message[] = [];
  readonly #ofItsKind: () => Json;

  constructor(
    readonly owner: Person,
    options: FileOptions,
  ) {
    const { world } = owner.home;
    this.id = world.id("F");
    this.name = options.name;
    this.title = options.title ?? options.name;
    this.content = Buffer.from(options.content ?? "");
    const guessed = PLAIN.includes(this.#extension) ? "text/plain" : getMimeType(this.name)?.split(";")[0];
    this.mimetype = options.mimetype ?? guessed ?? "application/octet-stream";
    this.externalUrl = options.externalUrl;
    this.created = world.seconds();
    this.#ofItsKind = specialFile(this, options);
    world.files.set(this.id, this);
    if (options.content !== undefined || options.externalUrl || options.canvas || options.list)
      owner.home.files.push(this);
  }

  /** The messages that still show it. */
  get shares(): Message[] {
    return this.#messages.filter((message) => message.json.files && message.channel.find(message.ts));
  }

  sharedIn(message: Message): void {
    this.#messages.push(message);
    const { channel, author } = message;
    const file = { id: this.id };
    channel.emit({ type: "file_shared", file_id: this.id, file, user_id: author.id, channel_id: channel.id });
  }

  delete(): void {
    this.deleted = true;
    this.content = Buffer.alloc(0);
    removeFrom(this.owner.home.files, this);
    for (const message of this.shares) {
      const tombstone = { id: this.id, mode: "tombstone" };
      const files = records(message.json.files).map((file) => (file.id === this.id ? tombstone : file));
      const emptied = files.every((file) => file.mode === "tombstone");
      if (emptied && this.owner.home.world.switches.deletedFileLeaves === "nothing") message.delete();
      else message.change({ files });
    }
    this.owner.home.emit({ type: "file_deleted", file_id: this.id });
  }

  toJSON(): Json {
    const { id, name, title, mimetype, created, externalUrl, owner } = this;
    const folder = `${owner.home.world.url}/files-pri/${owner.home.id}-${id}`;
    const path = encodeURIComponent(name);
    const filetype = this.#extension === "txt" ? "text" : this.#extension || "binary";
    return {
      ...{ id, created, timestamp: created, name, title, mimetype, filetype },
      pretty_type: filetype === "text" ? "Plain Text" : filetype.toUpperCase(),
      user: owner.id,
      user_team: owner.home.id,
      size: this.content.length,
      mode: externalUrl ? "external" : "hosted",
      is_external: externalUrl !== undefined,
      file_access: "visible",
      url_private: externalUrl ?? `${folder}/${path}`,
      url_private_download: externalUrl ? undefined : `${folder}/download/${path}`,
      permalink: `https://${owner.home.domain}.slack.com/files/${owner.id}/${id}/${path}`,
      ...this.#ofItsKind(),
    };
  }

  get #extension(): string {
    return extname(this.name).slice(1).toLowerCase();
  }
}
