import { type Ticket, tickets } from "@belay/db";
import { and, arrayContains, desc, eq, inArray, or } from "drizzle-orm";
import type { Held } from "../../calls/approvals/held.ts";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { answerPlace, askerFor, audienceOf, type Viewer } from "../../features/questions/audience.ts";
import type { Question } from "../../features/questions/message.ts";
import { messageLink } from "../../calls/conversations/places.ts";
import { contentOf, isOpen } from "../../calls/tickets/store.ts";

/** A page does not wait long to learn where a question stands. */
const LOOK_MS = 3000;

/** A held write that is the viewer's to decide, or a question that they were asked or that their agent asked. */
export type InboxItem = { ticket: Ticket; link: string | undefined } & (
  | { kind: "write"; held: Held }
  | { kind: "question"; question: Question; asked: boolean; audience?: ReturnType<typeof audienceOf> }
);

function concerning({ workspace, member }: Viewer) {
  return and(
    eq(tickets.workspaceId, workspace.id),
    inArray(tickets.kind, ["write", "question"]),
    or(eq(tickets.memberId, member.id), arrayContains(tickets.people, [member.slackUserId])),
  );
}

async function itemOf(core: Core, viewer: Viewer, ticket: Ticket): Promise<InboxItem> {
  const { workspace, member } = viewer;
  const { conversation, ts, threadTs } = ticket;
  const link = conversation && ts ? messageLink(workspace, conversation, ts, threadTs) : undefined;
  if (ticket.kind === "write") return { ticket, link, kind: "write", held: await contentOf(core, ticket) };
  const asked = ticket.people.includes(member.slackUserId);
  const place =
    asked && ticket.endedAt === null
      ? await answerPlace(core, askerFor(core, viewer, LOOK_MS), ticket).catch(() => undefined)
      : undefined;
  const audience = place && audienceOf(place);
  return { ticket, link, kind: "question", question: await contentOf(core, ticket), asked, audience };
}

export async function listInbox(core: Core, viewer: Viewer): Promise<InboxItem[]> {
  const open = await core.db
    .select()
    .from(tickets)
    .where(and(concerning(viewer), isOpen))
    .orderBy(desc(tickets.createdAt))
    .limit(100);
  return Promise.all(open.map((ticket) => itemOf(core, viewer, ticket)));
}

export async function getInboxItem(core: Core, viewer: Viewer, id: string): Promise<InboxItem> {
  const [ticket] = await core.db
    .select()
    .from(tickets)
    .where(and(concerning(viewer), eq(tickets.id, id)));
  if (!ticket) throw new Problem("not_found", "There is no such ticket for you. One is erased a day after it ends.");
  return itemOf(core, viewer, ticket);
}
