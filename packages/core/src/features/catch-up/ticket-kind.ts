import type { TicketKind } from "../../calls/tickets/kind.ts";

/** The progress behind a catch-up's cursor. Only the cursor leads to it, and it waits until it expires. */
export const catchUpTicket = { name: "catch-up" } satisfies TicketKind;
