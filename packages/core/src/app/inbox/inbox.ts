import { type Ticket, tickets } from "@belay/db";
import { and, arrayContains, desc, eq, gt, or } from "drizzle-orm";
import { kindHas, kindOf } from "../../calls/tickets/kind.ts";
import { ticketLink } from "../../calls/tickets/report.ts";
import { isOpen } from "../../calls/tickets/store.ts";
import { waitForTicket } from "../../calls/tickets/wait.ts";
import type { Core, SignedInMember } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { HOUR, SECOND } from "../../platform/time/durations.ts";
import type { TICKET_KINDS } from "../ticket-kinds/ticket-kinds.ts";

type ViewOf<Kind> = Kind extends { inboxView(core: Core, viewer: SignedInMember, ticket: Ticket): Promise<infer View> }
  ? View
  : never;
type InboxView = ViewOf<(typeof TICKET_KINDS)[number]>;

/** A ticket that is the viewer's to settle, or that their agent made. */
export type InboxItem = { ticket: Ticket; link: string | undefined } & InboxView;

async function itemOf(core: Core, viewer: SignedInMember, ticket: Ticket): Promise<InboxItem> {
  const view = (await kindOf(core, ticket).inboxView?.(core, viewer, ticket)) as InboxView;
  return { ticket, link: ticket.ts ? ticketLink(viewer.workspace, ticket) : undefined, ...view };
}

function concerning(core: Core, { workspace, member }: SignedInMember) {
  return and(
    eq(tickets.workspaceId, workspace.id),
    kindHas(core, "inboxView"),
    or(eq(tickets.memberId, member.id), arrayContains(tickets.people, [member.slackUserId])),
  );
}

/** What is open, and for an hour what the viewer approved that then failed, so that it does not just vanish. */
export async function listInbox(core: Core, viewer: SignedInMember): Promise<InboxItem[]> {
  const failed = and(
    eq(tickets.state, "failed"),
    eq(tickets.settledBy, viewer.member.slackUserId),
    gt(tickets.endedAt, core.now() - HOUR),
  );
  const listed = await core.db
    .select()
    .from(tickets)
    .where(and(concerning(core, viewer), or(isOpen, failed)))
    .orderBy(desc(tickets.createdAt))
    .limit(100);
  return Promise.all(listed.map((ticket) => itemOf(core, viewer, ticket)));
}

export async function getInboxItem(core: Core, viewer: SignedInMember, id: string): Promise<InboxItem> {
  const [ticket] = await core.db
    .select()
    .from(tickets)
    .where(and(concerning(core, viewer), eq(tickets.id, id)));
  if (!ticket) throw new Problem("not_found", "There is no such ticket for you. One is erased a day after it ends.");
  return itemOf(core, viewer, ticket);
}

const OUTCOME_WAIT_MS = 3 * SECOND;

/** A ticket that was just decided, once it has run or has had a moment to. */
export async function awaitOutcome(core: Core, viewer: SignedInMember, id: string): Promise<Ticket> {
  const { ticket } = await getInboxItem(core, viewer, id);
  if (viewer.workspace.settings.paused) return ticket;
  return waitForTicket({ core, options: {}, deadline: performance.now() + OUTCOME_WAIT_MS }, ticket);
}
