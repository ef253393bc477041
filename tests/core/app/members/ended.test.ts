import { changeSettings, consoleAgent, cutOff, removeWorkspace, restore } from "@belay/core";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { claimTeam } from "../../../../packages/core/src/tenancy/workspaces/identity.ts";
import { startBelay } from "../../../support/index.ts";
import { registeredClient } from "../../../support/sign-in.ts";

let belay, acme, ana, ben;
beforeAll(async () => {
  belay = await startBelay();
});
beforeEach(async () => {
  acme = await belay.addWorkspace();
  [ana, ben] = [await acme.member(acme.people.ana), await acme.member(acme.people.ben)];
});
afterAll(() => belay.close());

test("a code is worth nothing once its member has been cut off", async () => {
  const client = await registeredClient(acme.mcpUrl);
  const code = await client.code(acme.people.ben);
  await cutOff(belay.core, ana, ben.member.id);
  expect(await client.redeem(code)).toMatchObject({ status: 400, error: "invalid_grant" });
});

test("a guest's code is worth nothing once guests are no longer admitted", async () => {
  const open = await belay.addWorkspace({ settings: { guests: true } });
  const client = await registeredClient(open.mcpUrl);
  const code = await client.code(open.people.gus, { identities: ["me"] });
  await changeSettings(belay.core, await open.operator(), { guests: false });
  expect(await client.redeem(code)).toMatchObject({ status: 400, error: "invalid_grant" });
});

test("the console runs tools for nobody who has been cut off, and not for the operator", async () => {
  await cutOff(belay.core, ana, ben.member.id);
  for (const actor of [ben, await acme.operator()]) {
    await expect(consoleAgent(belay.core, actor)).rejects.toMatchObject({ code: "forbidden" });
  }
});

test("an admin cannot restore someone whom Slack deactivated", async () => {
  acme.people.ben.deactivate();
  await belay.settle();
  await expect(restore(belay.core, ana, ben.member.id)).rejects.toMatchObject({ code: "deactivated" });
});

test("a bot's account cannot become a member", async () => {
  await expect(acme.member(acme.team.addPerson({ name: "kiln", bot: true }))).rejects.toThrow("Only people of");
});

test("a token that arrives after its workspace was removed claims nothing", async () => {
  const workspace = { ...(await acme.row()), teamId: null };
  await removeWorkspace(belay.core, await acme.operator());
  await expect(
    claimTeam(belay.core, workspace, { team_id: acme.team.id, url: "https://a.slack.com/" }),
  ).rejects.toMatchObject({ code: "not_found" });
});
