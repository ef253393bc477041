import {
  callTool,
  consoleAgent,
  forPeople,
  type LedgerEntry,
  listActivity,
  Problem,
  textIn,
  undoTool,
} from "@belay/core";
import { Button, Card, Dialog, Empty } from "../../pages/index.ts";
import { LedgerTable } from "../ledger/table.tsx";
import type { Routes, Visit } from "../visit.ts";
import { momentText, placeText } from "../words.ts";

async function activityPage(visit: Visit) {
  const { core, actor, path, query } = visit;
  const before = query("before");
  const when = (at: number) => momentText(at, actor.member.timeZone);
  const undo = ({ undo, id, tool, places, link, sentAt, postAt }: LedgerEntry) => [
    link && (
      <Button href={link} kind="quiet" compact newTab>
        View
      </Button>
    ),
    undo === "possible" && (
      <Dialog
        button="Undo"
        icon="undo"
        title="Take this back?"
        action={path(`/activity/${id}/undo`, { before })}
        compact
      >
        <p>
          Belay reverses this <code>{tool}</code>
          {places[0] && ` in ${places.map(placeText).join(", ")}`}
          {postAt
            ? `, which is scheduled for ${when(postAt)}.`
            : sentAt && `, sent ${when(sentAt)}. People may have seen it already.`}
        </p>
        {link && (
          <p>
            <a href={link} target="_blank" rel="noreferrer">
              See it in Slack first
            </a>
          </p>
        )}
      </Dialog>
    ),
  ];
  const empty = (
    <Empty icon="activity" title="Nothing yet">
      Each call that your agents make is listed here. Try one in the <a href={path("/playground")}>playground</a>.
    </Empty>
  );
  const page = await listActivity(core, actor, before);
  return visit.show(
    { title: "Activity", lead: "What you and your agents have done. No message text is kept." },
    <Card>
      <LedgerTable {...{ visit, page, empty, undo }} link={(before) => path("/activity", { before })} />
    </Card>,
  );
}

async function undo({ core, actor, param, query, done }: Visit) {
  const own = await consoleAgent(core, actor);
  // A person is here to ask, so the undo of a message that has changed is held for them rather than refused.
  const agent = { ...own, connection: { ...own.connection, approval: "risky" as const } };
  const reply = await callTool(core, agent, undoTool, { receipt: param("receipt") }, { detach: true });
  if (reply.ticket)
    return done(`/inbox/${reply.ticket}`, "Not taken back yet. Check what this would do, then approve it.");
  if (reply.isError) throw new Problem("cannot_undo", forPeople(textIn(reply.content)));
  const unchecked = reply.unchecked ? " Belay could not check the message for edits or replies." : "";
  const before = query("before");
  return done(before ? `/activity?${new URLSearchParams({ before })}` : "/activity", `Taken back.${unchecked}`);
}

export function activityRoutes(routes: Routes): void {
  routes.get("/activity", activityPage);
  routes.post("/activity/:receipt/undo", undo, activityPage);
}
