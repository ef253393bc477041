import {
  approvalOf,
  type Connection,
  changeConnection,
  choicesIn,
  clearAllowances,
  levelOf,
  listConnections,
  revokeConnection,
} from "@belay/core";
import type { Child } from "hono/jsx";
import { Button, Card, Choices, Dialog, Empty, Facts, Time } from "../../pages/index.ts";
import { TimeOrNever } from "../parts.tsx";
import type { Routes, Visit } from "../visit.ts";
import { approvalOptions, approvalText, levelOptions, levelText } from "../words.ts";
import { loadAllowances } from "./allowances.tsx";

type Listed = Connection & { lastUsedAt: number | null };

/** What a connection may do, under the workspace's caps. With a `base` to post to, it can be revoked. */
export function ConnectionCard(props: { visit: Visit; connection: Listed; base?: string; own?: Child; more?: Child }) {
  const { visit, connection } = props;
  const { id, name, identities } = connection;
  const agent = { ...visit.actor, connection };
  const now = visit.core.now();
  const revoke = props.base && (
    <Dialog button="Revoke" title={`Revoke ${name}?`} action={`${props.base}/${id}/revoke`} kind="danger" compact>
      <p>It stops working at once, and its held writes are dropped. The client can ask to connect again.</p>
    </Dialog>
  );
  const added = (
    <>
      Connected <Time at={connection.createdAt} now={now} />
    </>
  );
  const me = props.own ? "You" : "The member";
  return (
    <Card icon="link" title={name} text={added} actions={[props.own, revoke]}>
      <Facts
        items={[
          ["Last used", <TimeOrNever at={connection.lastUsedAt} now={now} />],
          ["Acts as", identities.includes("me") ? `${me}${identities.length > 1 ? ", or the bot" : ""}` : "The bot"],
          ["Level", levelText(levelOf(agent))],
          ["Asks first", approvalText(approvalOf(agent))],
          ["Redirects to", connection.redirectUri],
        ]}
      />
      {props.more}
    </Card>
  );
}

function Change({ visit: { actor, path }, connection }: { visit: Visit; connection: Connection }) {
  const { levels, approvals } = choicesIn(actor.workspace);
  const agent = { ...actor, connection };
  const action = path(`/connections/${connection.id}/change`);
  return (
    <Dialog button="Change" title={`Change ${connection.name}`} submit="Save" action={action} compact>
      <Choices name="level" label="It may" value={levelOf(agent)} options={levelOptions(levels)} />
      <Choices name="approval" label="Ask me first" value={approvalOf(agent)} options={approvalOptions(approvals)} />
    </Dialog>
  );
}

async function connectionsPage(visit: Visit) {
  const { core, actor, path } = visit;
  const [connections, allowances] = await Promise.all([
    listConnections(core, actor),
    loadAllowances(visit, path("/connections")),
  ]);
  return visit.show(
    { title: "Connections", lead: "The clients that you have let into Slack." },
    <>
      {connections.length === 0 ? (
        <Card>
          <Empty icon="link" title="No client is connected">
            <p>Add Belay to your editor or agent, and it will appear here.</p>
            <Button href={path()}>Connect a client</Button>
          </Empty>
        </Card>
      ) : (
        connections.map((connection) => (
          <ConnectionCard
            {...{ visit, connection }}
            base={path("/connections")}
            own={<Change {...{ visit, connection }} />}
            more={allowances.rowOf(connection.id)}
          />
        ))
      )}
      {allowances.keyRows.length > 0 && <Card>{allowances.keyRows}</Card>}
    </>,
  );
}

export function connectionsRoutes(routes: Routes): void {
  routes.get("/connections", connectionsPage);
  routes.post(
    "/connections/:id/change",
    async ({ core, actor, param, done }, form) => {
      await changeConnection(core, actor, param("id"), { level: form.get("level"), approval: form.get("approval") });
      return done("/connections", "Saved. The client may need a restart to see other tools.");
    },
    connectionsPage,
  );
  routes.post(
    "/connections/:id/clear",
    async ({ core, actor, param, done }) => {
      await clearAllowances(core, actor, param("id"));
      return done("/connections", "It will ask you again.");
    },
    connectionsPage,
  );
  routes.post(
    "/connections/:id/revoke",
    async ({ core, actor, param, done }) => {
      await revokeConnection(core, actor, param("id"));
      return done("/connections", "The connection is revoked.");
    },
    connectionsPage,
  );
}
