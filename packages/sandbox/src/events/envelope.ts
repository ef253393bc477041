import type { Channel } from "../model/channel.ts";
import type { Grant } from "../model/grant.ts";
import type { Installation } from "../model/installation.ts";
import { type Json, string } from "../model/json.ts";
import type { Workspace } from "../model/workspace.ts";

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
  const fromOrigin = channel?.shared && world.switches.sharedEventTeam === "origin";
  const team_id = (fromOrigin && string(event.team)) || team.id;
  return {
    token: app.verificationToken,
    type: "event_callback",
    team_id: org && !grant ? undefined : team_id,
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
