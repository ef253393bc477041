import { type ExportFormat, exportLedger, LEDGER_FILTERS, ledgerValues, listLedger, loggable } from "@belay/core";
import { Button, Card, Empty, Field, Form, Notice } from "../../pages/index.ts";
import { asked, fieldsOf, type Routes, type Visit } from "../visit.ts";
import { counted } from "../words.ts";
import { changeNamed, changeText } from "./changes.ts";
import { LedgerTable, OUTCOMES } from "./table.tsx";

const TYPES: Record<ExportFormat, string> = { csv: "text/csv", jsonl: "application/jsonl" };

const OUTCOME_OPTIONS = Object.entries({ "": ["Any"], ...OUTCOMES }).map(([value, [label]]) => ({ value, label }));

/** The query's filters, with a change by its code however it was typed. */
function filtersOf({ query }: Visit, tools: string[]) {
  return { ...fieldsOf(query, LEDGER_FILTERS), tool: changeNamed(query("tool"), tools) };
}

async function ledgerPage(visit: Visit) {
  const { c, core, actor, path, query } = visit;
  const typed = fieldsOf(query, LEDGER_FILTERS);
  const [clients, tools] = await Promise.all([ledgerValues(core, actor, "client"), ledgerValues(core, actor, "tool")]);
  const page = await asked(visit, () => listLedger(core, actor, filtersOf(visit, tools), query("before")));
  const link = (before?: string) => path("/ledger", { ...typed, before });
  // One page scans only so many rows. Having found none, it moves on.
  if (page?.next && page.entries.length === 0) c.header("Refresh", `0; url=${link(page.next)}`);

  const filtered = Object.values(typed).some(Boolean);
  const exports = page && [
    <Button href={path("/ledger.csv", typed)} icon="download">
      CSV
    </Button>,
    <Button href={path("/ledger.jsonl", typed)} icon="download">
      JSON Lines
    </Button>,
  ];
  const others = [
    filtered && (
      <Button href={path("/ledger")} kind="quiet">
        Clear
      </Button>
    ),
    <Button href={path("/ledger/readers", { channel: typed.channel })} kind="quiet" icon="hash">
      Which agents read {typed.channel ? "this" : "a"} channel?
    </Button>,
  ];
  const empty = (
    <Empty icon="ledger" title={filtered ? "Nothing matches" : "Nothing yet"}>
      {filtered ? "Loosen a filter, or widen the dates." : "Connect a client, and each of its calls is listed here."}
    </Empty>
  );
  const kept = counted(actor.workspace.settings.retentionDays, "day");
  return visit.show(
    { title: "Ledger", lead: `Every call and change of the last ${kept}, with no message text.`, actions: exports },
    <>
      <Card>
        <Form action={path("/ledger")} method="get" submit="Filter" actions={others} hidden={{ agent: typed.agent }}>
          {typed.agent && <Notice>Only one connection's calls are shown. Clear the filters to see all.</Notice>}
          <div class="fields quarters">
            <Field name="member" label="Member" value={typed.member} picker={path("/suggest/member")} />
            <Field name="client" label="Client" value={typed.client} suggestions={clients} />
            <Field name="tool" label="Tool or change" value={typed.tool} suggestions={tools.map(changeText)} />
            <Field name="channel" label="Channel" value={typed.channel} picker={path("/suggest/channel")} />
            <Field name="outcome" label="Outcome" value={typed.outcome} options={OUTCOME_OPTIONS} />
            <Field name="since" label="From" value={typed.since} placeholder="A date, or 7d" />
            <Field name="until" label="Until" value={typed.until} placeholder="Now" />
          </div>
        </Form>
      </Card>
      {page && (
        <Card>
          <LedgerTable {...{ visit, page, empty, link }} />
        </Card>
      )}
    </>,
  );
}

async function download(visit: Visit, format: ExportFormat) {
  const { c, core, actor } = visit;
  const chunks = await exportLedger(core, actor, filtersOf(visit, await ledgerValues(core, actor, "tool")), format);
  const body = new ReadableStream({
    async pull(stream) {
      try {
        const { done, value } = await chunks.next();
        if (done) stream.close();
        else stream.enqueue(Buffer.from(value));
      } catch (error) {
        core.log.error({ error: loggable(error) }, "an export was cut short");
        // The connection breaks, so that part of a file never passes for the whole.
        stream.error(new Error("The export was cut short"));
      }
    },
  });
  const name = `ledger-${actor.workspace.slug}-${new Date(core.now()).toISOString().slice(0, 10)}.${format}`;
  return c.body(body, 200, {
    "Content-Type": `${TYPES[format]}; charset=utf-8`,
    "Content-Disposition": `attachment; filename="${name}"`,
    "Transfer-Encoding": "chunked",
  });
}

export function ledgerRoutes(routes: Routes): void {
  routes.get("/ledger", ledgerPage);
  for (const format of ["csv", "jsonl"] as const) routes.get(`/ledger.${format}`, (visit) => download(visit, format));
}
