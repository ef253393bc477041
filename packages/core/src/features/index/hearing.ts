import type { Workspace } from "@belay/db";
import { type EventApp, feeds, indexListeners, type Outage } from "@belay/db";
import { and, eq, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import type { Core } from "../../platform/core/core.ts";
import { isOnlyDelay, outagesOf, retriedBy } from "./outages.ts";
import type { Period } from "./periods.ts";
import { without } from "./periods.ts";
import { socketDownSince } from "./receivers.ts";

/** In which periods the events of some conversations have reached Belay. */
export class Hearing {
  constructor(
    /** By conversation, and then by `bot` or a member's ID. */
    private readonly listeners: Map<string, Map<string, number>>,
    /** When each app's events may have been lost. */
    readonly lost: Record<EventApp, Period[]>,
    /** A short stop whose events Slack has yet to send again. */
    readonly delay: Outage | undefined,
  ) {}

  /** Through the bot, or through one member's feed. */
  by(owner: string, conversation: string): Period[] {
    const since = this.listeners.get(conversation)?.get(owner);
    return since === undefined ? [] : without([[since, Infinity]], this.lost[owner === "bot" ? "bot" : "feed"]);
  }

  /** Through one app or, with none named, through either. */
  through(conversation: string, app?: EventApp): Period[] {
    const owners = [...(this.listeners.get(conversation)?.keys() ?? [])];
    return owners
      .filter((owner) => !app || (owner === "bot") === (app === "bot"))
      .flatMap((owner) => this.by(owner, conversation));
  }
}

/** Matches a column against a list of any length, as one parameter. */
export const anyOf = (column: PgColumn, values: string[]) =>
  sql`${column} in (select json_array_elements_text(${JSON.stringify(values)}::text::json))`;

export async function hearingOf(core: Core, workspace: Workspace, conversations: string[]): Promise<Hearing> {
  const { workspaceId, conversation } = indexListeners;
  const [rows, outages, [feed]] = await Promise.all([
    core.db
      .select()
      .from(indexListeners)
      .where(and(eq(workspaceId, workspace.id), anyOf(conversation, conversations))),
    outagesOf(core, workspace.id),
    core.db.select({ events: feeds.events }).from(feeds).where(eq(feeds.id, workspace.id)),
  ]);
  const transports = {
    bot: workspace.botUserId && workspace.eventsHeardAt ? workspace.events : undefined,
    feed: feed?.events,
  };

  async function lostBy(app: EventApp): Promise<Period[]> {
    if (!transports[app]) return [[0, Infinity]];
    const own = outages.filter((outage) => (outage.app ? outage.app === app : transports[app] === "http"));
    const periods = own
      .filter((outage) => !isOnlyDelay(outage))
      .map(({ startsAt, endsAt }): Period => [startsAt, endsAt ?? Infinity]);
    const downSince = transports[app] === "socket" ? await socketDownSince(core, workspace.id, app) : undefined;
    return downSince === undefined ? periods : [...periods, [downSince, Infinity]];
  }

  const listeners = new Map<string, Map<string, number>>();
  for (const row of rows)
    listeners.set(row.conversation, (listeners.get(row.conversation) ?? new Map()).set(row.owner, row.since));
  const delay = outages.find((outage) => isOnlyDelay(outage) && core.now() < retriedBy(outage));
  const lost = { bot: await lostBy("bot"), feed: await lostBy("feed") };
  return new Hearing(listeners, lost, Object.values(transports).includes("http") ? delay : undefined);
}
