import type { Ticket } from "@belay/db";
import { formatTime, inline, quote } from "@belay/markdown";
import type { Held } from "../approvals/held.ts";
import type { Call } from "../calls/call.ts";
import { deliver } from "../calls/read.ts";
import { pageUrl } from "../core.ts";
import { identitiesOf } from "../policy/standing.ts";
import { Problem } from "../problem.ts";
import { hiddenLine } from "../tools/fields.ts";
import { armLeakGuardForTicket } from "../tools/forward/leak-guard.ts";
import { messageLink, personName } from "../tools/places.ts";
import { showMessages } from "../tools/show-messages.ts";
import { type Item, type Reply, say } from "../tools/tool.ts";
import { contentOf, getTicket, isMadeBy, resultOf, type TicketResult } from "./store.ts";
import { waitForTicket } from "./wait.ts";

export interface Report {
  ticket: Ticket;
  result: TicketResult;
  /** One item where there is an answer, so that it is filtered and recorded like anything else that is read. */
  items: Item[];
}

export async function ownTicket(call: Call, id: string): Promise<Ticket> {
  const ticket = await getTicket(call.core, call.workspace.id, id);
  if (ticket && isMadeBy(ticket, call.agent)) return ticket;
  const text = "You have no such ticket. One is erased a day after it ends; slack_wait with no arguments lists yours.";
  throw new Problem("no_ticket", text, "ticket");
}

/** Waits on a ticket, and on the one that it leads to. */
export async function awaitReport(call: Call, first: Ticket): Promise<Report> {
  const ticket = await waitForTicket(call, first);
  const result = await resultOf(call.core, ticket);
  if (ticket.kind === "write" && result.reply) await armLeakGuardForTicket(call, ticket);
  if (result.next) return awaitReport(call, await ownTicket(call, result.next));
  if (!result.messages && result.choice === undefined) return { ticket, result, items: [] };
  await call.reload();
  // The bot asked, so the rules that let it ask are those that let it hear.
  if (ticket.kind === "question" && identitiesOf(call.agent).includes("bot")) call.identity = "bot";
  await call.require({ access: "read", level: "read", conversations: [] });
  const conversation = ticket.conversation ?? undefined;
  if (ticket.kind !== "question" || !ticket.direct) return { ticket, result, items: [{ conversation }] };
  // An answer in the bot's DM was handed to the agent on purpose, whatever rules say of reading DMs.
  const own = ticket.settledBy === call.member?.slackUserId;
  return { ticket, result, items: [{ handedFrom: own ? undefined : conversation }] };
}

function stillOpen(id: string, state: string): Reply {
  return {
    ...say(`[${state} Ticket ${id}. Call slack_wait with it to go on waiting; do not send the call again.]`),
    ticket: id,
  };
}

export async function renderReport(call: Call, { ticket, result }: Report, hidden: number): Promise<Reply> {
  const { core, workspace } = call;
  if (result.reply) return result.reply;
  const link = (ts: string | null) => messageLink(workspace, ticket.conversation ?? "", ts ?? "", ticket.threadTs);
  if (ticket.endedAt === null) {
    const until = `until ${formatTime(ticket.expiresAt, call.timeZone)}`;
    if (ticket.kind !== "write") {
      if (!ticket.ts)
        return stillOpen(ticket.id, "The question may not have reached Slack; Belay is checking, as bot.");
      return stillOpen(ticket.id, `No answer yet, as bot, to ${link(ticket.ts)} which is open ${until}.`);
    }
    const { identity, reasons } = await contentOf<Held>(core, ticket);
    if (ticket.state === "approved") return stillOpen(ticket.id, `Approved, and about to be done as ${identity}.`);
    const where = `${ticket.ts ? "on the card in Slack, or " : ""}at ${pageUrl(core, workspace, `/inbox/${ticket.id}`)}`;
    const why = reasons.map(({ code }) => code).join(", ");
    return stillOpen(
      ticket.id,
      `Held for approval (${why}), as ${identity}; nothing is done yet. A person decides ${where} ${until}.`,
    );
  }
  if (hidden > 0)
    return { ...say(`[${ticket.id} was answered, but a rule hides that conversation from you.]`), isError: true };

  const who = await personName(call, ticket.settledBy ?? "");
  const { messages = [], choice } = result;
  const place = `channel ${ticket.conversation}, threadTs ${ticket.threadTs}`;
  const header = `[${inline(who)} answered ${ticket.id} (as ${call.identity}; ${place}): ${link(messages[0]?.ts ?? ticket.ts)}]`;
  if (choice !== undefined) return say(header, quote(choice));
  const page = await showMessages(call, messages, { thread: true });
  const more = page.stop && "[There is more: read the thread with slack_read_thread.]";
  return say(header, page.text, hiddenLine(page.hidden), more);
}

/** What a write that made a ticket goes on to do: wait for it, within the call's deadline. */
export async function followTicket(call: Call, id: string, lead?: string): Promise<Reply> {
  let reply: Reply;
  try {
    const report = await awaitReport(call, await ownTicket(call, id));
    if (report.items.length > 0) call.tool = { ...call.tool, access: "read" };
    const render = (passed: Report, hidden: number) => renderReport(call, passed, hidden);
    reply = await (report.items.length > 0
      ? deliver(call, report, { verdict: "allow", reasons: [], reached: [] }, render)
      : render(report, 0));
  } catch (error) {
    if (error instanceof Problem) throw error;
    // The ticket exists, and the agent must hear of it rather than think that the call failed.
    reply = stillOpen(id, "Belay could not look at the ticket just now.");
  }
  return lead ? { ...reply, content: [...say(lead).content, ...reply.content] } : reply;
}
