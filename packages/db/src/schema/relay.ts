import { index, integer, pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "./columns.ts";
import { connectionId } from "./connections.ts";
import { workspaceId } from "./workspaces.ts";

/** One run of a coding agent, and its thread in the member's DM with the bot. */
export const relayRuns = pgTable(
  "relay_runs",
  {
    /** A keyed hash of the connection and the client's own ID for the run. */
    id: text("id").primaryKey(),
    workspaceId: workspaceId(),
    connectionId: connectionId(),
    /** The member's Slack ID. */
    person: text("person").notNull(),
    conversation: text("conversation").notNull(),
    threadTs: text("thread_ts").notNull(),
    /** The `ts` of each reply that has been passed on or turned down, since events come twice. */
    handled: text("handled").array().notNull(),
    /** How many replies in a row have continued it since it last used a tool. */
    continued: integer("continued").notNull().default(0),
    usedAt: instant("used_at").notNull(),
  },
  (t) => [index("relay_runs_thread").on(t.workspaceId, t.conversation, t.threadTs)],
);

export type RelayRun = typeof relayRuns.$inferSelect;
