import type { EventApp } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { msOf, parentTsOf } from "../../calls/messages/ts.ts";
import { batches, blamesRows } from "../../platform/core/batches.ts";
import type { Core } from "../../platform/core/core.ts";
import { perCore } from "../../platform/core/core.ts";
import type { Concern } from "./concerns.ts";

/** A message's row, as an event or a read shows it. */
export interface Seen {
  ts: string;
  threadTs?: string;
  inChannel: boolean;
  changedAt: number;
  /** The `ts` of the event, for an edit or a deletion. */
  version?: string;
  deleted?: boolean;
}

/** What one event or one read tells of a conversation. */
export interface Observation {
  workspaceId: string;
  conversation: string;
  /** None for a read. */
  app?: EventApp;
  brief: boolean;
  /** Nothing shows that it is for an agreeing member, so it is kept only if one is known to be in the conversation. */
  doubtful?: boolean;
  messages: Seen[];
  concerns: Concern[];
  /** Those whom it shows to be in the conversation. */
  listeners?: { owner: string; since: number }[];
}

/** How a message's row stands afterwards. */
export interface Stored {
  version: string;
  deleted: boolean;
  /** It is a reply in a thread in which an agreeing member has written. */
  followed: boolean;
}

// Every merge gives the same rows in any order and any number of times, since events repeat and come out of order.
// Rows are written in the order of their keys, so that two replicas do not deadlock.
const STORE = `
with observation as (
  select o.* from json_to_recordset($1::text::json) as o("workspaceId" text, conversation text, app text,
    brief boolean, doubtful boolean, messages json, concerns json, listeners json)
  where exists (select from workspaces where id = o."workspaceId") and (doubtful is not true or exists (
    select from index_listeners l
    where l.workspace_id = o."workspaceId" and l.conversation = o.conversation and l.owner <> 'bot'))
), moment as (
  select to_timestamp($2::text::float8 / 1000) as now
), listener as (
  insert into index_listeners (workspace_id, conversation, owner, since)
  select "workspaceId", conversation, owner, to_timestamp(min(since) / 1000)
  from observation, json_to_recordset(listeners) as l(owner text, since float8) group by 1, 2, 3 order by 1, 2, 3
  on conflict do nothing
), concern as (
  insert into index_concerns as old (workspace_id, owner, conversation, ts, reason, root, at, removed, taken_at, brief)
  select "workspaceId", owner, conversation, ts, reason, min(root),
    to_timestamp(case when reason = 'follows' then min(at) else max(at) end / 1000),
    (array_agg(removed is true order by at desc))[1], min(now), bool_and(brief)
  from moment, observation,
    json_to_recordset(concerns) as c(owner text, ts text, reason text, root text, at float8, removed boolean)
  group by 1, 2, 3, 4, 5 order by 1, 2, 3, 4, 5
  on conflict (workspace_id, owner, conversation, ts, reason) do update set
    at = case when old.reason = 'follows' then least(old.at, excluded.at) else greatest(old.at, excluded.at) end,
    removed = case when excluded.at > old.at then excluded.removed else old.removed end,
    seq = case when excluded.at > old.at then excluded.seq else old.seq end,
    taken_at = excluded.taken_at, brief = old.brief and excluded.brief
  returning workspace_id, conversation, root, reason, brief
), message as (
  insert into index_messages as old (workspace_id, conversation, ts, thread_ts, in_channel, changed_at, version,
    revised_at, deleted, heard_by_bot, heard_by_feed, taken_at, brief)
  select "workspaceId", conversation, ts, max("threadTs"), bool_or("inChannel"), to_timestamp(max("changedAt") / 1000),
    coalesce(max(version), ''), min(now) filter (where version is not null), bool_or(deleted is true),
    bool_or(app is not distinct from 'bot'), bool_or(app is not distinct from 'feed'), min(now), bool_and(brief)
  from moment, observation, json_to_recordset(messages) as m(ts text, "threadTs" text, "inChannel" boolean,
    "changedAt" float8, version text, deleted boolean)
  group by 1, 2, 3 order by 1, 2, 3
  on conflict (workspace_id, conversation, ts) do update set
    thread_ts = coalesce(old.thread_ts, excluded.thread_ts),
    in_channel = case when old.thread_ts is null then excluded.in_channel
      else old.in_channel or (excluded.in_channel and excluded.thread_ts is not null) end,
    changed_at = greatest(old.changed_at, excluded.changed_at),
    version = greatest(old.version, excluded.version),
    revised_at = case when excluded.version > old.version then excluded.revised_at else old.revised_at end,
    seq = case when excluded.changed_at > old.changed_at then excluded.seq else old.seq end,
    deleted = old.deleted or excluded.deleted,
    heard_by_bot = old.heard_by_bot or excluded.heard_by_bot,
    heard_by_feed = old.heard_by_feed or excluded.heard_by_feed,
    taken_at = excluded.taken_at, brief = old.brief and excluded.brief
  returning workspace_id, conversation, ts, thread_ts, version, deleted
)
select workspace_id || '/' || conversation || '/' || ts as key, version, deleted, thread_ts is not null and (
  exists (select from index_concerns c where c.workspace_id = m.workspace_id and c.conversation = m.conversation
    and c.root = m.thread_ts and c.reason in ('own', 'follows') and not c.brief)
  or (workspace_id, conversation, thread_ts) in (
    select workspace_id, conversation, root from concern where reason in ('own', 'follows') and not brief)
) as followed from message m`;

interface Waiting {
  observation: Observation;
  resolve(stored: (Stored | undefined)[]): void;
  reject(error: unknown): void;
}

async function send(core: Core, batch: Waiting[]): Promise<void> {
  try {
    const observations = JSON.stringify(batch.map(({ observation }) => observation));
    const rows = await core.query<Stored & { key: string }>(STORE, [observations, String(core.now())]);
    const byKey = new Map(rows.map((row) => [row.key, row]));
    for (const { observation, resolve } of batch) {
      const { workspaceId, conversation, messages } = observation;
      resolve(messages.map(({ ts }) => byKey.get(`${workspaceId}/${conversation}/${ts}`)));
    }
  } catch (error) {
    if (batch.length > 1 && blamesRows(error)) for (const waiting of batch) await send(core, [waiting]);
    else for (const { reject } of batch) reject(error);
  }
}

const queueOf = perCore((core) => batches((batch: Waiting[]) => send(core, batch)));

/** Commits an observation, in one statement with all that come at the same time. It gives each message's row. */
export function store(core: Core, observation: Observation): Promise<(Stored | undefined)[]> {
  return new Promise((resolve, reject) => queueOf(core)({ observation, resolve, reject }));
}

export function seen(message: SlackMessage): Seen {
  const threadTs = parentTsOf(message);
  const inChannel = !threadTs || message.subtype === "thread_broadcast";
  return { ts: message.ts, threadTs, inChannel, changedAt: msOf(message.ts), deleted: message.subtype === "tombstone" };
}
