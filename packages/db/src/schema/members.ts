import { boolean, index, pgTable, text, uniqueIndex } from "drizzle-orm/pg-core";
import { instant, type Level, type Role, sealed } from "./columns.ts";
import { workspaceId } from "./workspaces.ts";

export const members = pgTable(
  "members",
  {
    id: text("id").primaryKey(),
    workspaceId: workspaceId(),
    slackUserId: text("slack_user_id").notNull(),
    name: text("name").notNull(),
    timeZone: text("time_zone").notNull().default("UTC"),
    /** The role given in Belay. Slack's own admins and owners are admins whatever this says. */
    role: text("role").$type<Role>().notNull().default("member"),
    slackAdmin: boolean("slack_admin").notNull().default(false),
    guest: boolean("guest").notNull().default(false),
    /** The Slack teams they belong to: several only on Grid. */
    teams: text("teams").array().notNull(),
    /** Slack deactivates; an admin cuts off. */
    status: text("status").$type<"active" | "deactivated" | "cut-off">().notNull().default("active"),
    /** The workspace's `relayId` when they turned the relay on. It is on for them while the two are the same. */
    relayId: text("relay_id"),
    away: boolean("away").notNull().default(false),
    /** When Away was last switched, and when a DM last offered to switch it on. */
    awayAt: instant("away_at"),
    awayOfferedAt: instant("away_offered_at"),
    /** Set while the feed listens on their behalf: when Slack gave it their token. */
    feedSince: instant("feed_since"),
    /** They have said no to the feed, so the consent page no longer ticks it for them. */
    feedDeclined: boolean("feed_declined").notNull().default(false),
    createdAt: instant("created_at").notNull(),
    /** When Slack last confirmed the facts above. */
    checkedAt: instant("checked_at"),
  },
  (t) => [
    uniqueIndex("members_person").on(t.workspaceId, t.slackUserId),
    index("members_name").on(t.workspaceId, t.name),
  ],
);

/** One token for the bot, one for each member, and a second for each member who is in the feed. */
export const slackTokens = pgTable(
  "slack_tokens",
  {
    /** `<workspace id>/<owner>`, so that a sealed token opens for no other workspace or owner. */
    id: text("id").primaryKey(),
    workspaceId: workspaceId(),
    /** `bot`, a member's ID, or `feed:<member id>`. */
    owner: text("owner").notNull(),
    accessToken: sealed("access_token").notNull(),
    refreshToken: sealed("refresh_token"),
    expiresAt: instant("expires_at"),
    scopes: text("scopes").array().notNull(),
    /** How far the member lets agents act as `me`. Empty for the bot, and for a token that only identifies. */
    level: text("level").$type<Level>(),
    /** New with each token, so that a slow refresh never overwrites or drops a later one. */
    serial: text("serial").notNull().default(""),
    /** Held by the one replica that is refreshing. */
    leaseUntil: instant("lease_until"),
    updatedAt: instant("updated_at").notNull(),
  },
  (t) => [index("slack_tokens_workspace").on(t.workspaceId)],
);

export type Member = typeof members.$inferSelect;
