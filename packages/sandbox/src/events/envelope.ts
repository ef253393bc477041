import type { Channel } from "../model/channel.ts";
import type { Grant } from "../model/grant.ts";
import type { Installation } from "../model/installation.ts";
import { type Json, string } from "../model/json.ts";
import { EVENT_SCOPES } from "../model/scopes.ts";
import type { Workspace } from "../model/workspace.ts";

/** The grant through which an installation sees an event, if any does. */
export function viewer(installation: Installation, event: Json, channel?: Channel): Grant | undefined {
  const { app, bot, grants } = installation;
  const name = event.type === "message" ? `message.${channel?.kind}` : string(event.type);
  const needs = EVENT_SCOPES.get(name) ?? [];
  const sees = ({ person, scopes }: Grant) =>
    (!needs.length || needs.some((scope) => scopes.has(scope))) && (!channel || channel.members.has(person));
  if (name === "app_mention" && !string(event.text).includes(`<@${bot?.id}`)) return undefined;

  const botGrant = bot && grants.get(bot);
  if (botGrant && app.botEvents.includes(name) && sees(botGrant)) return botGrant;
  if (!app.userEvents.includes(name)) return undefined;
  return [...grants.values()].find((grant) => grant.kind === "user" && sees(grant));
}

export function envelope(
  { world, app, org }: Installation,
  event: Json,
  { team, grant, channel }: { team: Workspace; grant?: Grant; channel?: Channel },
): Json {
  const enterprise_id = team.org?.id ?? null;
  const authorization = grant && {
    enterprise_id,
    team_id: org ? null : team.id,
    user_id: grant.person.id,
    is_bot: grant.kind === "bot",
    is_enterprise_install: org !== undefined,
  };
  return {
    token: app.verificationToken,
    type: "event_callback",
    team_id: org && !grant ? undefined : team.id,
    enterprise_id: team.org?.id,
    api_app_id: app.id,
    event,
    event_id: world.id("Ev"),
    event_time: world.seconds(),
    ...(authorization && {
      event_context: world.id("4-"),
      context_team_id: team.id,
      context_enterprise_id: enterprise_id,
      authorizations: [authorization],
      is_ext_shared_channel: channel?.shared ?? false,
    }),
  };
}
