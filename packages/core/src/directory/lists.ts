import { directoryEntries, type Entry, type EntryKind } from "@belay/db";
import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Core } from "../core.ts";
import { Problem } from "../problem.ts";
import { inTeams } from "./asking.ts";
import { containing, entryChannel, entryPerson, selectEntries, textArray } from "./entries.ts";
import { conversationFacts } from "./facts.ts";
import { nudgeFill } from "./fill.ts";
import { channelKey, isChannel } from "./find-channel.ts";
import { findPerson, namesAPerson } from "./find-person.ts";
import { stands } from "./freshness.ts";
import { currentList, readNow } from "./look-again.ts";
import { readOwnList } from "./own-list.ts";
import { fold } from "./spelling.ts";
import type { Asker, Conversation, Listing, Person } from "./types.ts";

interface Asked {
  query?: string;
  limit: number;
  cursor?: string;
}

/** A cursor is how many of one's own channels were shown, or else the last entry shown. */
const CURSOR = /^(?:own(\d{1,6})|([A-Z\d]{1,30})-([\w-]{0,600}))$/;

function readCursor(cursor: string | undefined): { shown: number; after?: SQL } {
  if (!cursor) return { shown: 0 };
  const [whole, shown, id, key = ""] = CURSOR.exec(cursor.trim()) ?? [];
  if (!whole)
    throw new Problem("bad_cursor", "That is not a cursor from this list. Start again without one.", "cursor");
  if (shown) return { shown: Number(shown) };
  const last = Buffer.from(key, "base64url").toString().replaceAll("\0", "");
  return {
    shown: Number.POSITIVE_INFINITY,
    after: sql`(${directoryEntries.key}, ${directoryEntries.id}) > (${last}, ${id})`,
  };
}

/** Whether the list is whole. One that nobody has begun gets its first page at once, which is all of a short one. */
async function isComplete(core: Core, asker: Asker, kind: EntryKind): Promise<boolean> {
  const list = (await currentList(core, asker, kind)) ?? (await readNow(core, asker, kind, undefined));
  if (!list?.completeAt) await nudgeFill(core, asker.workspace.id, kind);
  return Boolean(list?.completeAt);
}

async function pageOf(core: Core, asker: Asker, kind: EntryKind, limit: number, where: (SQL | undefined)[]) {
  const entries = await selectEntries(core, asker, kind, {
    where: and(eq(directoryEntries.retired, false), ...where),
    order: sql`${directoryEntries.key}, ${directoryEntries.id}`,
    limit: limit + 1,
  });
  const more = entries.splice(limit).length > 0;
  const last: Entry | undefined = entries.at(-1);
  return {
    entries,
    more,
    next: more && last ? `${last.id}-${Buffer.from(last.key).toString("base64url")}` : undefined,
  };
}

/** The channels that the acting identity is in and the asker may know of, by name. */
async function ownChannels(core: Core, asker: Asker): Promise<{ channels: Conversation[]; ids: string[] }> {
  const { workspace, member, acting } = asker;
  const own = await readOwnList(core, asker);
  const listed = [...own.conversations.values()].filter(isChannel);
  const changed = new Set(listed.map(({ id }) => id).filter((id) => !stands(core, workspace.id, own.stamp, [id])));
  const again = await conversationFacts(core, asker, [...changed]);
  const current = listed.flatMap((channel) => (changed.has(channel.id) ? (again.get(channel.id) ?? []) : channel));

  const throughBot = member && acting.identity === "bot" && current.some(({ kind }) => kind === "private");
  const both = throughBot ? await readOwnList(core, asker, { sharedWith: member.slackUserId }) : undefined;
  const channels = current
    .filter(({ id, kind, teams }) =>
      kind === "public" ? inTeams(asker, teams) : (both?.conversations.has(id) ?? true),
    )
    .filter(({ archived }) => !archived)
    .sort((a, b) => ((a.name ?? "") < (b.name ?? "") ? -1 : 1));
  return { channels, ids: listed.map(({ id }) => id) };
}

/** Open channels: first those that the acting identity is in, then the other public ones. */
export async function listChannels(core: Core, asker: Asker, asked: Asked): Promise<Listing<Conversation>> {
  const { shown, after } = readCursor(asked.cursor);
  const part = fold(asked.query ?? "");
  const [own, complete] = await Promise.all([
    ownChannels(core, asker),
    asker.member?.guest || isComplete(core, asker, "channel"),
  ]);
  const matching = own.channels.filter((channel) => channelKey(channel).includes(part));
  const items = matching.slice(shown, shown + asked.limit);
  const onward = `own${shown + items.length}`;
  if (shown + items.length < matching.length) return { items, next: onward, complete };

  const { entries, more, next } = await pageOf(core, asker, "channel", asked.limit - items.length, [
    after,
    part ? containing("channel", part) : undefined,
    sql`${directoryEntries.id} not in (select unnest(${textArray(own.ids)}))`,
  ]);
  return { items: [...items, ...entries.map(entryChannel)], next: next ?? (more ? onward : undefined), complete };
}

/** The workspace's active people, by name. The directory holds no emails, so Slack is asked for one, as for an ID. */
export async function listPeople(core: Core, asker: Asker, asked: Asked): Promise<Listing<Person>> {
  if (asker.member?.guest)
    throw new Problem("guest", "A guest cannot list this workspace's people. Name a person by ID or email.");
  const query = asked.query?.trim() ?? "";
  if (namesAPerson(query.replace(/^[@＠]+/, "")))
    return { items: [await findPerson(core, asker, query, { write: false })], complete: true };

  const { after } = readCursor(asked.cursor);
  const part = fold(query);
  const complete = await isComplete(core, asker, "person");
  const { entries, next } = await pageOf(core, asker, "person", asked.limit, [
    after,
    part ? containing("person", part) : undefined,
  ]);
  return { items: entries.map(entryPerson), next, complete };
}
