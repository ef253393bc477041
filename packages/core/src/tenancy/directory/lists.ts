import { directoryEntries, type Entry, type EntryKind } from "@belay/db";
import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { containing, entryChannel, entryPerson, selectEntries, textArray } from "./entries.ts";
import { conversationFacts } from "./facts.ts";
import { nudgeFill } from "./fill.ts";
import { channelKey, isChannel } from "./find-channel.ts";
import { findPerson, namesAPerson } from "./find-person.ts";
import { isCurrent } from "./freshness.ts";
import { currentList, readNow } from "./look-again.ts";
import { readOwnList } from "./own-list.ts";
import { inTeams } from "./slack-requests.ts";
import { fold } from "./spelling.ts";
import type { Conversation, Listing, LookupContext, Person } from "./types.ts";

interface Asked {
  query?: string;
  limit: number;
  cursor?: string;
}

/** A cursor is the last entry shown, marked if it was one of the asker's own channels. It need not still exist. */
const CURSOR = /^(own-)?([A-Z\d]{1,30})-([\w-]{0,600})$/;
/** Entries read at a time once a page has turned out to hold hidden ones. */
const SCAN = 2_000;

interface Position {
  key: string;
  id: string;
  own?: boolean;
}

function readCursor(cursor: string | undefined): Position | undefined {
  if (!cursor) return undefined;
  const [, own, id, key = ""] = CURSOR.exec(cursor.trim()) ?? [];
  if (!id) throw new Problem("bad_cursor", "That is not a cursor from this list. Start again without one.", "cursor");
  return { key: Buffer.from(key, "base64url").toString().replaceAll("\0", ""), id, own: Boolean(own) };
}

const cursorAt = ({ key, id, own }: Position) => `${own ? "own-" : ""}${id}-${Buffer.from(key).toString("base64url")}`;
const ownPosition = (channel: Conversation): Position => ({ key: channelKey(channel), id: channel.id, own: true });
const isAfter = (a: Position, b: Position) => (a.key === b.key ? a.id > b.id : a.key > b.key);

/** Whether the list is whole. One that nobody has begun gets its first page at once, which is all of a short one. */
async function isComplete(core: Core, lookup: LookupContext, kind: EntryKind): Promise<boolean> {
  const list = (await currentList(core, lookup, kind)) ?? (await readNow(core, lookup, kind, undefined));
  if (!list?.completeAt) await nudgeFill(core, lookup.workspace.id, kind);
  return Boolean(list?.completeAt);
}

/** Hidden entries are left out before the page is cut, so that neither its length nor its cursor tells of them. */
async function pageOf(
  core: Core,
  lookup: LookupContext,
  kind: EntryKind,
  page: { after: Position | undefined; limit: number; where: (SQL | undefined)[]; visible?(entry: Entry): boolean },
): Promise<{ entries: Entry[]; more: boolean }> {
  const { key, id, retired } = directoryEntries;
  const entries: Entry[] = [];
  let { after } = page;
  for (let size = page.limit + 1; entries.length <= page.limit; size = SCAN) {
    const read = await selectEntries(core, lookup, kind, {
      where: and(eq(retired, false), after && sql`(${key}, ${id}) > (${after.key}, ${after.id})`, ...page.where),
      order: sql`${key}, ${id}`,
      limit: size,
    });
    entries.push(...(page.visible ? read.filter(page.visible) : read));
    if (read.length < size) break;
    after = read.at(-1);
  }
  return { entries: entries.slice(0, page.limit), more: entries.length > page.limit };
}

/** The channels that the acting identity is in and the asker may know of, by name. */
async function ownChannels(core: Core, lookup: LookupContext): Promise<{ channels: Conversation[]; ids: string[] }> {
  const { workspace, member, slack } = lookup;
  const own = await readOwnList(core, lookup);
  const listed = [...own.conversations.values()].filter(isChannel);
  const changed = new Set(listed.map(({ id }) => id).filter((id) => !isCurrent(core, workspace.id, own.stamp, [id])));
  const again = await conversationFacts(core, lookup, [...changed]);
  const current = listed.flatMap((channel) => (changed.has(channel.id) ? (again.get(channel.id) ?? []) : channel));

  const throughBot = member && slack.identity === "bot" && current.some(({ kind }) => kind === "private");
  const both = throughBot ? await readOwnList(core, lookup, { sharedWith: member.slackUserId }) : undefined;
  const channels = current
    .filter(({ id, kind, teams }) =>
      kind === "public" ? inTeams(lookup, teams) : (both?.conversations.has(id) ?? true),
    )
    .filter(({ archived }) => !archived)
    .sort((a, b) => (isAfter(ownPosition(a), ownPosition(b)) ? 1 : -1));
  return { channels, ids: listed.map(({ id }) => id) };
}

/** Open channels: first those that the acting identity is in, then the other public ones. */
export async function listChannels(
  core: Core,
  lookup: LookupContext,
  asked: Asked,
  visible: (channel: Conversation) => boolean,
): Promise<Listing<Conversation>> {
  const from = readCursor(asked.cursor);
  const part = fold(asked.query ?? "");
  const [own, complete] = await Promise.all([
    ownChannels(core, lookup),
    lookup.member?.guest || isComplete(core, lookup, "channel"),
  ]);
  const matching = own.channels.filter(
    (channel) =>
      (!from || (from.own && isAfter(ownPosition(channel), from))) &&
      channelKey(channel).includes(part) &&
      visible(channel),
  );
  const items = matching.slice(0, asked.limit);
  const lastOwn = items.map(ownPosition).at(-1);
  if (lastOwn && items.length < matching.length) return { items, next: cursorAt(lastOwn), complete };

  const { entries, more } = await pageOf(core, lookup, "channel", {
    after: from?.own ? undefined : from,
    limit: asked.limit - items.length,
    where: [
      part ? containing("channel", part) : undefined,
      sql`${directoryEntries.id} not in (select unnest(${textArray(own.ids)}))`,
    ],
    visible: (entry) => visible(entryChannel(entry)),
  });
  const last = entries.at(-1) ?? lastOwn;
  return { items: [...items, ...entries.map(entryChannel)], next: more && last ? cursorAt(last) : undefined, complete };
}

/** The workspace's active people, by name. The directory holds no emails, so Slack is asked for one, as for an ID. */
export async function listPeople(core: Core, lookup: LookupContext, asked: Asked): Promise<Listing<Person>> {
  if (lookup.member?.guest)
    throw new Problem("guest", "A guest cannot list this workspace's people. Name a person by ID or email.");
  const query = asked.query?.trim() ?? "";
  if (namesAPerson(query.replace(/^[@＠]+/, "")))
    return { items: [await findPerson(core, lookup, query, { write: false })], complete: true };

  const after = readCursor(asked.cursor);
  const part = fold(query);
  const complete = await isComplete(core, lookup, "person");
  const where = [part ? containing("person", part) : undefined];
  const { entries, more } = await pageOf(core, lookup, "person", { after, limit: asked.limit, where });
  const last = entries.at(-1);
  return { items: entries.map(entryPerson), next: more && last ? cursorAt(last) : undefined, complete };
}
