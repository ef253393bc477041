import { type RelayRun, type Ticket, tickets } from "@belay/db";
import { eq } from "drizzle-orm";
import type { CallOptions } from "../../calls/contract/call.ts";
import { endTicket, noteOnTickets, openTicket, placeTicket } from "../../calls/tickets/transitions.ts";
import { waitForTicket } from "../../calls/tickets/wait.ts";
import type { Core } from "../../platform/core/core.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import { loadAgent } from "../../tenancy/connections/agents.ts";
import { cardOf } from "./card.ts";
import type { Answer, Prompt } from "./prompt.ts";
import { postForHook, recordRefusedHook } from "./record.ts";
import { inRun } from "./runs.ts";
import { type RelayAgent, relayAgent } from "./switches.ts";
import { answerOf, RELAY_TICKET, release } from "./tickets.ts";

const RENEW_MS = 15 * SECOND;
/** A held hook renews its ticket's lease. When a replica dies the lease runs out, and the card says so. */
const LEASE_MS = 4 * RENEW_MS;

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
    await noteOnTickets(core.db, eq(tickets.id, ticket.id), { leaseUntil: core.now() + LEASE_MS });
  }
}

/** Puts a prompt in the run's thread, and gives the member's answer, or nothing if the keyboard is to decide. */
export async function ask(hold: Hold, prompt: Prompt): Promise<Answer | undefined> {
  const { core, agent, run } = hold;
  const { conversation, threadTs, person } = run;
  const leaseUntil = core.now() + LEASE_MS;
  const fields = { kind: RELAY_TICKET, people: [person], conversation, threadTs, expiresAt: hold.until, leaseUntil };
  const ticket = await openTicket(core, { agent, fields, content: prompt, firstRunAt: leaseUntil }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    return recordRefusedHook(core, agent, error.code);
  });
  if (!ticket) return undefined;
  try {
    const card = { ...inRun(run), ...(await cardOf(core, ticket)) };
    const { ts } = await postForHook(core, agent, { post: prompt.type, ticket: ticket.id }, card);
    return await waitForAnswer(hold, await placeTicket(core, ticket, conversation, ts));
  } finally {
    // This changes nothing if it has ended already.
    await release(core, ticket, "stopped");
  }
}
