import type { Channel } from "./channel.ts";
import type { Json } from "./json.ts";
import type { Person } from "./person.ts";
import { postingFields } from "./posting.ts";
import type { Workspace } from "./workspace.ts";

/** What marks a message as posted by an app. */
export const botFields = (botId: string, app: { id: string; name: string }, team: Workspace): Json => ({
  bot_id: botId,
  app_id: app.id,
  bot_profile: { id: botId, app_id: app.id, name: app.name, deleted: false, team_id: team.id },
});

/** Remembers each zone's offset for the hour, since a list of people asks for it thousands of times. */
export class Offsets {
  readonly #known = new Map<string, { hour: number; seconds: number }>();

  get(timeZone: string, now: number): number {
    const hour = now - (now % 3_600_000);
    const known = this.#known.get(timeZone);
    if (known?.hour === hour) return known.seconds;
    const seconds = (Date.parse(`${new Date(hour).toLocaleString("sv", { timeZone })}Z`) - hour) / 1000;
    this.#known.set(timeZone, { hour, seconds });
    return seconds;
  }
}

export function personJson(person: Person, withEmail: boolean): Json {
  const { home } = person;
  const { org, world } = home;
  const roles = { is_admin: person.admin, is_owner: person.owner };
  const { expiration } = person.status;
  const status = expiration && expiration <= world.seconds() ? undefined : person.status;
  return {
    id: person.id,
    team_id: home.id,
    name: person.name,
    deleted: person.deactivated,
    real_name: person.realName,
    tz: person.tz,
    tz_offset: world.offsets.get(person.tz, world.now()),
    profile: {
      title: person.title,
      real_name: person.realName,
      real_name_normalized: person.realName,
      display_name: person.displayName,
      display_name_normalized: person.displayName,
      status_text: status?.text ?? "",
      status_emoji: status?.emoji ?? "",
      status_expiration: status?.expiration ?? 0,
      email: withEmail && !person.bot ? person.email : undefined,
      bot_id: person.botId,
      api_app_id: person.app?.id,
      team: home.id,
    },
    ...roles,
    is_primary_owner: person.owner,
    is_restricted: person.guest,
    is_ultra_restricted: false,
    is_bot: person.bot,
    is_app_user: false,
    enterprise_user: org && {
      id: person.id,
      enterprise_id: org.id,
      enterprise_name: org.name,
      ...roles,
      teams: person.teams.map((team) => team.id),
    },
  };
}

export function channelJson(channel: Channel, viewer: Person): Json {
  const { id, kind, workspace, shared, pending } = channel;
  const common = {
    id,
    created: channel.created,
    is_archived: channel.archived,
    is_im: kind === "im",
    is_shared: shared,
    is_ext_shared: shared,
    is_org_shared: false,
    context_team_id: workspace.id,
  };
  if (kind === "im") {
    const other = channel.other(viewer);
    return { ...common, user: other.id, is_user_deleted: other.deactivated };
  }
  const invited = pending ? [workspace.partner.id] : [];
  const posting = workspace.world.switches.postingRulesSent === "always" ? postingFields(channel) : undefined;
  return Object.assign(common, posting, {
    name: channel.name,
    name_normalized: channel.name,
    // Private channels made since 2021 are `is_channel` and have a C ID, so only `is_private` tells.
    is_channel: true,
    is_group: false,
    is_mpim: kind === "mpim",
    is_private: kind !== "channels",
    is_general: channel === workspace.general,
    is_member: channel.members.has(viewer),
    is_pending_ext_shared: pending,
    pending_shared: invited,
    pending_connected_team_ids: invited,
    shared_team_ids: [workspace.id],
    creator: channel.creator,
    topic: { value: channel.topic, creator: "", last_set: 0 },
    purpose: { value: channel.purpose, creator: "", last_set: 0 },
  });
}
