import type { Channel } from "../model/channel.ts";
import { type Grant, tokenError } from "../model/grant.ts";
import type { Installation } from "../model/installation.ts";
import { type Json, string } from "../model/json.ts";
import type { Person } from "../model/person.ts";
import { EVENT_SCOPES } from "../model/scopes.ts";

/** Who can see an event. With nothing set, everyone in the workspace can. */
export interface Audience {
  /** Those who are in this conversation. */
  channel?: Channel;
  /** This person and nobody else, for an event such as `channel_left`, which does not say whom it is about. */
  only?: Person;
  /** This person too, though they are not in the conversation. */
  also?: Person;
}

function scopesFor(name: string, channel?: Channel): string[] {
  const scopes = EVENT_SCOPES.get(name) ?? [];
  return name.startsWith("member_") ? scopes.filter((scope) => scope === `${channel?.kind}:read`) : scopes;
}

/** With rotation, `auth.revoke` ends one token at a time and leaves the grant. */
const hasToken = ({ tokens }: Grant) =>
  tokens.some((token) => !tokenError(token) || (token.refresh && !token.refresh.revoked && !token.refresh.used));

function inAudience({ person, kind, installation }: Grant, { channel, only, also }: Audience): boolean {
  if (only) return person === only;
  if (!channel || channel.members.has(person) || person === also) return true;
  if (installation.world.switches.userEventsFromPublicChannels === "joined") return false;
  return kind === "user" && channel.kind === "channels" && !person.guest && person.teams.includes(channel.workspace);
}

/** The grants through which an installation sees an event: the bot's first, and then people's, oldest first. */
export function* viewers(installation: Installation, event: Json, audience: Audience): Generator<Grant> {
  const { app, bot, grants, world } = installation;
  const name = event.type === "message" ? `message.${audience.channel?.kind}` : string(event.type);
  const needs = scopesFor(name, audience.channel);
  const sees = (grant: Grant) =>
    inAudience(grant, audience) &&
    (!EVENT_SCOPES.get(name)?.length || needs.some((scope) => grant.scopes.has(scope) && !grant.withdrawn.has(scope)));
  if (name === "app_mention" && !string(event.text).includes(`<@${bot?.id}`)) return;

  const botGrant = bot && grants.get(bot);
  if (botGrant && app.botEvents.includes(name) && sees(botGrant)) yield botGrant;
  if (name === "app_mention" || !app.userEvents.includes(name)) return;
  for (const grant of grants.values()) {
    if (grant.kind === "user" && sees(grant) && (world.switches.eventsOutliveTokens || hasToken(grant))) yield grant;
  }
}
