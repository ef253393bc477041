import { memberPages } from "../../directory/facts/facts.ts";
import { dmPeople } from "../../directory/facts/group-dms.ts";
import { personFacts } from "../../directory/facts/people.ts";
import type { Conversation } from "../../directory/facts/types.ts";
import type { Reach } from "../../policy/decide/types.ts";
import { nextCursor } from "../../tenancy/tokens/pages.ts";
import type { Call } from "../contract/call.ts";
import { exactName, nameConversation } from "../conversations/places.ts";
import type { Held } from "./held.ts";

const counted = (people: number | undefined) =>
  people === undefined ? "an unknown number of people" : `${people} ${people === 1 ? "person" : "people"}`;

/** The members of a channel are known to about five thousand. */
const MEMBER_PAGES = 5;

/** Who can see a conversation. */
export interface Audience extends Pick<Conversation, "id" | "kind" | "shared"> {
  /** Absent for a DM, for a write that shows no words, and when Slack did not say. */
  members?: string[];
  size?: number;
}

export async function fetchMembers(call: Call, channel: string): Promise<{ ids: string[]; complete: boolean }> {
  const ids: string[] = [];
  let pages = 0;
  for await (const page of memberPages(call.slack, channel)) {
    ids.push(...page.members);
    if (nextCursor(page) && ++pages === MEMBER_PAGES) return { ids, complete: false };
  }
  return { ids, complete: true };
}

export async function readAudience(call: Call, conversation: Conversation, showsWords: boolean): Promise<Audience> {
  const { id, kind, shared, user } = conversation;
  if (kind === "dm")
    return { id, kind, shared, size: call.identity === "bot" || user === call.member?.slackUserId ? 1 : 2 };
  const members = showsWords ? await fetchMembers(call, id).catch(() => undefined) : undefined;
  let size = members?.complete ? members.ids.length : conversation.size;
  if (size === undefined) {
    const asked = call.slack.call("conversations.info", { channel: id, include_num_members: true });
    size = (await asked.catch(() => undefined))?.channel.num_members;
  }
  return { id, kind, shared, members: members?.ids, size };
}

/** Each conversation of a write, with who will see it there. `audiences` is in step with `reached`. */
export async function describePlaces(
  call: Call,
  reach: Reach,
  reached: Conversation[],
  audiences: Audience[],
): Promise<Held["places"]> {
  if (reached.length === 0) {
    return reach.reach === "unknown"
      ? [{ name: "Belay cannot tell", audience: counted(undefined) }]
      : [{ name: "no conversation", audience: counted(1 + (reach.people?.length ?? 0)) }];
  }
  const names = await Promise.all(reached.map((conversation) => destinationName(call, conversation)));
  return audiences.map((audience, index) => ({ name: names[index] ?? "", audience: audienceText(reach, audience) }));
}

/** Unlike a display name, this is the name of one conversation alone. */
async function destinationName(call: Call, conversation: Conversation): Promise<string> {
  const { id, kind, user } = conversation;
  if (kind === "dm") {
    const other = user && (await personFacts(call.core, call, user));
    return `the DM with ${other ? exactName(other) : user}`;
  }
  if (kind === "group-dm") {
    const people = (await dmPeople(call.core, call, [conversation])).get(id) ?? [];
    return `group DM ${id}${people.length > 0 ? ` with ${people.map(exactName).join(", ")}` : ""}`;
  }
  // Two teams of an org can each have a channel of this name.
  return `${await nameConversation(call, conversation)}${call.workspace.orgWide ? ` (${id})` : ""}`;
}

function audienceText(reach: Reach, { kind, shared, size }: Audience): string {
  return [
    reach.act === "draft" && "only you until you send the draft, and then ",
    counted(reach.reach === "unknown" ? undefined : size),
    shared && ", some of them outside this workspace",
    kind === "public" && ", and anyone in the workspace who looks",
  ]
    .filter(Boolean)
    .join("");
}
