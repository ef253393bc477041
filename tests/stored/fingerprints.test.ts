import { createGrant, findWorkspace, loadAgent } from "@belay/core";
import { members } from "@belay/db";
import { pino } from "pino";
import { expect, onTestFinished, test } from "vitest";
import { assembleCore } from "../../apps/gateway/src/assemble/core.ts";
import { loadHistory } from "../../packages/core/src/policy/facts/history.ts";
import { fixtures, PRIVATE_TEXT, SECRET_KEY } from "./fixture.ts";
import { fromBackup, fromDatabase } from "./reopen.ts";

const fixture = fixtures().find(({ version }) => version === "0.2.0");
const { madeAt, url, slack } = fixture.facts;
/** Nothing here calls Slack, and nothing listens at this address. */
const NO_SLACK = { slackUrl: "http://127.0.0.1:1", slackMcpUrl: "http://127.0.0.1:1/mcp" };

test.each([
  ["a backup", fromBackup],
  ["a database", fromDatabase],
])("in %s of 0.2.0, what a connection read is found in a write of a later sign-in", async (_, reopen) => {
  const { database, drop } = await reopen(fixture);
  onTestFinished(drop);
  const parts = { database, url, now: () => madeAt, secretKeys: [SECRET_KEY], log: pino({ level: "silent" }) };
  const core = await assembleCore({ ...parts, ...NO_SLACK }, new AbortController().signal);
  onTestFinished(() => core.slack.close());
  const workspace = await findWorkspace(core, "acme");
  const member = (await core.db.select().from(members)).find(({ slackUserId }) => slackUserId === slack.ben);
  const client = { clientId: "new", clientName: "Test client", redirectUri: "http://127.0.0.1:5678/callback" };
  const terms = { ...client, identities: ["bot"], level: "send", approval: "risky" };
  const { connection } = await createGrant(core, { workspace, member }, terms);

  const agent = await loadAgent(core, workspace.id, connection.id);
  const write = { conversations: [slack.eng], outgoing: { text: PRIVATE_TEXT, shown: [] } };
  const history = await loadHistory(core, agent, write);
  expect(history.quotations).toEqual([{ source: slack.secret, passage: PRIVATE_TEXT }]);
  expect(history.privateReads).toContain(slack.secret);
});
