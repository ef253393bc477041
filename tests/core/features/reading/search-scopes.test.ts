import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";

let belay;
beforeAll(async () => {
  belay = await startBelay({ switches: { rateLimits: true, searchLagSeconds: 0 } });
});
afterAll(() => belay.close());

async function without(...kinds) {
  const acme = await belay.addWorkspace();
  const { people, channels } = acme;
  const ben = await acme.connect(people.ben);
  people.ana.post(channels.eng, `<@${people.ben.id}> quince in public`);
  people.ana.post(channels.secret, `<@${people.ben.id}> quince in private`);
  people.ana.post(acme.team.dm(people.ana, people.ben), "quince in a DM");
  people.ben.withdrawScopes(acme.app, ...kinds.map((kind) => `search:read.${kind}`));
  return ben;
}

describe("slack_search", () => {
  const [tool, args] = ["slack_search", { query: "quince" }];

  test("searches the rest when one scope is withdrawn, and says what to do", async () => {
    const { text, isError } = await (await without("im")).call(tool, args);
    expect(isError, text).toBe(false);
    expect(text.match(/quince in .*/g).sort()).toEqual(["quince in private", "quince in public"]);
    expect(text).toMatch(/\[Not searched: DMs\. .*search:read\.im.*connect again.*http/);
  });

  test("stays within Slack's ten searches a minute when three are withdrawn", async () => {
    const ben = await without("private", "im", "mpim");
    for (let turn = 0; turn < 3; turn++) {
      const { text } = await ben.call(tool, args);
      expect(text).toContain("quince in public");
      expect(text).toContain("Not searched: private channels, DMs, group DMs.");
    }
  });

  test("fails when nothing can be searched", async () => {
    const { text, isError } = await (await without("public", "private", "im", "mpim")).call(tool, args);
    expect({ text, isError }).toEqual({ text: expect.stringContaining("connect again"), isError: true });
  });
});

test("a search in one conversation needs only that kind's scope", async () => {
  const ben = await without("private");
  expect((await ben.call("slack_search", { query: "quince", in: "#secret" })).isError).toBe(true);
  const { text } = await ben.call("slack_search", { query: "quince", in: "#eng" });
  expect(text).toContain("quince in public");
  expect(text).not.toContain("Not searched");
});
