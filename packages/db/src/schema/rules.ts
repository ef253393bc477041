import { index, pgTable, text } from "drizzle-orm/pg-core";
import { type Access, type Identity, instant } from "./columns.ts";
import { workspaceId } from "./workspaces.ts";

export const rules = pgTable(
  "rules",
  {
    id: text("id").primaryKey(),
    workspaceId: workspaceId(),
    verdict: text("verdict").$type<"allow" | "deny">().notNull(),
    access: text("access").$type<Access | "both">().notNull(),
    where: text("where_by").$type<"channel" | "pattern" | "kind">().notNull(),
    /** A channel ID; a lower-case name pattern with `*`; or a conversation kind, or `shared`. */
    whereValue: text("where_value").notNull(),
    who: text("who_by").$type<"everyone" | "member" | "group" | "key">().notNull(),
    /** A person's Slack ID, a user group's ID, or a key's connection ID. */
    whoValue: text("who_value"),
    /** Empty for both. */
    identity: text("identity").$type<Identity>(),
    createdAt: instant("created_at").notNull(),
  },
  (t) => [index("rules_workspace").on(t.workspaceId)],
);

export type Rule = typeof rules.$inferSelect;
