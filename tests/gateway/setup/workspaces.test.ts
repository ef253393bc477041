import {
  addWorkspace,
  changeSettings,
  findWorkspace,
  removeWorkspace,
  reopenLink,
  setupLinkIfNeeded,
} from "@belay/core";
import { ledger, members } from "@belay/db";
import { and, eq } from "drizzle-orm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { castWorkspace, startBelay } from "../../support/index.ts";
import { isAccepted, registeredClient } from "../../support/sign-in.ts";
import { visitor } from "./visitor.ts";

let belay;
beforeAll(async () => {
  belay = await startBelay();
});
afterAll(() => belay.close());

const liveTokens = (acme) => belay.slack.tokens().filter(({ app }) => app === acme.app);

test("a workspace that cannot be added leaves nothing behind, and one that is ends the printed link", async () => {
  const { slug, credentials } = castWorkspace(belay.slack, belay.url);
  const printed = await setupLinkIfNeeded(belay.core);
  const add = (typed) => addWorkspace(belay.core, { slug, ...typed });
  await expect(add({ ...credentials, botToken: "xoxb-dead" })).rejects.toMatchObject({ field: "botToken" });
  await expect(add({})).rejects.toMatchObject({ code: "no_credentials" });
  expect(await findWorkspace(belay.core, slug)).toBeUndefined();
  expect((await visitor(belay).get(printed)).status).toBe(200);
  await add({ botToken: ` ${credentials.botToken}\n` });
  expect((await visitor(belay).get(printed)).status).toBe(403);
  await expect(add(credentials)).rejects.toMatchObject({ code: "slug_taken" });
});

test.each([false, true])("removal ends access, revokes tokens and spares others (rotation %s)", async (rotation) => {
  const [acme, other] = [await belay.addWorkspace({ rotation }), await belay.addWorkspace()];
  const ben = await acme.connect(acme.people.ben);
  await expect(removeWorkspace(belay.core, ben)).rejects.toMatchObject({ code: "forbidden" });
  expect((await ben.call("slack_whoami")).isError).toBeFalsy();

  expect(await removeWorkspace(belay.core, await acme.member(acme.people.ana))).toEqual({ unrevoked: 0 });
  expect(liveTokens(acme)).toEqual([]);
  await expect(ben.call("slack_whoami")).rejects.toThrow();
  expect(await belay.core.db.$count(members, eq(members.workspaceId, acme.id))).toBe(0);
  expect(await findWorkspace(belay.core, acme.slug)).toBeUndefined();
  expect(liveTokens(other)).toHaveLength(1);
});

test("whoever takes a removed workspace's slug gets nothing that was for the old one", async () => {
  const old = await belay.addWorkspace();
  const client = await registeredClient(old.mcpUrl);
  const tokens = await client.connect(old.people.ana);
  const code = await client.code(old.people.ana);
  const [{ header }, key] = [await old.session(old.people.ana), await old.key()];
  const link = await reopenLink(belay.core, await findWorkspace(belay.core, old.slug));
  for (const bearer of [tokens.access_token, key.bearer]) expect(await isAccepted(old.mcpUrl, bearer)).toBe(true);

  await removeWorkspace(belay.core, await old.operator());
  const taken = castWorkspace(belay.slack, belay.url);
  await addWorkspace(belay.core, { ...taken.credentials, slug: old.slug });
  for (const bearer of [tokens.access_token, key.bearer]) expect(await isAccepted(old.mcpUrl, bearer)).toBe(false);
  expect(await client.refresh(tokens.refresh_token)).toMatchObject({ error: "invalid_grant" });
  expect(await client.redeem(code)).toMatchObject({ error: "invalid_grant" });
  expect((await visitor(belay, header).get(`/w/${old.slug}/setup`)).path).toBe(`/w/${old.slug}/signin`);
  expect((await visitor(belay).get(link)).status).toBe(403);
});

test("removal says so when Slack does not confirm a revocation", async () => {
  const acme = await belay.addWorkspace();
  const fault = belay.slack.faults.add({ method: "auth.revoke", kind: "http", probability: 1 });
  expect(await removeWorkspace(belay.core, await acme.operator())).toEqual({ unrevoked: 1 });
  fault.remove();
});

test("settings are read as typed, recorded, and never undo another admin's change", async () => {
  const acme = await belay.addWorkspace();
  const ana = await acme.member(acme.people.ana);
  await changeSettings(belay.core, ana, { paused: true });
  const typed = {
    retentionDays: " 30 days ",
    maxLevel: "Send",
    disabledTools: "SLACK_DELETE_MESSAGE,\n slack_delete_message",
    clients: "https://agents.example.com/\n",
  };
  await changeSettings(belay.core, ana, typed);
  const read = { retentionDays: 30, maxLevel: "send", disabledTools: ["slack_delete_message"] };
  expect((await acme.row()).settings).toMatchObject({ ...read, paused: true, clients: ["agents.example.com"] });
  const changes = and(eq(ledger.workspaceId, acme.id), eq(ledger.tool, "settings.change"));
  expect(await belay.core.db.select().from(ledger).where(changes).orderBy(ledger.at)).toMatchObject([
    { memberId: ana.member.id, detail: { paused: true } },
    { detail: read },
  ]);
});

test("a bad setting is named and changes none, and only admins may try", async () => {
  const acme = await belay.addWorkspace();
  const [ana, ben] = [await acme.member(acme.people.ana), await acme.member(acme.people.ben)];
  for (const [field, value] of [
    ["retentionDays", 0],
    ["retentionDays", "1.5"],
    ["retentionDays", "1,5"],
    ["retentionDays", "3 months"],
    ["maxLevel", "root"],
    ["loosestApproval", ""],
    ["disabledTools", "slack_delete"],
    ["clients", "not a client"],
  ])
    await expect(changeSettings(belay.core, ana, { guests: true, [field]: value })).rejects.toMatchObject({ field });
  await expect(changeSettings(belay.core, ben, { guests: true })).rejects.toMatchObject({ code: "forbidden" });
  expect((await acme.row()).settings.guests).toBe(false);
});
