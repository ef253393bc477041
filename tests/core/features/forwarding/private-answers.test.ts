import { decideWrite } from "@belay/core";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";
import { addRule, ticketIn } from "../../../support/records.ts";

let belay, acme, ben, people, channels;
beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
});
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben);
});
afterEach(() => Object.assign(belay.slack.switches, { documentsInFilesInfo: false }));
afterAll(() => belay.close());

const armed = async ({ connection }) =>
  (await belay.core.query("select 1 from private_reads where connection_id = $1", [connection.id])).length > 0;
const act = (tool, args, caller = ben) => caller.call("slack_act", { tool, arguments: args });
const readCanvas = (canvas_id) => ben.call("slack_read", { tool: "slack_read_canvas", arguments: { canvas_id } });
const append = (canvas_id, caller) => act("slack_update_canvas", { canvas_id, action: "append", content: "b" }, caller);
const newCanvas = async () =>
  /canvas (F\w+)/.exec((await act("slack_create_canvas", { title: "Plan", content: "quince" })).text)[1];

describe.each([false, true])("a new canvas, with documentsInFilesInfo %s,", (known) => {
  beforeEach(() => Object.assign(belay.slack.switches, { documentsInFilesInfo: known }));

  test("can be read back, which counts as a private read", async () => {
    expect((await readCanvas(await newCanvas())).text).toContain("quince");
    expect(await armed(ben)).toBe(true);
  });

  test("arms the leak guard when it is changed, and not when it is made", async () => {
    const id = await newCanvas();
    expect(await armed(ben)).toBe(false);
    expect((await append(id, ben)).text).toContain("Updated");
    expect(await armed(ben)).toBe(true);
  });

  test("is neither read nor changed under a read rule, since nothing says where it is shared", async () => {
    const id = await newCanvas();
    await addRule(belay.core, acme, { access: "read", channels: channels.secret.id });
    for (const { text } of [await readCanvas(id), await append(id, ben)]) expect(text).toMatch(/Refused.*cannot tell/);
  });
});

test("a forwarded write to a shared document arms the leak guard only if no share is public", async () => {
  const share = (channel) => people.ana.shareFile(channel, { name: "plan.md", content: "quince" }).id;
  await append(share(channels.eng), ben);
  expect(await armed(ben)).toBe(false);
  await append(share(channels.secret), ben);
  expect(await armed(ben)).toBe(true);
});

test("a held forwarded write arms the leak guard of the connection that collects its answer", async () => {
  const id = await newCanvas();
  const ticket = ticketIn(await append(id, await acme.connect(people.ben, { approval: "risky" })));
  await decideWrite(belay.core, await acme.row(), people.ben.id, ticket, { choice: "approve" });
  await belay.settle();
  expect(await armed(ben)).toBe(false);
  expect((await ben.call("slack_wait", { ticket })).text).toContain("Updated");
  expect(await armed(ben)).toBe(true);
});

test("a listing arms the leak guard when it shows a private channel's topic", async () => {
  acme.team.addChannel({ name: "deal", private: true, members: [people.ben], topic: "We buy Quince Ltd" });
  const careful = await acme.connect(people.ben, { approval: "risky" });
  const post = async (text) => (await careful.call("slack_post_message", { channel: "eng", text, as: "bot" })).text;
  expect((await careful.call("slack_list_channels", { query: "secret" })).text).toContain("#secret");
  expect(await post("a")).toContain("Sent");
  expect((await careful.call("slack_list_channels")).text).toContain("Quince Ltd");
  expect(await post("b")).toContain("Held for approval (leak)");
});
