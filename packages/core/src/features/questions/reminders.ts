import { type Ticket, tickets } from "@belay/db";
import { and, eq, isNotNull } from "drizzle-orm";
import { say } from "../../calls/contract/tool.ts";
import { NO_PREVIEWS } from "../../calls/conversations/blocks.ts";
import { findTicketMessage } from "../../calls/tickets/find-message.ts";
import { showTicket } from "../../calls/tickets/job.ts";
import { isOpen } from "../../calls/tickets/store.ts";
import { endTicket, noteOnTickets, placeTicket } from "../../calls/tickets/transitions.ts";
import { conversationFacts } from "../../directory/facts/facts.ts";
import type { AgentConnection, Core } from "../../platform/core/core.ts";
import { loggable } from "../../platform/errors/problem.ts";
import { RUNNING_MS, recordLateOutcome } from "../../platform/receipts/transitions.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { type SlackClient, slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { LAST_READ_MS, listenUntilExpiry } from "../listening/read-ticket.ts";
import { listeningBot } from "../listening/readers.ts";
import { reminderMessage } from "./message.ts";

/** Does what is due for an open question. Gives when to look next, or nothing if it is to expire. */
export async function runQuestionDue(
  core: Core,
  agent: AgentConnection | undefined,
  stored: Ticket,
): Promise<number | undefined> {
  if (!agent) return undefined;
  const now = core.now();

  let ticket = stored;
  if (!ticket.ts && now < ticket.expiresAt + LAST_READ_MS) {
    const ts = await findTicketMessage(listeningBot(core, agent.workspace), ticket);
    if (!ts && now < ticket.createdAt + RUNNING_MS) return now + 2 * SECOND;
    await recordLateOutcome(core.db, ticket.receiptId ?? "", ts ? "ok" : "failed");
    if (!ts) {
      const reply = { ...say(`[The question of ${ticket.id} never reached Slack. Ask it again.]`), isError: true };
      await endTicket(core, ticket, { state: "failed", result: { reply } });
      return now;
    }
    ticket = await placeTicket(core, ticket, ticket.conversation ?? "", ts);
  }
  // Each answer runs this job, so that the question shows who has answered. A later run makes up for a fault here.
  if (ticket.unanswered && ticket.replyCount > 0) await showTicket(core, ticket).catch(() => {});
  const reminds = ticket.remindAt !== null && now >= ticket.remindAt;
  // Whatever woke this job may have been a reply that came too early to be matched.
  if ((await listenUntilExpiry(core, agent, ticket)) === undefined) return undefined;
  // With a deadline of its own, since it is tried only once and the read may have used up the other.
  if (reminds) await remind(core, slackClientFor(core, agent.workspace, "bot"), ticket);
  return Math.min(reminds ? ticket.expiresAt : (ticket.remindAt ?? ticket.expiresAt), ticket.expiresAt);
}

async function remind(core: Core, bot: SlackClient, ticket: Ticket): Promise<void> {
  // Marked first, so that a crash costs the reminder rather than sending two.
  const due = and(eq(tickets.id, ticket.id), isNotNull(tickets.remindAt), isOpen);
  const [marked] = await noteOnTickets(core.db, due, { remindAt: null });
  const { workspace } = bot;
  if (!marked || !ticket.conversation || workspace.settings.paused) return;
  const lookup = { workspace, member: undefined, slack: bot };
  const facts = await conversationFacts(core, lookup, [ticket.conversation]).catch(() => undefined);
  // Belay never writes where outsiders are, and they may have come since the question was asked.
  if (facts?.get(ticket.conversation)?.shared !== false) return;
  const message = await reminderMessage(core, marked);
  await bot
    .call("chat.postMessage", {
      channel: ticket.conversation,
      thread_ts: ticket.threadTs ?? undefined,
      ...message,
      ...NO_PREVIEWS,
    })
    .catch((error) => core.log.warn({ error: loggable(error) }, "a reminder was not posted"));
}
