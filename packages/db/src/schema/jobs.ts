import { index, integer, pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "./columns.ts";
import { workspaces } from "./workspaces.ts";

/** All background work. A row is due work; a lease says that some replica is at it. */
export const jobs = pgTable(
  "jobs",
  {
    /** `<kind>/<workspace>/<subject>`: the same work is never queued twice. */
    id: text("id").primaryKey(),
    kind: text("kind").notNull(),
    /** Empty for work that belongs to the whole gateway. */
    workspaceId: text("workspace_id").references(() => workspaces.id, { onDelete: "cascade" }),
    subject: text("subject").notNull(),
    dueAt: instant("due_at").notNull(),
    leaseUntil: instant("lease_until"),
    /** Rises with each scheduling, so that a run can tell it was asked for again meanwhile. */
    version: integer("version").notNull().default(0),
    failures: integer("failures").notNull().default(0),
  },
  (t) => [index("jobs_due").on(t.dueAt), index("jobs_workspace").on(t.workspaceId)],
);

export type Job = typeof jobs.$inferSelect;
