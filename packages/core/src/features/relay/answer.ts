import type { Db, Ticket, Workspace } from "@belay/db";
import type { Press } from "../../calls/tickets/kind.ts";
import { contentOf, getTicket } from "../../calls/tickets/store.ts";
import { updateReplies } from "../../calls/tickets/transitions.ts";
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

/** Stores the first answer with its ledger row, and says whether this was it. `claim` can stop a repeated one. */
export async function storeAnswer(
  core: Core,
  agent: RelayAgent,
  ticket: Ticket,
  prompt: Prompt,
  answer: Answer,
  claim?: (tx: Db) => Promise<boolean>,
) {
  const stored = await updateReplies(core, ticket, async (tx, { endedAt, replyCount, leaseUntil }) => {
    if (endedAt !== null || replyCount > 0 || (leaseUntil ?? 0) <= core.now()) return undefined;
    if (claim && !(await claim(tx))) return undefined;
    const tool = prompt.type === "permission" && /^[\w-]+$/.test(prompt.tool) ? prompt.tool : undefined;
    const detail = { connection: agent.connection.id, agent: agent.connection.name, ticket: ticket.id, tool };
    await recordChange(core, { ...agent, client: "Slack" }, actionOf(prompt, answer), detail, tx);
    return { replies: answer, replyCount: 1 };
  });
  return stored !== undefined;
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
  const stored = agent && (await storeAnswer(core, agent, ticket, prompt, answer));
  if (!stored) throw new Problem("too_late", ticket.replyCount > 0 ? "You have answered this already." : STOPPED);
}
