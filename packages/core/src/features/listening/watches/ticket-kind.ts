import type { Ticket } from "@belay/db";
import type { SlackMessage } from "@belay/markdown";
import { inline } from "@belay/markdown";
import type { Call } from "../../../calls/contract/call.ts";
import type { Reply } from "../../../calls/contract/tool.ts";
import { say } from "../../../calls/contract/tool.ts";
import { hiddenLine } from "../../../calls/conversations/fields.ts";
import { namePerson } from "../../../calls/conversations/places.ts";
import { showMessages } from "../../../calls/conversations/show-messages.ts";
import { filterItems } from "../../../calls/results/filter.ts";
import type { TicketKind } from "../../../calls/tickets/kind.ts";
import { plainReport, ticketLink } from "../../../calls/tickets/report.ts";
import { listenUntilExpiry } from "../read-ticket.ts";
import { hiddenAnswer, MORE_IN_THREAD, noReplyYet, requireReading } from "../report.ts";
import { endWatches, WATCH } from "./replies.ts";

export const watchTicket = {
  name: WATCH,
  cap: {
    most: 50,
    per: "connectionId",
    refusal: {
      code: "too_many_watches",
      text: "This connection already watches 50 threads. Cancel one with slack_wait.",
    },
  },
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
  onMessages: (core, { bot, tickets, messages }) => endWatches(core, bot.workspace, tickets, messages),
} satisfies TicketKind;

async function renderReplies(call: Call, ticket: Ticket, messages: SlackMessage[]): Promise<Reply> {
  const who = await namePerson(call, ticket.settledBy ?? "");
  const place = `channel ${ticket.conversation}, threadTs ${ticket.threadTs}`;
  const link = ticketLink(call.workspace, ticket, messages[0]?.ts);
  const header = `[${inline(who)} answered ${ticket.id} (as ${call.identity}; ${place}): ${link}]`;
  const page = await showMessages(call, messages, { thread: true });
  return say(header, page.text, hiddenLine(page.hidden), page.stop && MORE_IN_THREAD);
}
