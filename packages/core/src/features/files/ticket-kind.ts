import type { TicketKind } from "../../calls/tickets/kind.ts";

/** An upload link. Only its URL leads to it, and it waits until it is used or expires. */
export const uploadTicket = { name: "upload" } satisfies TicketKind;
