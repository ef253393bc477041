import type { Ticket } from "@belay/db";
import type { Core } from "../../platform/core/core.ts";
import { REPEAT_WINDOW_MS } from "../../calls/receipts/idempotency.ts";

/** Whether the same call again is led to this question's ticket. If not, it asks a new question. */
export function answersRepeat(core: Core, ticket: Ticket, keyed: boolean): boolean {
  if (ticket.endedAt === null) return true;
  if (keyed) return ticket.state === "done" || ticket.state === "expired";
  // The window keeps a Yes that nobody came back for from answering the same words in tomorrow's run.
  return ticket.answerUnread && core.now() - ticket.endedAt < REPEAT_WINDOW_MS;
}
