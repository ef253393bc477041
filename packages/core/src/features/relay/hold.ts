import { type RelayRun, type Ticket, tickets } from "@belay/db";
import { eq } from "drizzle-orm";
import type { CallOptions } from "../../calls/contract/call.ts";
import {
  countOpen,
  draftTicket,
  endTicket,
  insertTicket,
  lockTickets,
  placeTicket,
} from "../../calls/tickets/store.ts";
import { waitForTicket } from "../../calls/tickets/wait.ts";
import type { Core } from "../../platform/core/core.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { loadAgent } from "../../tenancy/connections/agents.ts";
import { startListening } from "../listening/sweep.ts";
import { cardOf } from "./card.ts";
import type { Answer, Prompt } from "./prompt.ts";
import { postForHook, recordRefusedHook } from "./record.ts";
import { inRun } from "./runs.ts";
import { type RelayAgent, relayAgent } from "./switches.ts";
import { answerOf, RELAY_TICKET, release } from "./tickets.ts";

const RENEW_MS = 15 * SECOND;
/** A ticket's `remindAt` is its hook's lease. When a replica dies the lease runs out, and the card says so. */
const LEASE_MS = 4 * RENEW_MS;
const MOST_OPEN = 25;

/** A hook that is being held. */
export interface Hold {
  core: Core;
  agent: RelayAgent;
  run: RelayRun;
  /** When the client gives up on it. */
  until: number;
  options: CallOptions;
}

async function stillAway({ core, agent }: Hold): Promise<boolean> {
  const now = relayAgent(await loadAgent(core, agent.workspace.id, agent.connection.id));
  return now?.member.away === true && now.workspace.relayId === agent.workspace.relayId;
}

async function waitForAnswer(hold: Hold, first: Ticket): Promise<Answer | undefined> {
  const { core, options } = hold;
  for (let ticket = first; ; ) {
    const deadline = performance.now() + Math.min(RENEW_MS, ticket.expiresAt - core.now());
    ticket = await waitForTicket({ core, options, deadline }, ticket);
    if (ticket.endedAt !== null || options.signal?.aborted || !(await stillAway(hold))) return undefined;
    const answer = await answerOf(core, ticket);
    const done = { state: "done" as const, by: ticket.people[0], result: {} };
    if (answer) return (await endTicket(core, ticket, done)) ? answer : undefined;
    if (core.draining.aborted || core.now() >= ticket.expiresAt - SECOND) return undefined;
    await core.db
      .update(tickets)
      .set({ remindAt: core.now() + LEASE_MS })
      .where(eq(tickets.id, ticket.id));
  }
}

/** Puts a prompt in the run's thread, and gives the member's answer, or nothing if the keyboard is to decide. */
export async function ask(hold: Hold, prompt: Prompt): Promise<Answer | undefined> {
  const { core, agent, run } = hold;
  const own = [eq(tickets.workspaceId, run.workspaceId), eq(tickets.memberId, agent.member.id)];
  const { conversation, threadTs, person } = run;
  const times = { expiresAt: hold.until, remindAt: core.now() + LEASE_MS, listenedAt: core.now() };
  const fields = { kind: RELAY_TICKET, people: [person], conversation, threadTs, ...times };
  const draft = await draftTicket(core, agent, fields, prompt);
  const ticket = await core.db.transaction(async (tx) => {
    await lockTickets(tx, run.workspaceId);
    if ((await countOpen(tx, ...own, eq(tickets.kind, RELAY_TICKET))) >= MOST_OPEN) return undefined;
    await startListening(core, tx, run.workspaceId);
    return insertTicket(core, tx, draft, times.remindAt);
  });
  if (!ticket) {
    await recordRefusedHook(core, agent, "too_many_prompts");
    return undefined;
  }
  try {
    const card = { ...inRun(run), ...(await cardOf(core, ticket)) };
    const { ts } = await postForHook(core, agent, { post: prompt.type, ticket: ticket.id }, card);
    return await waitForAnswer(hold, await placeTicket(core, ticket, conversation, ts));
  } finally {
    // This changes nothing if it has ended already.
    await release(core, ticket, "stopped");
  }
}
