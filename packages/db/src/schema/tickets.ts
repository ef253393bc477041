import { boolean, index, pgTable, text } from "drizzle-orm/pg-core";
import { instant, sealed } from "./columns.ts";
import { connectionId } from "./connections.ts";
import { workspaceId } from "./workspaces.ts";

export type TicketKind = "write" | "question" | "watch" | "upload";
export type TicketState = "waiting" | "approved" | "done" | "failed" | "rejected" | "expired" | "cancelled";

export const tickets = pgTable(
  "tickets",
  {
    id: text("id").primaryKey(),
    workspaceId: workspaceId(),
    connectionId: connectionId(),
    memberId: text("member_id"),
    kind: text("kind").$type<TicketKind>().notNull(),
    state: text("state").$type<TicketState>().notNull(),
    /** The only place where message text is stored. The whole row goes a day after the ticket ends. */
    content: sealed("content").notNull(),
    /** How it ended, for the agent. */
    result: sealed("result"),
    /** The Slack IDs of those who may decide or answer. */
    people: text("people").array().notNull(),
    settledBy: text("settled_by"),
    receiptId: text("receipt_id"),
    /** Where its card or question stands in Slack, or which thread it watches. */
    conversation: text("conversation"),
    ts: text("ts"),
    threadTs: text("thread_ts"),
    /** It stands in a DM or group DM, where a reply outside the thread counts too. */
    direct: boolean("direct").notNull().default(false),
    /** The latest reply of which the bot has asked "to which question?". */
    doubtedTs: text("doubted_ts"),
    /** When the sweep last read its thread. */
    listenedAt: instant("listened_at"),
    remindAt: instant("remind_at"),
    createdAt: instant("created_at").notNull(),
    expiresAt: instant("expires_at").notNull(),
    endedAt: instant("ended_at"),
  },
  (t) => [
    index("tickets_member").on(t.workspaceId, t.memberId, t.createdAt),
    index("tickets_connection").on(t.connectionId, t.createdAt),
    index("tickets_conversation").on(t.workspaceId, t.conversation),
  ],
);

export type Ticket = typeof tickets.$inferSelect;
