import { privateReads } from "@belay/db";
import { eq } from "drizzle-orm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startBelay, until } from "../../../support/index.ts";
import { startWait } from "../../../support/start-wait.ts";

let belay;
beforeAll(async () => {
  belay = await startBelay();
});
afterAll(() => belay.close());

async function scene(flags) {
  const acme = await belay.addWorkspace();
  const { ana, ben, cy } = acme.people;
  const room = acme.team.addChannel({ name: "room", members: [ana, ben, cy, acme.bot], ...flags });
  await belay.settle();
  return { acme, ana, ben, cy, room, agent: await acme.connect(cy) };
}

test("a post in a channel that turned private during the wait is a private read", async () => {
  const { acme, ana, room, agent } = await scene();
  const { result } = await startWait(agent, { channel: room.id, contains: "zebrafish" });
  room.makePrivate();
  await belay.settle();
  ana.post(room, "zebrafish is the private plan");
  expect((await result).text).toContain("the private plan");
  expect(await belay.core.db.$count(privateReads, eq(privateReads.workspaceId, acme.id))).toBe(1);
});

test("someone who is removed while their wait is behind another's read gets no later post", async () => {
  const { acme, ana, ben, cy, room, agent } = await scene({ private: true });
  const args = { channel: room.id, since: "2h", contains: "zebrafish" };
  const hold = belay.slack.faults.add({ kind: "hold", method: "conversations.history", channel: room });
  const first = (await acme.connect(ben)).call("slack_wait", args);
  await hold.reached;
  const second = agent.call("slack_wait", args);
  await until(() => belay.slack.calls.of("conversations.info").some(({ user }) => user === cy.id));
  await belay.settle();
  room.remove(cy, ana);
  ana.post(room, "now that Cy is out: zebrafish");
  await belay.settle();
  hold.release();
  expect((await first).text).toContain("Cy is out");
  expect(await second).toMatchObject({ isError: true, text: expect.not.stringContaining("Cy is out") });
});
