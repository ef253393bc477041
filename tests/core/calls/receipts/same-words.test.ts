import { DAY, decideWrite, MINUTE } from "@belay/core";
import { receipts } from "@belay/db";
import { eq } from "drizzle-orm";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { startBelay, until } from "../../../support/index.ts";
import { ledgerOf, receiptIn, ticketIn } from "../../../support/records.ts";

let belay, acme, ben, people, channels;
beforeAll(async () => {
  belay = await startBelay();
});
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben);
});
afterAll(() => belay.close());

const request = (text, args) => ({
  name: "slack_post_message",
  arguments: { channel: "eng", text, as: "bot", ...args },
});
const post = (text, args, caller = ben) => caller.call("slack_post_message", request(text, args).arguments);
const texts = (channel = channels.eng) => channel.all.map(({ text }) => text);

describe("the same words after a different write", () => {
  test.each([
    { legacy: false, streamed: false },
    { legacy: false, streamed: true },
    { legacy: true, streamed: false },
    { legacy: true, streamed: true },
  ])("are new, with %o", async ({ legacy, streamed }) => {
    const { client } = await acme.connect(people.ben, { legacy });
    for (const text of ["passed", "passed", "failed", "passed", "passed", "failed"]) {
      await client.callTool(request(text), streamed ? { onprogress() {} } : {});
    }
    expect(texts()).toEqual(["passed", "failed", "passed", "failed"]);
  });

  test("are new on another replica", async () => {
    const replica = await belay.replica();
    const there = await acme.client(ben.bearer, { via: replica });
    await post("passed");
    for (const text of ["failed", "passed"]) await post(text, {}, there);
    expect(texts()).toEqual(["passed", "failed", "passed"]);
    await replica.stop();
  });

  test("are a repeat if that write went elsewhere, failed or was another connection's", async () => {
    await post("passed");
    await post("failed", { channel: "general" });
    belay.slack.faults.add({ method: "chat.postMessage", kind: "error", error: "restricted_action" });
    expect((await post("refused")).text).toContain("nothing was done");
    await post("hello", {}, await acme.connect(people.cy));
    expect((await post("passed")).text).toContain("A repeat");
  });

  test.each([false, true])("are a repeat if the client hung up before the reply (streamed: %s)", async (streamed) => {
    const held = belay.slack.faults.add({ method: "chat.postMessage", kind: "hold" });
    const hangUp = new AbortController();
    const params = { ...request("passed"), _meta: streamed ? { progressToken: 1 } : {} };
    const first = fetch(acme.mcpUrl, {
      method: "POST",
      headers: {
        authorization: `Bearer ${ben.bearer}`,
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }),
      signal: hangUp.signal,
    }).then((response) => response.text());
    await held.reached;
    hangUp.abort();
    await expect(first).rejects.toThrow();
    await ben.call("slack_whoami");
    held.release();
    await until(async () => (await ledgerOf(belay.core, acme.id)).some((row) => row.receiptId && row.outcome === "ok"));
    await post("failed");
    expect((await post("passed")).text).toContain("A repeat");
    expect(texts()).toEqual(["passed", "failed"]);
  });

  test("are a repeat after an unknown outcome, and with a key even after an edit", async () => {
    belay.slack.faults.add({ method: "chat.postMessage", kind: "drop", after: true });
    await post("lost");
    await post("keyed", { key: "a" });
    await ben.call("slack_edit_message", { channel: channels.eng.all[1].permalink, text: "edited" });
    await post("other");
    expect((await post("lost")).text).toMatch(/A repeat.*Outcome unknown/);
    expect((await post("keyed", { key: "a" })).text).toContain("A repeat");
    expect(texts()).toEqual(["lost", "edited", "other"]);
  });

  test("are a repeat while held, and new once the approved write's success has been read", async () => {
    const replica = await belay.replica({ waits: "skipped" });
    const agent = await acme.connect(people.ben, { approval: "risky", via: replica });
    const ticket = ticketIn(await post("passed", { as: "me" }, agent));
    await post("one", {}, agent);
    expect(ticketIn(await post("passed", { as: "me" }, agent))).toBe(ticket);
    await decideWrite(belay.core, await acme.row(), people.ben.id, ticket, { choice: "approve" });
    await belay.settle();
    await agent.call("slack_wait", { ticket });
    await post("two", {}, agent);
    expect((await post("passed", { as: "me" }, agent)).text).toMatch(/^\[Held for approval/);
    await replica.stop();
  });
});

describe("a key", () => {
  test("refuses a different text or sender with the first receipt, for a day", async () => {
    const first = receiptIn(await post("Deployed.", { key: "a" }));
    for (const other of [await post("Deployed!", { key: "a" }), await post("Deployed.", { key: "a", as: "me" })]) {
      expect(other).toEqual({ isError: true, text: expect.stringMatching(`Refused.*Sent to #eng.*${first}`) });
    }
    expect((await post("Deployed.", { key: "a", channel: "#Eng" })).text).toMatch(new RegExp(`A repeat.*${first}`));
    await belay.advance(DAY + MINUTE);
    await post("Deployed!", { key: "a" });
    expect(texts()).toEqual(["Deployed.", "Deployed!"]);
  });

  test("lets one of several texts through at the same moment", async () => {
    const results = await Promise.all(["a", "b", "c", "d"].map((text) => post(text, { key: "k" })));
    expect([texts().length, new Set(results.map(receiptIn)).size]).toEqual([1, 1]);
  });

  test("can be used again in another conversation or thread, and after an undo", async () => {
    const first = await post("one", { key: "run" });
    await post("two", { key: "run", channel: "general" });
    const channel = people.ana.post(channels.eng, "parent").permalink;
    await ben.call("slack_reply_thread", { channel, text: "three", key: "run", as: "bot" });
    await ben.call("slack_undo", { receipt: receiptIn(first) });
    await post("four", { key: "run" });
    expect([texts(), texts(channels.general)]).toEqual([["parent", "three", "four"], ["two"]]);
  });

  test("matches a receipt that has only a fingerprint, as 0.1.0 stored it", async () => {
    const first = receiptIn(await post("one", { key: "a" }));
    await belay.core.db.update(receipts).set({ keyHash: null, contentHash: null }).where(eq(receipts.id, first));
    await post("two");
    expect(receiptIn(await post("one", { key: "a" }))).toBe(first);
  });
});
