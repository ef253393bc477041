import type { Ticket } from "@belay/db";
import type { Core } from "../../platform/core/core.ts";
import { type Waiter, waitsOn } from "../waiting/wait-until.ts";
import { kindOf } from "./kind.ts";
import { getTicket, hasNewReplies, TICKET_TOPIC } from "./store.ts";

const waitUntil = waitsOn(TICKET_TOPIC);

export const waitingText = (core: Core, ticket: Ticket) => `Waiting for ${kindOf(core, ticket).forAgents?.waitingFor}`;

/** The ticket once it has ended or has a new reply, or as it stands when the call must return. */
export async function waitForTicket(call: Waiter, known: Ticket): Promise<Ticket> {
  const { core, options } = call;
  if (known.endedAt !== null || options.detach) return known;
  const { id, workspaceId } = known;
  let ticket = known;
  await waitUntil(call, {
    subject: id,
    async look() {
      // The ticket is safe in the database, so a fault in reading it need not end the wait.
      ticket = (await getTicket(core, workspaceId, id).catch(() => undefined)) ?? ticket;
      return ticket.endedAt !== null || hasNewReplies(ticket) ? ticket : undefined;
    },
    progress: () => `${waitingText(core, ticket)} (${id})`,
    working: () => ticket.state !== "waiting",
  });
  return ticket;
}
