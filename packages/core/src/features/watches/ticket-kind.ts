import type { Ticket } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { inline } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import type { Reply } from "../../calls/contract/tool.ts";
import { say } from "../../calls/contract/tool.ts";
import { hiddenLine } from "../../calls/conversations/fields.ts";
import { personName } from "../../calls/conversations/places.ts";
import { showMessages } from "../../calls/conversations/show-messages.ts";
import { filterItems } from "../../calls/results/filter.ts";
import type { TicketKind } from "../../calls/tickets/kind.ts";
import { plainReport, ticketLink } from "../../calls/tickets/report.ts";
import { endTicket } from "../../calls/tickets/store.ts";
import { parentTsOf } from "../listening/history.ts";
import { humanMessages } from "../listening/human.ts";
import { hiddenAnswer, MORE_IN_THREAD, noReplyYet, requireReading } from "../listening/report.ts";
import { listenUntilExpiry } from "../listening/sweep.ts";

export const watchTicket = {
  name: "watch",
  forAgents: {
    label: "watched thread",
    waitingFor: "an answer",
    async report(waited, ticket, { reply, messages }) {
      if (!messages) return plainReport(reply ?? noReplyYet(waited, ticket));
      const call = await waited.reloaded();
      await requireReading(call);
      const items = [{ conversation: ticket.conversation ?? undefined }];
      // A call that named the thread was cleared before it waited, and a rule may have come since.
      const open = (await filterItems(call, items, [])).items.length > 0;
      const render = (hidden: number) =>
        open && hidden === 0 ? renderReplies(call, ticket, messages) : hiddenAnswer(ticket);
      return { call, items, render };
    },
  },
  runDue: listenUntilExpiry,
  async onMessages(core, { bot, tickets, messages }) {
    const typed = await humanMessages(core, bot.workspace, messages);
    for (const ticket of tickets) {
      const { ts, threadTs, endedAt } = ticket;
      if (endedAt !== null || !ts) continue;
      const replies = typed.filter((reply) => parentTsOf(reply) === threadTs && reply.ts > ts);
      if (replies[0])
        await endTicket(core, ticket, { state: "done", by: replies[0].user, result: { messages: replies } });
    }
  },
} satisfies TicketKind;

async function renderReplies(call: Call, ticket: Ticket, messages: SlackMessage[]): Promise<Reply> {
  const who = await personName(call, ticket.settledBy ?? "");
  const place = `channel ${ticket.conversation}, threadTs ${ticket.threadTs}`;
  const link = ticketLink(call.workspace, ticket, messages[0]?.ts);
  const header = `[${inline(who)} answered ${ticket.id} (as ${call.identity}; ${place}): ${link}]`;
  const page = await showMessages(call, messages, { thread: true });
  return say(header, page.text, hiddenLine(page.hidden), page.stop && MORE_IN_THREAD);
}
