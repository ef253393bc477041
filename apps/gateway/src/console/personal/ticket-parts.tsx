import type { InboxItem, Ticket } from "@belay/core";
import { Button, Time } from "../../pages/index.ts";
import type { Visit } from "../visit.ts";

/** `whole` adds the fields that need a page of their own. */
export type Shown<Kind> = { visit: Visit; item: Extract<InboxItem, { kind: Kind }>; whole?: boolean };

export function Age({ ticket, now }: { ticket: Ticket; now: number }) {
  return (
    <>
      Asked <Time at={ticket.createdAt} now={now} />
      {ticket.state === "waiting" && [", expires ", <Time at={ticket.expiresAt} now={now} />]}
    </>
  );
}

export const inSlack = (link: string | undefined) =>
  link && (
    <Button href={link} kind="quiet" compact newTab>
      Open in Slack
    </Button>
  );
