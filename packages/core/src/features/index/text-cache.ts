import type { IndexedMessage } from "@belay/db";
import type { Message } from "../../calls/messages/read.ts";
import type { Core } from "../../platform/core/core.ts";
import { perCore } from "../../platform/core/core.ts";
import { DAY, MINUTE } from "../../platform/time/durations.ts";

/** How long text stays in memory: if it concerns a member who has the feed, and if a call is about to need it. */
export const TEXT_MS = { lasting: 4 * DAY, brief: 2 * MINUTE };
const MOST_BYTES = 64 * 2 ** 20;
const ENTRY_BYTES = 200;
const DROP_TOPIC = "drop text";

/** A message as it stood at some time. */
export interface Text {
  message: Message;
  /** When that was. */
  at: number;
  /** An event's text has the event's version. One that was read from Slack has none. */
  version?: string;
  /** Only the feed vouches for it, and whoever manages that app could have forged it. */
  byFeed?: boolean;
  /** The member with whose token it was read. */
  readBy?: string;
}

interface Entry extends Omit<Text, "message"> {
  /** A string takes a fraction of the objects' memory, and no reader can change it for the next. */
  json: string;
  expiresAt: number;
}

/** One workspace's entries, oldest first. */
interface Share {
  entries: Map<string, Entry>;
  bytes: number;
}

/** Text in memory, bounded in bytes. When it is full, the workspace that holds the most gives up its oldest. */
export class TextCache {
  readonly #shares = new Map<string, Share>();
  #bytes = 0;

  constructor(readonly mostBytes = MOST_BYTES) {}

  get(workspaceId: string, key: string): Entry | undefined {
    return this.#shares.get(workspaceId)?.entries.get(key);
  }

  set(workspaceId: string, key: string, entry: Entry): void {
    this.delete(workspaceId, key);
    const share = this.#shares.get(workspaceId) ?? { entries: new Map(), bytes: 0 };
    this.#shares.set(workspaceId, share);
    share.entries.set(key, entry);
    this.#count(share, entry, 1);
    while (this.#bytes > this.mostBytes) {
      const [id, largest] = [...this.#shares].reduce((a, b) => (b[1].bytes > a[1].bytes ? b : a));
      const [oldest = ""] = largest.entries.keys();
      this.delete(id, oldest);
    }
  }

  delete(workspaceId: string, key: string): void {
    const share = this.#shares.get(workspaceId);
    const entry = share?.entries.get(key);
    if (!share || !entry) return;
    share.entries.delete(key);
    this.#count(share, entry, -1);
    if (share.entries.size === 0) this.#shares.delete(workspaceId);
  }

  entriesOf(workspaceId: string): Iterable<[string, Entry]> {
    return this.#shares.get(workspaceId)?.entries ?? [];
  }

  deleteWhere(test: (entry: Entry, key: string) => boolean, only?: string): void {
    for (const id of only ? [only] : this.#shares.keys()) {
      for (const [key, entry] of this.#shares.get(id)?.entries ?? []) if (test(entry, key)) this.delete(id, key);
    }
  }

  #count(share: Share, { json }: Entry, sign: number): void {
    // V8 may keep two bytes for each character.
    const bytes = sign * (2 * json.length + ENTRY_BYTES);
    share.bytes += bytes;
    this.#bytes += bytes;
  }
}

const cacheOf = perCore((core) => {
  const cache = new TextCache();
  core.bus.subscribe(DROP_TOPIC, (notice) => {
    const [workspaceId = "", conversation, ts, version = ""] = notice.split("/");
    const key = `${conversation}/${ts}`;
    if (!ts) cache.deleteWhere((_, each) => !conversation || each.startsWith(`${conversation}/`), workspaceId);
    else if (!version || (cache.get(workspaceId, key)?.version ?? "") < version) cache.delete(workspaceId, key);
  });
  const purge = setInterval(() => cache.deleteWhere(({ expiresAt }) => expiresAt <= core.now()), MINUTE).unref();
  core.draining.addEventListener("abort", () => clearInterval(purge));
  return cache;
});

export const messageKey = (conversation: string, ts: string) => `${conversation}/${ts}`;

export function keepText(core: Core, workspaceId: string, conversation: string, text: Text, forMs: number): void {
  const { message, ...facts } = text;
  const { at, version, byFeed } = facts;
  const key = messageKey(conversation, message.ts);
  const held = cacheOf(core).get(workspaceId, key);
  // A repeat of an event must not replace what a later read found.
  if (held && held.at > at && !version && !(held.byFeed && version === undefined)) return;
  const expiresAt = Math.max(at + forMs, held?.expiresAt ?? 0);
  // The feed's copy does not replace the bot's.
  const same = byFeed && held && held.version === version && !held.byFeed ? held : undefined;
  cacheOf(core).set(workspaceId, key, {
    ...(same ?? { json: JSON.stringify(message), ...facts }),
    expiresAt,
  });
}

/**
 * A message's text, unless its row shows that it has changed since. That holds even where a notice to drop it was
 * lost. The caller decides who may see it, and whether a change could have gone unheard since `at`.
 */
export function recallText(
  core: Core,
  workspaceId: string,
  row: Pick<IndexedMessage, "conversation" | "ts" | "version" | "revisedAt" | "deleted">,
): Text | undefined {
  const entry = cacheOf(core).get(workspaceId, messageKey(row.conversation, row.ts));
  if (!entry || row.deleted || entry.expiresAt <= core.now()) return undefined;
  const { json, expiresAt, ...facts } = entry;
  const { at, version } = facts;
  const current = version === undefined ? at > (row.revisedAt ?? 0) : version === row.version;
  return current ? { message: JSON.parse(json), ...facts } : undefined;
}

/** What reads have found in the last two minutes, of the messages that have this ID or name in them. */
export function recentlyRead(
  core: Core,
  workspaceId: string,
  word: string,
): { conversation: string; message: Message }[] {
  const recent = [...cacheOf(core).entriesOf(workspaceId)].filter(
    ([, { readBy, at, json }]) => readBy && at > core.now() - TEXT_MS.brief && json.includes(word),
  );
  return recent.map(([key, { json }]) => ({ conversation: key.split("/")[0] ?? "", message: JSON.parse(json) }));
}

/** Drops text on every replica: a workspace's, a conversation's, or a message's from before some version. */
export function dropText(
  core: Core,
  ...what: [workspaceId: string, conversation?: string, ts?: string, version?: string]
) {
  return core.bus.publish(DROP_TOPIC, what.join("/"));
}
