import { callTool, consoleAgent, type LedgerEntry, listActivity, Problem, undoTool } from "@belay/core";
import { Card, Dialog, Empty } from "../../pages/index.ts";
import { LedgerTable } from "../ledger/table.tsx";
import type { Routes, Visit } from "../visit.ts";
import { placeText } from "../words.ts";

async function activityPage(visit: Visit) {
  const { core, actor, path, query } = visit;
  const undo = ({ undo, id, tool, places }: LedgerEntry) =>
    undo === "possible" && (
      <Dialog button="Undo" icon="undo" title="Take this back?" action={path(`/activity/${id}/undo`)}>
        <p>
          Belay reverses this <code>{tool}</code>
          {places[0] && ` in ${placeText(places[0])}`}. People may have seen it already.
        </p>
      </Dialog>
    );
  const empty = (
    <Empty icon="activity" title="Nothing yet">
      Each call that your agents make is listed here. Try one in the <a href={path("/playground")}>playground</a>.
    </Empty>
  );
  const page = await listActivity(core, actor, query("before"));
  return visit.show(
    { title: "Activity", lead: "What you and your agents have done. No message text is kept." },
    <Card>
      <LedgerTable {...{ visit, page, empty, undo }} link={(before) => path("/activity", { before })} />
    </Card>,
  );
}

async function undo({ core, actor, param, done }: Visit) {
  const own = await consoleAgent(core, actor);
  // A person is here to ask, so the undo of a message that has changed is held for them rather than refused.
  const agent = { ...own, connection: { ...own.connection, approval: "risky" as const } };
  const reply = await callTool(core, agent, undoTool, { receipt: param("receipt") }, { detach: true });
  if (reply.ticket)
    return done(`/inbox/${reply.ticket}`, "Not taken back yet. Check what this would do, then approve it.");
  const text = reply.content.map((part) => (part.type === "text" ? part.text : "")).join(" ");
  const unchecked = text.includes("not checked") ? " Belay could not check the message for edits or replies." : "";
  if (!reply.isError) return done("/activity", `Taken back.${unchecked}`);
  throw new Problem("cannot_undo", text.replace(/^\[[^\]]*\] /, ""));
}

export function activityRoutes(routes: Routes): void {
  routes.get("/activity", activityPage);
  routes.post("/activity/:receipt/undo", undo, activityPage);
}
