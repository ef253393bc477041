import type { Ticket } from "@belay/db";
import { formatTime } from "@belay/markdown";
import type { Call } from "../../calls/contract/call.ts";
import type { Reply } from "../../calls/contract/tool.ts";
import { say } from "../../calls/contract/tool.ts";
import { stillOpen, ticketLink } from "../../calls/tickets/report.ts";

export const MORE_IN_THREAD = "[There is more: read the thread with slack_read_thread.]";

export function noReplyYet({ workspace, timeZone }: Call, ticket: Ticket): Reply {
  const until = formatTime(ticket.expiresAt, timeZone);
  return stillOpen(
    ticket.id,
    `No answer yet, as bot, to ${ticketLink(workspace, ticket)} which is open until ${until}.`,
  );
}

export const hiddenAnswer = (ticket: Ticket): Reply => ({
  ...say(`[${ticket.id} was answered, but a rule hides that conversation from you.]`),
  isError: true,
});

/** Throws unless the call may still read at all, which a wait can have changed. */
export async function requireReading(call: Call): Promise<void> {
  await call.require({ access: "read", level: "read", conversations: [] });
}
