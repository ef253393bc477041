import { listReaders, requireRole } from "@belay/core";
import { Button, Card, Empty, Field, Form, Table, Time } from "../../pages/index.ts";
import { asked, pagingOf, type Visit } from "../visit.ts";
import { counted, ownerText } from "../words.ts";

export async function readersPage(visit: Visit) {
  const { core, actor, path } = visit;
  requireRole(actor, "auditor");
  const channel = visit.query("channel").trim();
  const paging = pagingOf(visit, "/ledger/readers", { channel });
  const readers = channel && (await asked(visit, () => listReaders(core, actor, { channel, ...paging.window })));
  const kept = counted(actor.workspace.settings.retentionDays, "day");
  const back = (
    <Button href={path("/ledger")} icon="back">
      Ledger
    </Button>
  );
  return visit.show(
    {
      title: "Which agents read this channel?",
      lead: `Reads, searches and catch-ups of the last ${kept}.`,
      actions: back,
    },
    <Card>
      <Form action={path("/ledger/readers")} method="get" submit="Look" inline>
        <Field
          name="channel"
          label="Channel"
          value={channel}
          placeholder="A name, an ID or a link"
          picker={path("/suggest/channel")}
          required
        />
      </Form>
      {readers && (
        <Table
          label="its readers"
          rows={readers.items}
          columns={[
            { title: "Client", cell: ({ client }) => client },
            { title: "Whose", cell: (reader) => ownerText(reader) },
            { title: "Last read", cell: ({ at }) => <Time at={at} now={core.now()} /> },
            { cell: ({ id }) => <Button href={path("/ledger", { channel, agent: id })}>Its calls</Button> },
          ]}
          empty={
            <Empty icon="hash" title="No agent has read it">
              To keep it that way, <a href={path("/rules")}>add a rule</a>.
            </Empty>
          }
          {...paging.links(readers.total)}
        />
      )}
      <p class="hint">
        A search through Slack's own MCP server does not say what it touched, so it cannot count here. A rule on reading
        refuses those.
      </p>
    </Card>,
  );
}
