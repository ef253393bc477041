import type { Call } from "../../calls/contract/call.ts";
import { rangeOf } from "../../calls/conversations/fields.ts";
import { fetchMessage, type Place, placeOf, tsOf } from "../../calls/conversations/places.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { conversationFacts } from "../../tenancy/directory/facts.ts";
import { positionOf } from "../reading/position.ts";
import { type ChannelWait, startOfWait } from "./channel-wait.ts";
import { findAuthor } from "./filter.ts";
import type { Thread } from "./watch.ts";

type Details = Partial<Record<"threadTs" | "from" | "contains" | "since" | "cursor", string>>;

/** A thread alone is watched with a ticket, for a person's reply. Anything else is a wait for a post. */
export interface WaitPlan {
  thread?: Thread;
  post?: ChannelWait;
}

async function findThread(call: Call, place: Place, given: string | undefined): Promise<Thread> {
  const message = await fetchMessage(call, place.id, tsOf("threadTs", given, place));
  const threadTs = message.thread_ts ?? message.ts;
  const parent = threadTs === message.ts ? message : await fetchMessage(call, place.id, threadTs);
  return { conversation: place.id, threadTs, latestTs: parent.latest_reply ?? threadTs };
}

export async function planWait(call: Call, channel: string, { threadTs, ...details }: Details): Promise<WaitPlan> {
  const start = positionOf(details.cursor || undefined)?.ts ?? rangeOf(call, details).since?.ts;
  const place = await placeOf(call, channel);
  const botIsIn =
    call.workspace.botUserId && (await conversationFacts(call.core, call.as("bot"), [place.id])).get(place.id)?.joined;
  if (!botIsIn)
    throw new Problem("not_in_channel", "The bot is not there, so no reply would reach Belay. Invite it with /invite.");
  const thread = threadTs || place.ts ? await findThread(call, place, threadTs) : undefined;
  if (thread && !Object.values(details).some(Boolean)) return { thread };
  const after = start ?? (await startOfWait(call, place.id, thread?.latestTs));
  const from = details.from === undefined ? undefined : await findAuthor(call, details.from);
  return { post: { place, threadTs: thread?.threadTs, from, contains: details.contains, after } };
}
