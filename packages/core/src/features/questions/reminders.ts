import { type Ticket, tickets } from "@belay/db";
import { and, eq, isNotNull } from "drizzle-orm";
import type { Agent, Core } from "../../platform/core/core.ts";
import { MINUTE, SECOND } from "../../platform/time/durations.ts";
import { loggable } from "../../platform/errors/problem.ts";
import { RUNNING_MS } from "../../calls/receipts/idempotency.ts";
import { endTicket, isOpen, placeTicket } from "../../calls/tickets/store.ts";
import { type Acting, actAs } from "../../tenancy/tokens/slack-client.ts";
import { NO_PREVIEWS } from "../sending/compose.ts";
import { say } from "../../calls/contract/tool.ts";
import { findPost, listen, listeningBot } from "../listening/sweep.ts";
import { reminderMessage } from "./message.ts";

/** How long past its time a ticket waits for Slack to let its thread be read a last time. */
const LAST_READ_MS = 10 * MINUTE;

/** Does what is due for an open question or watched thread. Gives when to look next, or nothing if it is to expire. */
export async function tendQuestion(core: Core, agent: Agent, stored: Ticket): Promise<number | undefined> {
  const bot = listeningBot(core, agent.workspace);
  const now = core.now();
  if (now >= stored.expiresAt + LAST_READ_MS) {
    await listen(core, bot, stored).catch(() => {});
    return undefined;
  }
  let ticket = stored;
  if (!ticket.ts) {
    const ts = await findPost(bot, ticket);
    if (!ts && now < ticket.createdAt + RUNNING_MS) return now + 2 * SECOND;
    if (!ts) {
      const reply = { ...say(`[The question of ${ticket.id} never reached Slack. Ask it again.]`), isError: true };
      await endTicket(core, ticket, { state: "failed", result: { reply } });
      return now;
    }
    ticket = await placeTicket(core, ticket, ticket.conversation ?? "", ts);
  }
  const reminds = ticket.remindAt !== null && now >= ticket.remindAt;
  // Whatever woke this job may have been a reply that came too early to be matched.
  await listen(core, bot, ticket);
  if (now >= ticket.expiresAt) return undefined;
  // With a deadline of its own, since it is tried only once and the read may have used up the other.
  if (reminds) await remind(core, actAs(core, agent.workspace, "bot"), ticket);
  return Math.min(reminds ? ticket.expiresAt : (ticket.remindAt ?? ticket.expiresAt), ticket.expiresAt);
}

async function remind(core: Core, bot: Acting, ticket: Ticket): Promise<void> {
  // Marked first, so that a crash costs the reminder rather than sending two.
  const marked = await core.db
    .update(tickets)
    .set({ remindAt: null })
    .where(and(eq(tickets.id, ticket.id), isNotNull(tickets.remindAt), isOpen))
    .returning({ id: tickets.id });
  if (marked.length === 0 || !ticket.conversation || bot.workspace.settings.paused) return;
  const message = await reminderMessage(core, ticket);
  await bot
    .call("chat.postMessage", {
      channel: ticket.conversation,
      thread_ts: ticket.threadTs ?? undefined,
      ...message,
      ...NO_PREVIEWS,
    })
    .catch((error) => core.log.warn({ error: loggable(error) }, "a reminder was not posted"));
}
