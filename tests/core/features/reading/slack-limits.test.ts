import { afterAll, beforeAll, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";

let belay;
beforeAll(async () => {
  belay = await startBelay();
});
afterAll(() => belay.close());

test("raising a level brings Slack's tools for it at once, on every replica", async () => {
  const acme = await belay.addWorkspace();
  const replicas = [belay, await belay.replica()];
  for (const via of replicas) {
    const reader = await acme.connect(acme.people.ben, { level: "read", via });
    expect((await reader.call("slack_tools")).text).toContain("slack_read_canvas");
  }
  for (const [n, via] of replicas.entries()) {
    const ben = await acme.connect(acme.people.ben, { level: "everything", via });
    expect((await ben.call("slack_tools")).text).toContain("slack_create_canvas");
    await ben.call("slack_act", { tool: "slack_create_canvas", arguments: { title: `Plan ${n}`, content: "Steps" } });
  }
  expect(acme.team.canvases.size).toBe(2);
});

test("a 429 on one member's search holds back every member's, in that workspace alone", async () => {
  const [acme, other] = [await belay.addWorkspace(), await belay.addWorkspace()];
  const search = async (workspace, name) =>
    (await workspace.connect(workspace.people[name])).call("slack_search", { query: "plan" });
  const method = "assistant.search.context";
  belay.slack.faults.add({ method, kind: "ratelimited", retryAfter: 600 });
  for (const name of ["ben", "cy"]) expect((await search(acme, name)).text).toContain("for the whole workspace");
  expect(belay.slack.calls.count(method, acme.team)).toBe(1);
  expect((await search(other, "cy")).isError).toBe(false);
});

test.each(["feature_not_enabled", "access_denied"])(
  "a guest refused with %s hears that guests have no search",
  async (code) => {
    belay.slack.switches.guestSearchError = code;
    const acme = await belay.addWorkspace({ settings: { guests: true } });
    const gus = await acme.connect(acme.people.gus);
    for (const result of [await gus.call("slack_search", { query: "plan" }), await gus.call("slack_catch_up")]) {
      expect(result.text).toContain("Slack gives guests no search");
    }
  },
);

test("a full member is told that the workspace has no search", async () => {
  const acme = await belay.addWorkspace({ app: { distribution: "unlisted" } });
  const { text } = await (await acme.connect(acme.people.ben)).call("slack_search", { query: "plan" });
  expect(text).toContain("search on for this workspace");
});
