import { sql } from "drizzle-orm";
import { boolean, index, jsonb, pgTable, text, uniqueIndex } from "drizzle-orm/pg-core";
import { type Identity, instant, sealed } from "./columns.ts";
import { workspaceId } from "./workspaces.ts";

/** One for each write: what makes it happen once, and what takes it back. It shares its ID with its ledger row. */
export const receipts = pgTable(
  "receipts",
  {
    id: text("id").primaryKey(),
    workspaceId: workspaceId(),
    connectionId: text("connection_id").notNull(),
    memberId: text("member_id"),
    tool: text("tool").notNull(),
    identity: text("identity").$type<Identity>().notNull(),
    state: text("state").$type<"held" | "running" | "sent" | "unknown" | "failed" | "undone">().notNull(),
    /** A keyed hash of the raw arguments, cleared when a repeat should no longer match. */
    fingerprint: text("fingerprint"),
    /** For a write with an idempotency key: keyed hashes of the key with its destination, and of what was sent there. */
    keyHash: text("key_hash"),
    contentHash: text("content_hash"),
    /** Its success was fully written to a live connection. */
    delivered: boolean("delivered").notNull().default(false),
    matchUntil: instant("match_until").notNull(),
    conversation: text("conversation"),
    /** What was made or changed: `<conversation>/<ts>` for a message, with `/<emoji>` added for a reaction. */
    subject: text("subject"),
    /** The parent's `ts`, for a reply. */
    threadTs: text("thread_ts"),
    /** For an edit, the `edited.ts` that Slack gave it, which tells it from an edit by hand. */
    editedTs: text("edited_ts"),
    /** The IDs that the tool needs to take it back. Empty when it cannot be. */
    undo: jsonb("undo").$type<Record<string, string>>(),
    /** A status or a topic as it was before and after the write, so that undo can put it back. */
    replaced: sealed("replaced"),
    /** What was done, in Belay's words. It quotes no message. */
    summary: text("summary"),
    /** The ticket that a repeat should wait on. */
    ticketId: text("ticket_id"),
    /** When it was held, and then when it began to run. */
    at: instant("at").notNull(),
  },
  (t) => [
    uniqueIndex("receipts_once").on(t.connectionId, t.fingerprint).where(sql`fingerprint is not null`),
    uniqueIndex("receipts_key")
      .on(t.connectionId, t.keyHash)
      .where(sql`fingerprint is not null and key_hash is not null`),
    index("receipts_connection").on(t.connectionId, t.at),
    index("receipts_scheduled").on(t.workspaceId).where(sql`undo->>'scheduled' is not null`),
    index("receipts_subject").on(t.workspaceId, t.subject),
  ],
);

export type Receipt = typeof receipts.$inferSelect;
