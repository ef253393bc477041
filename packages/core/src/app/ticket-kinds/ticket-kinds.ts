import { heldWriteTicket } from "../../calls/approvals/ticket-kind.ts";
import { catchUpTicket } from "../../features/catch-up/ticket-kind.ts";
import { uploadTicket } from "../../features/files/ticket-kind.ts";
import { questionTicket } from "../../features/questions/ticket-kind.ts";
import { relayTicket } from "../../features/relay/ticket-kind.ts";
import { earlierTextTicket } from "../../features/sending/edit.ts";
import { watchTicket } from "../../features/watches/ticket-kind.ts";

export const TICKET_KINDS = [
  heldWriteTicket,
  questionTicket,
  watchTicket,
  uploadTicket,
  earlierTextTicket,
  catchUpTicket,
  relayTicket,
] as const;
