import { cancelTicket, consoleAgent, decideWrite, getInboxItem, listInbox, Problem, typeAnswer } from "@belay/core";
import { Button, Card, Empty, Live, type Submitted } from "../../pages/index.ts";
import type { Routes, Visit } from "../visit.ts";
import { TicketCard } from "./ticket.tsx";

async function inboxPage(visit: Visit) {
  // Oldest first, so that an arrival never moves an Approve button from under the pointer.
  const items = (await listInbox(visit.core, visit.actor)).reverse();
  return visit.show(
    { title: "Inbox", lead: "Writes that wait for your approval, and open questions." },
    <Live id="inbox" src={visit.path("/inbox")}>
      {items.map((item) => (
        <TicketCard visit={visit} item={item} />
      ))}
      {items.length === 0 && (
        <Card>
          <Empty icon="inbox" title="Nothing waits for you">
            When an agent needs your word, it appears here by itself. You choose when each one asks under{" "}
            <a href={visit.path("/connections")}>Connections</a>.
          </Empty>
        </Card>
      )}
    </Live>,
  );
}

async function ticketPage(visit: Visit) {
  const item = await getInboxItem(visit.core, visit.actor, visit.param("ticket"));
  const { id, endedAt } = item.ticket;
  const back = (
    <Button href={visit.path("/inbox")} icon="back">
      Inbox
    </Button>
  );
  return visit.show(
    { title: item.kind === "write" ? "Approval" : "Question", actions: back },
    <Live id="ticket" src={endedAt === null ? visit.path(`/inbox/${id}`) : undefined}>
      <TicketCard visit={visit} item={item} whole />
    </Live>,
  );
}

const decide = ({ core, actor, param }: Visit, verdict: Parameters<typeof decideWrite>[4]) =>
  decideWrite(core, actor.workspace, actor.member.slackUserId, param("ticket"), verdict);

const answer = ({ core, actor, param }: Visit, form: Submitted) =>
  typeAnswer(core, actor.workspace, actor.member.slackUserId, param("ticket"), form.get("answer"));

async function withdraw({ core, actor, param }: Visit): Promise<void> {
  if (await cancelTicket(core, await consoleAgent(core, actor), param("ticket"))) return;
  throw new Problem("settled", "This has already ended, or is not yours to withdraw.");
}

/** One path for each form, since that is how a refusal finds its way back. */
const ACTS: Record<string, [toast: string, act: (visit: Visit, form: Submitted) => Promise<void>]> = {
  approve: ["Approved.", (visit) => decide(visit, { choice: "approve" })],
  always: ["Approved, and allowed for eight hours.", (visit) => decide(visit, { choice: "always" })],
  edit: ["Approved with your text.", (visit, form) => decide(visit, { choice: "approve", text: form.get("text") })],
  reject: ["Rejected.", (visit) => decide(visit, { choice: "reject" })],
  note: ["Rejected, with your note.", (visit, form) => decide(visit, { choice: "reject", note: form.get("note") })],
  answer: ["Your answer is on its way.", answer],
  choose: ["Your answer is on its way.", answer],
  withdraw: ["Withdrawn.", withdraw],
};

export function inboxRoutes(routes: Routes): void {
  routes.get("/inbox", inboxPage);
  routes.get("/inbox/:ticket", ticketPage);
  for (const [name, [toast, act]] of Object.entries(ACTS))
    routes.post(
      `/inbox/:ticket/${name}`,
      async (visit, form) => {
        await act(visit, form);
        const fromList = visit.c.req.header("referer")?.endsWith("/inbox");
        return visit.done(fromList ? "/inbox" : `/inbox/${visit.param("ticket")}`, toast);
      },
      ticketPage,
    );
}
