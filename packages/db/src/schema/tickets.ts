import { boolean, index, integer, pgTable, text } from "drizzle-orm/pg-core";
import { instant, sealed } from "./columns.ts";
import { connectionId } from "./connections.ts";
import { workspaceId } from "./workspaces.ts";

export type TicketState = "waiting" | "approved" | "done" | "failed" | "rejected" | "expired" | "cancelled";

export const tickets = pgTable(
  "tickets",
  {
    id: text("id").primaryKey(),
    workspaceId: workspaceId(),
    connectionId: connectionId(),
    memberId: text("member_id"),
    kind: text("kind").notNull(),
    state: text("state").$type<TicketState>().notNull(),
    /** Message text is stored only in a ticket's sealed columns. The whole row goes a day after the ticket ends. */
    content: sealed("content").notNull(),
    /** How it ended, for the agent. */
    result: sealed("result"),
    /** What people have said to a question: its answer, remarks, and late replies. */
    replies: sealed("replies"),
    replyCount: integer("reply_count").notNull().default(0),
    /** How many of them the agent has been shown. Any more wake it. */
    repliesShown: integer("replies_shown").notNull().default(0),
    /** It has an answer that has not reached the agent. */
    answerUnread: boolean("answer_unread").notNull().default(false),
    /** The Slack IDs of those who may decide or answer. */
    people: text("people").array().notNull(),
    /** For a question that needs everyone's answer, those who have yet to give one. */
    unanswered: text("unanswered").array(),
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
    /** When a question's reminder is due, until it has been sent. */
    remindAt: instant("remind_at"),
    /** The earliest time at which a held write's card may be posted again. */
    cardRetryAt: instant("card_retry_at"),
    /** The time until which a prompt's hook is known to be waiting. */
    leaseUntil: instant("lease_until"),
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
