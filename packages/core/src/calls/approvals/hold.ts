import { ledger, receipts, type Ticket, tickets } from "@belay/db";
import { inline } from "@belay/markdown";
import { eq } from "drizzle-orm";
import { type Call, Refusal } from "../contract/call.ts";
import { announce } from "../results/record.ts";
import { conversationFacts, personFacts } from "../../tenancy/directory/facts.ts";
import type { Conversation } from "../../tenancy/directory/types.ts";
import { DAY } from "../../platform/time/durations.ts";
import type { Entry } from "../../platform/ledger/commit.ts";
import { allowanceFor } from "../../policy/decide/holds.ts";
import { approverOf, identitiesOf } from "../../policy/decide/standing.ts";
import { type Decision, type Effect, type Reason, UNKNOWN_SOURCE } from "../../policy/decide/types.ts";
import { loggable } from "../../platform/errors/problem.ts";
import type { Once } from "../receipts/idempotency.ts";
import { countOpen, draftTicket, insertTicket, lockTickets, placeTicket } from "../tickets/store.ts";
import { NO_PREVIEWS } from "../../features/sending/compose.ts";
import { placeName } from "../conversations/places.ts";
import type { AnyWriteTool } from "../contract/tool.ts";
import { cardMessage } from "./card.ts";
import type { Held } from "./held.ts";

const HELD_AT_ONCE = 25;
const SOURCES_NAMED = 8;

interface Hold {
  tool: AnyWriteTool;
  intent: Entry;
  once: Once;
  args: Record<string, unknown>;
  plan: unknown;
  effect: Effect;
  decision: Decision;
}

/** Turns a write into a ticket and sends its card. Undefined when the same write is already claimed. */
export async function holdWrite(call: Call, hold: Hold): Promise<string | undefined> {
  const { core, agent } = call;
  const { intent, once, effect } = hold;
  const held = await describe(call, hold);
  const expiresAt = Math.min(core.now() + DAY, effect.until ?? Number.POSITIVE_INFINITY);
  const people = [approverOf(agent) ?? ""];
  const draft = await draftTicket(core, agent, { kind: "write", people, expiresAt, receiptId: intent.id }, held);

  const ticket = await core.db.transaction(async (tx) => {
    await lockTickets(tx, agent.workspace.id);
    const claimed = await tx
      .insert(receipts)
      .values({
        ...intent,
        connectionId: agent.connection.id,
        identity: call.identity,
        state: "held",
        fingerprint: once.fingerprint,
        // The ticket's end lets go of the claim. This only bounds it.
        matchUntil: expiresAt + DAY,
        ticketId: draft.id,
      })
      .onConflictDoNothing()
      .returning({ id: receipts.id });
    if (claimed.length === 0) return undefined;
    if (
      (await countOpen(tx, eq(tickets.connectionId, agent.connection.id), eq(tickets.kind, "write"))) >= HELD_AT_ONCE
    ) {
      const text = `${HELD_AT_ONCE} writes of this connection already await approval. Wait for them, or cancel some with slack_wait.`;
      throw new Refusal({ code: "too_many_held", text });
    }
    await tx.insert(ledger).values({ ...intent, outcome: "held" });
    return insertTicket(core, tx, draft);
  });
  if (!ticket) return undefined;
  announce(call, "held");
  await postCard(call, ticket, held).catch((error) =>
    core.log.warn({ error: loggable(error) }, "a card was not posted"),
  );
  return ticket.id;
}

/** Without a card the ticket still waits, on its page. */
async function postCard(call: Call, ticket: Ticket, held: Held): Promise<void> {
  if (!call.workspace.botUserId) return;
  const bot = call.as("bot").acting;
  const { channel } = await bot.call("conversations.open", { users: ticket.people[0] ?? "" });
  const card = cardMessage(call.core, call.workspace, ticket, held);
  const { ts } = await bot.call("chat.postMessage", { channel: channel.id, ...card, ...NO_PREVIEWS });
  await placeTicket(call.core, ticket, channel.id, ts);
}

async function describe(call: Call, { tool, args, plan, once, effect, decision }: Hold): Promise<Held> {
  const { agent, identity } = call;
  const places = await Promise.all(decision.reached.map((conversation) => destinationName(call, conversation)));
  const given = effect.slackArguments ?? args;
  const others = Object.entries(given).filter(([name, value]) => name !== "as" && value !== effect.text);
  return {
    tool: tool.name,
    identity,
    plan,
    windowMs: once.windowMs,
    client: inline(agent.connection.name),
    shownTool: effect.slackTool ? `${inline(effect.slackTool)} (Slack's own)` : tool.name,
    shownArguments: JSON.stringify({ ...Object.fromEntries(others), ...effect.abridged }, null, 1),
    text: effect.text,
    about: effect.about,
    sentAs: identity === "bot" ? "the bot" : `you (${inline(agent.member?.name ?? "")})`,
    where: places.join(", ") || (effect.reach === "unknown" ? "Belay cannot tell" : "no conversation"),
    audience: await audienceOf(call, effect, decision.reached),
    reasons: await Promise.all(decision.reasons.map((reason) => withSources(call, reason))),
    waivers: decision.reasons.flatMap((reason) => allowanceFor(agent, reason, effect) ?? []),
    editable: tool.revise !== undefined && effect.text !== undefined,
  };
}

async function destinationName(call: Call, conversation: Conversation): Promise<string> {
  const { kind, user } = conversation;
  const other = kind === "dm" && user ? await personFacts(call.core, call, user) : undefined;
  return `${await placeName(call, conversation)}${other?.guest ? " (guest)" : ""}`;
}

async function sizeOf(call: Call, { id, kind, size, user }: Conversation): Promise<number | undefined> {
  if (kind === "dm") return call.identity === "bot" || user === call.member?.slackUserId ? 1 : 2;
  if (size !== undefined) return size;
  const asked = call.acting.call("conversations.info", {
    channel: id,
    include_num_members: true,
  });
  return (await asked.catch(() => undefined))?.channel.num_members;
}

async function audienceOf(call: Call, effect: Effect, reached: Conversation[]): Promise<string> {
  const sizes = await Promise.all(reached.map((conversation) => sizeOf(call, conversation)));
  if (effect.reach === "unknown" || sizes.includes(undefined)) return "an unknown number of people";
  const people = sizes.reduce((sum: number, size) => sum + (size ?? 0), 0) || 1 + (effect.people?.length ?? 0);
  const anyone = reached.some(({ kind }) => kind === "public") ? ", and anyone in the workspace who looks" : "";
  return `${people} ${people === 1 ? "person" : "people"}${anyone}`;
}

/** Names the private conversations that the leak guard is worried about. */
async function withSources(call: Call, { code, text, sources }: Reason): Promise<Held["reasons"][number]> {
  if (!sources) return { code, text };
  const ids = sources.filter((source) => source !== UNKNOWN_SOURCE).slice(0, SOURCES_NAMED);
  const names = new Map(ids.map((id) => [id, id]));
  for (const identity of identitiesOf(call.agent)) {
    const unnamed = ids.filter((id) => names.get(id) === id);
    const found = await conversationFacts(call.core, call.as(identity), unnamed).catch(() => []);
    for (const [id, conversation] of found) names.set(id, await placeName(call, conversation));
  }
  const named = [...names.values()];
  if (sources.includes(UNKNOWN_SOURCE)) named.push("results from Slack's MCP server that may have been private");
  if (sources.length > named.length) named.push(`${sources.length - named.length} more`);
  return { code, text: `${text.slice(0, -1)}: ${named.join(", ")}.` };
}
