import type { Ticket } from "@belay/db";
import { formatTime } from "@belay/markdown";
import { z } from "zod";
import type { Call } from "../../calls/contract/call.ts";
import { readTool, say } from "../../calls/contract/tool.ts";
import { as, word } from "../../calls/conversations/fields.ts";
import { fetchMessage, messageLink, placeOf, tsOf } from "../../calls/conversations/places.ts";
import type { Report } from "../../calls/tickets/kind.ts";
import { kindOf } from "../../calls/tickets/kind.ts";
import { cancelTicket, listTickets } from "../../calls/tickets/manage.ts";
import { awaitReport, ownTicket } from "../../calls/tickets/report.ts";
import { hasNewReplies } from "../../calls/tickets/store.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { conversationFacts } from "../../tenancy/directory/facts.ts";
import { type ScheduledList, scheduledList } from "../scheduled/list.ts";
import { type Thread, watch } from "../watches/watch.ts";

async function threadToWatch(call: Call, channel: string, given: string | undefined): Promise<Thread> {
  const place = await placeOf(call, channel);
  const heard =
    call.workspace.botUserId && (await conversationFacts(call.core, call.as("bot"), [place.id])).get(place.id)?.joined;
  if (!heard)
    throw new Problem("not_in_channel", "The bot is not there, so it would hear no reply. Invite it with /invite.");
  const message = await fetchMessage(call, place.id, tsOf("threadTs", given, place));
  const threadTs = message.thread_ts ?? message.ts;
  const parent = threadTs === message.ts ? message : await fetchMessage(call, place.id, threadTs);
  return { conversation: place.id, threadTs, latestTs: parent.latest_reply ?? threadTs };
}

function ticketLine(call: Call, ticket: Ticket): string {
  const { id, state, createdAt, conversation, ts, threadTs } = ticket;
  const link = conversation && ts ? ` ${messageLink(call.workspace, conversation, ts, threadTs)}` : "";
  const news = hasNewReplies(ticket) ? ", with a reply that you have not seen" : "";
  return `${id} ${kindOf(call.core, ticket).forAgents?.label}, ${state}${news}, from ${formatTime(createdAt, call.timeZone)}${link}`;
}

export const waitTool = readTool({
  name: "slack_wait",
  title: "Wait for a person",
  description:
    "Wait up to 45 s on a ticket (or cancel it), or for a person's reply in a thread. With no arguments, lists your tickets and scheduled messages.",
  input: z.object({
    ticket: word.optional(),
    channel: word.optional(),
    threadTs: word.optional(),
    cancel: z.boolean().optional(),
    as,
  }),
  identities: ["bot", "me"],
  scopes: ["*:history"],
  local: true,
  async resolve(call, { ticket, channel, threadTs, cancel }) {
    if ((ticket && (channel || threadTs)) || (threadTs && !channel) || (cancel && !ticket && !channel)) {
      throw new Problem(
        "bad_arguments",
        'Give "ticket", or "channel" and "threadTs". With neither, it lists your tickets.',
      );
    }
    const thread = channel === undefined ? undefined : await threadToWatch(call, channel, threadTs);
    return { id: ticket?.toLowerCase(), thread, cancel };
  },
  reach: ({ thread }) => ({ conversations: thread ? [thread.conversation] : [] }),
  async run(call, plan): Promise<Report | (ScheduledList & { all: Ticket[] })> {
    const id = plan.thread ? (await watch(call, plan.thread)).id : plan.id;
    if (id === undefined) return { ...(await scheduledList(call)), all: await listTickets(call.core, call.agent, 50) };
    if (plan.cancel) await cancelTicket(call.core, call.agent, id);
    return awaitReport(call, await ownTicket(call, id));
  },
  render(call, _, found, hidden) {
    if ("render" in found) return found.render(hidden);
    const lines = found.all.map((ticket) => ticketLine(call, ticket));
    return say(
      `[Your latest tickets, open ones first, as ${call.identity}]`,
      lines.join("\n") || "[None]",
      ...found.lines,
    );
  },
});
