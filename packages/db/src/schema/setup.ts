import { index, pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "./columns.ts";
import { workspaceId, workspaces } from "./workspaces.ts";

/** Whoever holds one may set up one workspace, until someone finishes. */
export const setupLinks = pgTable(
  "setup_links",
  {
    secretHash: text("secret_hash").primaryKey(),
    /** Printed at a start, made by the operator, or taken under open sign-up. */
    kind: text("kind").$type<"start" | "invite" | "signup">().notNull(),
    /** Empty until its holder has named the workspace. */
    workspaceId: text("workspace_id").references(() => workspaces.id, { onDelete: "cascade" }),
    /** The slug that the operator chose for the new workspace, if they did. */
    slug: text("slug"),
    expiresAt: instant("expires_at").notNull(),
  },
  (t) => [index("setup_links_workspace").on(t.workspaceId)],
);

/** A bot install that is under way at Slack. Its row is deleted by the one callback that may use it. */
export const installStates = pgTable("install_states", {
  stateHash: text("state_hash").primaryKey(),
  workspaceId: workspaceId(),
  expiresAt: instant("expires_at").notNull(),
});

export type SetupLink = typeof setupLinks.$inferSelect;
