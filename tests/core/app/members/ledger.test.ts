import { HOUR } from "@belay/core";
import { afterAll, expect, test } from "vitest";
import { begin } from "../../../gateway/setup/visitor.ts";
import { startBelay } from "../../../support/index.ts";
import { registeredClient } from "../../../support/sign-in.ts";

const belay = await startBelay();
afterAll(() => belay.close());

async function changesIn(slug) {
  const sql = `select tool, client from ledger join workspaces on workspaces.id = workspace_id
    where slug = $1 and kind = 'change'`;
  return new Set((await belay.core.query(sql, [slug])).map(({ tool, client }) => `${tool} by ${client}`));
}

test("a change is attributed to the client, to Slack or to Belay, whichever made it", async () => {
  const acme = await belay.addWorkspace();
  const client = await registeredClient(acme.mcpUrl, { name: "Editor" });
  await client.revoke((await client.connect(acme.people.ben)).refresh_token);
  const { refresh_token } = await client.connect(acme.people.ben);
  await client.refresh(refresh_token);
  await belay.advance(HOUR);
  await client.refresh(refresh_token);
  acme.people.ben.deactivate();
  await belay.settle();
  expect(await changesIn(acme.slug)).toEqual(
    new Set([
      "workspace.add by operator",
      "bot.connect by operator",
      "member.sign-in by Editor",
      "connection.add by Editor",
      "connection.revoke by Editor",
      "connection.revoke by Belay",
      "member.deactivate by Slack",
    ]),
  );
});

test("what the holder of a setup link does is not attributed to the operator", async () => {
  const setup = await begin(belay);
  await setup.giveCredentials();
  await setup.install();
  expect(await changesIn(setup.slug)).toEqual(
    new Set(["workspace.add", "workspace.credentials", "bot.connect"].map((action) => `${action} by setup link`)),
  );
});
