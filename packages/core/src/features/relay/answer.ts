import { type Db, type Ticket, tickets, type Workspace } from "@belay/db";
import { and, eq, gt } from "drizzle-orm";
import type { Press } from "../../calls/tickets/kind.ts";
import { announceTicket, contentOf, getTicket, isOpen } from "../../calls/tickets/store.ts";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { recordChange, recordRefusedPress } from "../../platform/ledger/changes.ts";
import { loadAgent } from "../../tenancy/connections/agents.ts";
import { ALLOW_BUTTON, DENY_BUTTON, OPTION_BUTTON, PARTIAL, PARTIAL_QUESTION, STOPPED } from "./card.ts";
import type { Answer, Prompt } from "./prompt.ts";
import { type RelayAgent, relayAgent } from "./switches.ts";
import { RELAY_TICKET } from "./tickets.ts";

/** The agent that a ticket's answer would go to, unless the relay or its connection has ended since. */
export const agentOf = async (core: Core, ticket: Ticket) =>
  relayAgent(await loadAgent(core, ticket.workspaceId, ticket.connectionId));

function actionOf(prompt: Prompt, answer: Answer): string {
  if ("allow" in answer) return answer.allow ? "relay.allow" : "relay.deny";
  return prompt.type === "question" ? "relay.answer" : "relay.continue";
}

/** Stores the first answer with its ledger row, and says whether this was it. Call `announceTicket` after the commit. */
export async function storeAnswer(
  core: Core,
  tx: Db,
  { agent, ticket, prompt }: { agent: RelayAgent; ticket: Ticket; prompt: Prompt },
  answer: Answer,
): Promise<boolean> {
  const replies = await core.vault.seal(tickets.replies, ticket.id, JSON.stringify(answer));
  const [first] = await tx
    .update(tickets)
    .set({ replies, replyCount: 1 })
    .where(and(eq(tickets.id, ticket.id), isOpen, eq(tickets.replyCount, 0), gt(tickets.remindAt, core.now())))
    .returning({ id: tickets.id });
  if (!first) return false;
  const tool = prompt.type === "permission" && /^[\w-]+$/.test(prompt.tool) ? prompt.tool : undefined;
  const detail = { connection: agent.connection.id, agent: agent.connection.name, ticket: ticket.id, tool };
  await recordChange(core, { ...agent, client: "Slack" }, actionOf(prompt, answer), detail, tx);
  return true;
}

function pressed(prompt: Prompt, actionId: string): Answer {
  if (prompt.type === "permission") {
    if (actionId === DENY_BUTTON) return { allow: false };
    if (prompt.partial) throw new Problem("not_shown", PARTIAL[prompt.partial]);
    if (actionId === ALLOW_BUTTON) return { allow: true };
  }
  if (prompt.partial) throw new Problem("not_shown", PARTIAL_QUESTION);
  const index = prompt.type === "question" ? prompt.options.findIndex((_, at) => actionId === OPTION_BUTTON + at) : -1;
  if (index < 0) throw new Problem("invalid_choice", "That is not one of this card's buttons.");
  return { options: [index] };
}

export const isAnswerButton = (actionId: string) =>
  actionId === ALLOW_BUTTON || actionId === DENY_BUTTON || actionId.startsWith(OPTION_BUTTON);

export async function answerByPress(core: Core, workspace: Workspace, { user, actionId, value }: Press): Promise<void> {
  const ticket = await getTicket(core, workspace.id, value);
  if (ticket?.kind !== RELAY_TICKET) throw new Problem("too_late", STOPPED);
  if (!ticket.people.includes(user)) {
    await recordRefusedPress(core, "relay.press", ticket, user);
    throw new Problem("forbidden", "Only the person whose agent this is can answer it.");
  }
  const prompt = await contentOf<Prompt>(core, ticket);
  const answer = pressed(prompt, actionId);
  const agent = await agentOf(core, ticket);
  const stored = agent && (await core.db.transaction((tx) => storeAnswer(core, tx, { agent, ticket, prompt }, answer)));
  if (!stored) throw new Problem("too_late", ticket.replyCount > 0 ? "You have answered this already." : STOPPED);
  await announceTicket(core, ticket.id);
}
