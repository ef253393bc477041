import type { Ticket } from "@belay/db";
import { formatTime, inline } from "@belay/markdown";
import { editNotice } from "../approvals/edit-notice.ts";
import type { Held } from "../approvals/held.ts";
import type { Call } from "../contract/call.ts";
import { deliver } from "../pipeline/read.ts";
import { pageUrl } from "../../platform/core/core.ts";
import { identitiesOf } from "../../policy/decide/standing.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { type PersonReply, repliesOf } from "../../features/questions/replies.ts";
import { MORE_IN_THREAD, markReported, renderReplies } from "../../features/questions/report.ts";
import { hiddenLine } from "../conversations/fields.ts";
import { armLeakGuardForTicket } from "../../features/forwarding/leak-guard.ts";
import { messageLink, personName } from "../conversations/places.ts";
import { showMessages } from "../conversations/show-messages.ts";
import { type Item, type Reply, say } from "../contract/tool.ts";
import { contentOf, getTicket, hasNewReplies, isMadeBy, resultOf, type TicketResult } from "./store.ts";
import { waitForTicket } from "./wait.ts";

export interface Report {
  ticket: Ticket;
  result: TicketResult;
  replies: PersonReply[];
  /** One item where a person has replied, so that it is filtered and recorded like anything else that is read. */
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
  const replies = await repliesOf(call.core, ticket);
  const report = { ticket, result, replies };
  if (!result.messages && replies.length === 0) return { ...report, items: [] };
  await call.reload();
  // The bot asked, so the rules that let it ask are those that let it hear.
  if (ticket.kind === "question" && identitiesOf(call.agent).includes("bot")) call.identity = "bot";
  await call.require({ access: "read", level: "read", conversations: [] });
  const conversation = ticket.conversation ?? undefined;
  if (ticket.kind !== "question" || !ticket.direct) return { ...report, items: [{ conversation }] };
  // An answer in the bot's DM was handed to the agent on purpose, whatever rules say of reading DMs.
  const own = replies.every(({ by }) => by === call.member?.slackUserId);
  return { ...report, items: [{ handedFrom: own ? undefined : conversation }] };
}

function stillOpen(id: string, state: string): Reply {
  return {
    ...say(`[${state} Ticket ${id}. Call slack_wait with it to go on waiting; do not send the call again.]`),
    ticket: id,
  };
}

const linkTo = (call: Call, ticket: Ticket, ts = ticket.ts) =>
  messageLink(call.workspace, ticket.conversation ?? "", ts ?? "", ticket.threadTs);

async function renderOpen(call: Call, ticket: Ticket): Promise<Reply> {
  const { core, workspace } = call;
  const until = `until ${formatTime(ticket.expiresAt, call.timeZone)}`;
  if (ticket.kind !== "write") {
    if (!ticket.ts) return stillOpen(ticket.id, "The question may not have reached Slack; Belay is checking, as bot.");
    return stillOpen(ticket.id, `No answer yet, as bot, to ${linkTo(call, ticket)} which is open ${until}.`);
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

const hiddenAnswer = (ticket: Ticket): Reply => ({
  ...say(`[${ticket.id} was answered, but a rule hides that conversation from you.]`),
  isError: true,
});

/** How a question stands, followed by all that people have said to it. */
async function renderQuestion(call: Call, { ticket, result, replies }: Report, hidden: number): Promise<Reply> {
  const state = ticket.endedAt === null ? await renderOpen(call, ticket) : result.reply;
  let said: Reply = { content: [] };
  if (hidden > 0) said = state ? say("[Someone replied, but a rule hides that conversation.]") : hiddenAnswer(ticket);
  else if (replies.length > 0) said = say(...(await renderReplies(call, ticket, replies)));
  const edit = await editNotice(call.core, ticket.workspaceId, ticket.receiptId);
  const reply = { ...said, ...state, content: [...(state?.content ?? []), ...said.content, ...edit] };
  // A reply that names an open ticket becomes a task, and its words would not be seen.
  if (hasNewReplies(ticket)) delete reply.ticket;
  await markReported(call, ticket);
  return reply;
}

export async function renderReport(call: Call, report: Report, hidden: number): Promise<Reply> {
  const { ticket, result } = report;
  if (ticket.kind === "question") return renderQuestion(call, report, hidden);
  if (result.reply) return result.reply;
  if (ticket.endedAt === null) return renderOpen(call, ticket);
  if (hidden > 0) return hiddenAnswer(ticket);

  const who = await personName(call, ticket.settledBy ?? "");
  const { messages = [] } = result;
  const place = `channel ${ticket.conversation}, threadTs ${ticket.threadTs}`;
  const link = linkTo(call, ticket, messages[0]?.ts);
  const header = `[${inline(who)} answered ${ticket.id} (as ${call.identity}; ${place}): ${link}]`;
  const page = await showMessages(call, messages, { thread: true });
  return say(header, page.text, hiddenLine(page.hidden), page.stop && MORE_IN_THREAD);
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
