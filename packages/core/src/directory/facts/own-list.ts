import type { Stamp } from "../../platform/cache/invalidation.ts";
import type { Core } from "../../platform/core/core.ts";
import { nextCursor, PAGE_SIZE } from "../../tenancy/tokens/pages.ts";
import { tokenOf } from "../../tenancy/tokens/store.ts";
import { factCache, stampNow } from "./freshness.ts";
import { toConversation } from "./shapes.ts";
import { selfOf, visibleTeams } from "./slack-requests.ts";
import type { Conversation, LookupContext } from "./types.ts";

const TYPE_SCOPES = {
  public_channel: "channels:read",
  private_channel: "groups:read",
  im: "im:read",
  mpim: "mpim:read",
};

/** The conversations that someone is in, as far as they have been read. A DM's `shared` is Slack's flag alone. */
export interface OwnList {
  stamp: Stamp;
  conversations: Map<string, Conversation>;
  /** The teams still to read, the current one first. Empty when the list is whole. */
  teams: string[];
  cursor?: string;
}

interface Reading {
  /** Read no further page once this holds. */
  until?(list: OwnList): boolean;
  pages?: number;
  /** Start again, whatever is known. */
  anew?: boolean;
  /** Through the bot: the private conversations that this person shares with it, in place of the bot's own. */
  sharedWith?: string;
}

const lists = factCache<OwnList>({ max: 15_000, weigh: (list) => list.conversations.size });

/** On Grid a list covers only the member's teams, so even the bot's is theirs alone. */
const keyOf = ({ workspace, member, slack }: LookupContext, sharedWith = "") =>
  `${slack.owner}/${sharedWith}/${workspace.orgWide ? member?.id : ""}`;

export function knownOwnList(core: Core, lookup: LookupContext, sharedWith?: string): OwnList | undefined {
  return lists.get(core, lookup.workspace.id, keyOf(lookup, sharedWith), [selfOf(lookup), sharedWith])?.value;
}

/** Slack refuses the whole list if one of its types needs a scope that the token lacks. */
async function typesFor(core: Core, { workspace, slack }: LookupContext, sharedWith?: string): Promise<string> {
  const scopes = (await tokenOf(core, workspace.id, slack.owner))?.scopes ?? [];
  const wanted = Object.entries(TYPE_SCOPES).filter(([type]) => !sharedWith || /private|mpim/.test(type));
  const granted = wanted.filter(([, scope]) => scopes.includes(scope));
  return (granted.length > 0 ? granted : wanted).map(([type]) => type).join();
}

export async function readOwnList(core: Core, lookup: LookupContext, reading: Reading = {}): Promise<OwnList> {
  const { until, pages = Number.POSITIVE_INFINITY, anew, sharedWith } = reading;
  let list = anew ? undefined : knownOwnList(core, lookup, sharedWith);
  list ??= { stamp: stampNow(core), conversations: new Map(), teams: await visibleTeams(core, lookup) };

  for (let read = 0; list.teams.length > 0 && read < pages && !until?.(list); read++) {
    const team = list.teams[0] || undefined;
    const page = await lookup.slack.call("users.conversations", {
      types: await typesFor(core, lookup, sharedWith),
      user: sharedWith,
      team_id: team,
      limit: PAGE_SIZE,
      cursor: list.cursor,
    });
    const conversations: OwnList["conversations"] = new Map(list.conversations);
    for (const raw of page.channels) conversations.set(raw.id, toConversation(raw, { joined: true, team }));
    const cursor = nextCursor(page);
    list = { stamp: list.stamp, conversations, cursor, teams: cursor ? list.teams : list.teams.slice(1) };
    lists.set(core, lookup.workspace.id, keyOf(lookup, sharedWith), list, list.stamp);
  }
  return list;
}
