import type { Reach } from "../../policy/decide/types.ts";
import { personFacts } from "../../tenancy/directory/people.ts";
import type { Conversation } from "../../tenancy/directory/types.ts";
import type { Call } from "../contract/call.ts";
import { placeName } from "../conversations/places.ts";
import type { Held } from "./held.ts";

const counted = (people: number | undefined) =>
  people === undefined ? "an unknown number of people" : `${people} ${people === 1 ? "person" : "people"}`;

/** Each conversation of a write, with who will see it there. */
export async function describePlaces(call: Call, reach: Reach, reached: Conversation[]): Promise<Held["places"]> {
  if (reached.length === 0) {
    return reach.reach === "unknown"
      ? [{ name: "Belay cannot tell", audience: counted(undefined) }]
      : [{ name: "no conversation", audience: counted(1 + (reach.people?.length ?? 0)) }];
  }
  return Promise.all(
    reached.map(async (conversation) => ({
      name: await destinationName(call, conversation),
      audience: await audienceOf(call, reach, conversation),
    })),
  );
}

async function destinationName(call: Call, conversation: Conversation): Promise<string> {
  const { kind, user } = conversation;
  const other = kind === "dm" && user ? await personFacts(call.core, call, user) : undefined;
  return `${await placeName(call, conversation)}${other?.guest ? " (guest)" : ""}`;
}

async function sizeOf(call: Call, { id, kind, size, user }: Conversation): Promise<number | undefined> {
  if (kind === "dm") return call.identity === "bot" || user === call.member?.slackUserId ? 1 : 2;
  if (size !== undefined) return size;
  const asked = call.slack.call("conversations.info", { channel: id, include_num_members: true });
  return (await asked.catch(() => undefined))?.channel.num_members;
}

async function audienceOf(call: Call, reach: Reach, conversation: Conversation): Promise<string> {
  return [
    reach.act === "draft" && "only you until you send the draft, and then ",
    counted(reach.reach === "unknown" ? undefined : await sizeOf(call, conversation)),
    conversation.shared && ", some of them outside this workspace",
    conversation.kind === "public" && ", and anyone in the workspace who looks",
  ]
    .filter(Boolean)
    .join("");
}
