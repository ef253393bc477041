import type { EntryKind } from "@belay/db";
import { nextCursor, PAGE_SIZE } from "../../tenancy/tokens/pages.ts";
import type { SlackClient } from "../../tenancy/tokens/slack-client.ts";
import { toConversation, toPerson } from "../facts/shapes.ts";
import type { Conversation, Person } from "../facts/types.ts";

export interface ItemOf {
  channel: Conversation;
  person: Person;
}

/** Where a reading of a list stands: the teams still to read, the current one first, and the place in that one. */
export interface ListPosition {
  teams: string[];
  cursor?: string | null;
}

/** One page of the workspace's public channels or of its people, and the place after it. */
export async function readPage<Kind extends EntryKind>(slack: SlackClient, kind: Kind, place: ListPosition) {
  const team = place.teams[0] || undefined;
  const args = { team_id: team, limit: PAGE_SIZE, cursor: place.cursor ?? undefined };
  const page = await (kind === "channel"
    ? slack.call("conversations.list", { ...args, types: "public_channel" })
    : slack.call("users.list", args));
  const items = (
    "channels" in page
      ? page.channels.map((raw) => toConversation(raw, { team }))
      : page.members.map((raw) => toPerson(slack.workspace, raw, team))
  ) as ItemOf[Kind][];
  const cursor = nextCursor(page) ?? null;
  return { items, place: { teams: cursor ? place.teams : place.teams.slice(1), cursor } };
}
