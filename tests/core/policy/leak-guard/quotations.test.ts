import { Readable } from "node:stream";
import { DAY, decideWrite, exportBackup, HOUR, importBackup, MINUTE, rotateKey } from "@belay/core";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { announceImport } from "../../../../apps/gateway/src/assemble/replicas.ts";
import { MOST_RUNS } from "../../../../packages/core/src/platform/ledger/private-reads.ts";
import { privateReadsSince } from "../../../../packages/core/src/policy/facts/history.ts";
import { signAccessToken } from "../../../../packages/core/src/tenancy/connections/access-tokens.ts";
import { MIGRATIONS, startBelay, until } from "../../../support/index.ts";
import { ledgerOf } from "../../../support/records.ts";

const [OLD, NEW] = ["o".repeat(32), "n".repeat(32)];
const DEAL = "We are buying Quince Ltd for nine million on Friday";
const PAY = "Cy will be offered a raise of twelve percent in March";
const LUNCH = "The canteen has a new menu from the first of April";

let belay, acme, ben, people, channels;
beforeAll(async () => {
  belay = await startBelay({ callMs: 30_000, secretKeys: [OLD] });
});
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben, { approval: "risky" });
});
afterAll(() => belay.close());

const cards = () =>
  acme.team.dm(acme.bot, people.ben).messages.filter(({ json }) => json.blocks?.[0]?.type === "header");
const stored = (on = belay) => on.core.query("select * from fingerprints where workspace_id = $1", [acme.id]);
const readSecret = (args = {}) => ben.call("slack_read_messages", { channel: "secret", ...args });

/** Makes a write. If it is held, gives its reasons and card, and `decide`, which gives the call's result. */
async function attempt(tool, args, caller = ben, on = belay) {
  const before = cards().length;
  let result;
  const call = caller.call(tool, args).then((given) => {
    result = given;
    return given.text;
  });
  await until(() => result || cards().length > before);
  if (result) return { reasons: [], text: result.text };
  const card = JSON.stringify(cards().at(-1).json.blocks);
  const { reasons } = (await ledgerOf(on.core, acme.id)).findLast(({ outcome }) => outcome === "held");
  async function decide(choice, text) {
    await decideWrite(on.core, await acme.row(), people.ben.id, /tkt_\w+/.exec(card)[0], { choice, text });
    return call;
  }
  return { reasons, card, decide };
}

const post = (text, args = {}, ...via) =>
  attempt("slack_post_message", { channel: "eng", text, as: "bot", ...args }, ...via);

/** Whether a post is held as a quotation. Otherwise it must be sent, or held for the hour after a private read. */
async function quotes(...write) {
  const { reasons, text, decide } = await post(...write);
  if (decide) await decide("reject");
  else expect(text).toContain("Sent");
  return reasons.includes("quotation");
}

test("after Always allow other words go anywhere, and a quotation is held, marked and then sent once", async () => {
  people.ana.post(channels.secret, `Not a word: ${DEAL}.`);
  await readSecret();
  const first = await post("Build is green");
  expect(first.reasons).toEqual(["leak"]);
  await first.decide("always");
  expect((await post("A deal is near, and costs about 9M", { channel: "general" })).text).toContain("Sent");
  expect((await post(DEAL, { channel: "secret" })).text).toContain("Sent");

  const held = await post("FYI: we are **BUYING** quince ltd, for nine-million. More soon");
  expect(held.reasons).toEqual(["quotation"]);
  expect(held.card).toContain('"we are **BUYING** quince ltd, for nine-million');
  expect(held.card).toContain("#secret");
  expect(await held.decide("approve")).toContain("Sent");
  expect(channels.eng.all).toHaveLength(2);
  expect(await quotes(DEAL)).toBe(true);
});

describe("text is remembered when it came from", () => {
  const forwarded = (tool, args) => ben.call("slack_read", { tool, arguments: args });
  const share = () =>
    people.ana.shareFile(channels.secret, { name: "plan.md", content: `${"intro\n".repeat(900)}${DEAL}` });
  async function waited(tool, args, reply) {
    const call = ben.call(tool, args);
    await until(
      async () =>
        (await belay.core.query("select 1 from tickets where workspace_id = $1 and ts is not null", [acme.id])).length,
    );
    reply();
    return call;
  }

  test.each(
    Object.entries({
      "a DM": () => people.ana.post(acme.team.dm(people.ana, people.ben), DEAL) && readSecret({ channel: "@ana" }),
      "a thread": () => {
        const parent = people.ana.post(channels.secret, "news");
        people.ana.reply(parent, DEAL);
        return ben.call("slack_read_thread", { channel: "secret", threadTs: parent.ts });
      },
      "a file": () => ben.call("slack_read_file", { file: share().id, find: "quince" }),
      "a topic": () => {
        acme.team.addChannel({ name: "deal", private: true, members: [people.ben], topic: DEAL });
        acme.team.addChannel({ name: "food", members: [people.ben], topic: LUNCH });
        return belay.settle().then(() => ben.call("slack_list_channels"));
      },
      "a forwarded read": () =>
        people.ana.post(channels.secret, DEAL) && forwarded("slack_read_channel", { channel_id: channels.secret.id }),
      "an answer": () =>
        waited("ask_on_slack", { question: "News?", to: ["ana"], channel: "secret" }, () =>
          people.ana.reply(channels.secret.all.at(-1), DEAL),
        ),
      "a watched thread": () => {
        const parent = people.ana.post(channels.secret, "news");
        return waited("slack_wait", { channel: "secret", threadTs: parent.ts }, () => people.ana.reply(parent, DEAL));
      },
    }),
  )("%s", async (_, read) => {
    expect((await read()).text).toContain(DEAL);
    expect([await quotes(DEAL), await quotes(LUNCH)]).toEqual([true, false]);
  });
});

test("nothing is taken from a public channel, from text that was not returned, or by another member", async () => {
  people.ana.post(channels.general, LUNCH);
  await ben.call("slack_read_messages", { channel: "general" });
  expect(await stored()).toHaveLength(0);
  people.ana.post(channels.secret, PAY);
  people.ana.post(channels.secret, `${DEAL} ${"1 ".repeat(5000)}`);
  expect((await readSecret()).text).not.toContain(PAY);
  expect([await quotes(PAY), await quotes(DEAL)]).toEqual([false, true]);
  expect(await quotes(DEAL, {}, await acme.connect(people.ana, { approval: "risky" }))).toBe(false);
});

test.each([
  ["slack_search", { query: "quince", in: "secret" }],
  ["slack_read", { tool: "slack_search_public_and_private", arguments: { query: "quince" } }],
])("nothing is taken from the hits of %s, and no allowance opens another destination", async (tool, args) => {
  people.ana.post(channels.secret, DEAL);
  expect((await ben.call(tool, args)).text).toContain("nine million");
  expect(await stored()).toHaveLength(0);
  await (await post("one")).decide("always");
  const elsewhere = await post("two", { channel: "general" });
  expect(elsewhere.reasons).toEqual(["leak"]);
  await elsewhere.decide("reject");
});

test("a catch-up remembers the private messages that it read, and not the public ones", async () => {
  people.ana.post(channels.secret, DEAL);
  // A public message with the very ts of a private one is remembered too.
  await belay.advance(5);
  people.ana.post(channels.eng, LUNCH);
  const { text } = await ben.call("slack_catch_up", { channels: ["secret", "eng"] });
  for (const shown of [DEAL, LUNCH]) expect(text).toContain(shown);
  expect([await quotes(DEAL), await quotes(LUNCH, { channel: "general" })]).toEqual([true, false]);
});

test("the private reads since a moment are those of all of a member's connections, or of one key", async () => {
  const dm = acme.team.dm(people.ana, people.ben);
  const [again, ana] = [await acme.connect(people.ben), await acme.connect(people.ana)];
  const [key, otherKey] = [await acme.key({ channels: channels.secret.id }), await acme.key({ name: "other" })];
  await readSecret();
  const between = belay.now();
  await belay.advance(MINUTE);
  await ben.call("slack_read_messages", { channel: dm.id });
  await key.call("slack_read_messages", { channel: channels.secret.id });
  const since = (agent, at) => privateReadsSince(belay.core, agent, at);
  expect((await since(again, 0)).sort()).toEqual([channels.secret.id, dm.id].sort());
  expect(await Promise.all([again, ana, key, otherKey].map((agent) => since(agent, between)))).toEqual([
    [dm.id],
    [],
    [channels.secret.id],
    [],
  ]);
});

describe("after a private read", () => {
  beforeEach(async () => {
    people.ana.post(channels.secret, `Not a word: ${DEAL}`);
    await readSecret();
  });
  const upload = { channel: "eng", filename: "a.txt", as: "bot" };

  test("the member's own DM cannot leak text, by a link that Slack may fetch or by a canvas", async () => {
    const home = { channel: "me", as: "me" };
    const link = `[x](https://elsewhere.example/) ${DEAL}`;
    const messageTs = /ts ([\d.]+)/.exec((await post(link, home)).text)[1];
    const edit = (text) => ["slack_edit_message", { ...home, messageTs, text }];
    expect((await attempt(...edit(DEAL))).reasons).toEqual([]);
    const notes = acme.team.dm(people.ben, people.ben);
    const canvas_id = people.ben.shareFile(notes, { name: "plan.md", content: "a" }).id;
    const reasons = [];
    for (const write of [
      edit(link),
      edit("elsewhere.example/quince"),
      edit("[x](https:\\/\\/elsewhere&period;example/quince)"),
      ["slack_upload_file", { ...upload, ...home, content: "a", comment: link }],
      ["slack_act", { tool: "slack_update_canvas", arguments: { canvas_id, action: "append", content: DEAL } }],
    ]) {
      const held = await attempt(...write);
      reasons.push(held.reasons.join());
      await held.decide?.("reject");
    }
    expect(reasons).toEqual(["quotation,leak", "leak", "leak", "quotation,leak", "as_me,quotation,leak"]);
  });

  test("every kind of write is searched, after the hour too", async () => {
    await belay.advance(HOUR + MINUTE);
    const { ts } = people.ben.post(channels.eng, "mine");
    const [one, two] = [DEAL.slice(0, 24), DEAL.slice(24)];
    for (const [tool, args] of [
      ["slack_reply_thread", { channel: "eng", threadTs: ts, text: DEAL, as: "bot" }],
      ["slack_edit_message", { channel: "eng", messageTs: ts, text: DEAL }],
      ["ask_on_slack", { question: "Which?", to: ["cy"], options: [one, two] }],
      ["slack_upload_file", { ...upload, content: `${"x ".repeat(40_000)}${DEAL}` }],
      [
        "slack_upload_file",
        { ...upload, content: Buffer.from(`\xFF${DEAL}`, "latin1").toString("base64"), encoding: "base64" },
      ],
      ["slack_upload_file", { ...upload, content: "x", title: DEAL }],
      ["slack_act", { tool: "slack_create_canvas", arguments: { title: "Plan", content: DEAL } }],
    ]) {
      const { reasons, decide } = await attempt(tool, args);
      expect(reasons, tool).toContain("quotation");
      await decide("reject");
    }
    expect((await attempt("slack_upload_file", { ...upload, content: LUNCH })).text).toContain("Shared");
  });

  test("a streamed upload is searched, and one that is not text is not covered by Always allow", async () => {
    await (await post("one", { channel: "general" })).decide("always");
    async function stream(body) {
      const url = /'(http.*)'/.exec((await ben.call("slack_upload_file", upload)).text)[1];
      return (await fetch(`${url}a.txt`, { method: "PUT", body })).text();
    }
    expect(await stream(LUNCH)).toContain("Shared");
    expect(await stream(`${"é ".repeat(50_000)}${DEAL}\n`)).toContain("Held for approval (quotation)");
    expect(JSON.stringify(cards().at(-1).json.blocks)).toContain("buying Quince Ltd");
    expect(await stream(Buffer.from([0x50, 0x4b, 0xff, 0xfe]))).toContain("Held for approval (leak)");
  });

  test("an approval does not cover a quotation that its card did not show, unless the approver wrote it", async () => {
    const [unmarked, edited] = [await post(PAY), await post("soon")];
    people.ana.post(channels.secret, PAY);
    await readSecret();
    const rejected = unmarked.decide("approve");
    await people.ben.press(await until(() => cards()[2]), "Reject");
    expect([await rejected, channels.eng.all]).toEqual([expect.stringContaining("rejected"), []]);
    expect(await edited.decide("approve", DEAL)).toContain("Sent");
    expect(await quotes(PAY)).toBe(true);
  });

  test("the same page is stored once, holds no word, and is erased a day after it was last read", async () => {
    await belay.advance(2 * HOUR);
    await readSecret();
    const rows = await stored();
    expect(rows).toHaveLength(1);
    expect(JSON.stringify(rows) + Buffer.from(rows[0].packed, "base64")).not.toMatch(/quince|million/i);
    await belay.advance(DAY - MINUTE);
    expect(await quotes(DEAL)).toBe(true);
    await belay.advance(2 * MINUTE);
    expect(await quotes(DEAL)).toBe(false);
    await belay.advance(HOUR);
    expect(await stored()).toHaveLength(0);
  });

  test("past the bound nothing is forgotten, and every write elsewhere is held for a day", async () => {
    await belay.core.query(`update fingerprints set runs = ${MOST_RUNS} where workspace_id = $1`, [acme.id]);
    await readSecret();
    expect(await quotes("unrelated")).toBe(false);
    people.ana.post(channels.secret, PAY);
    expect((await readSecret()).text).toContain(PAY);
    expect(await stored()).toHaveLength(1);
    await belay.advance(2 * HOUR);
    const held = await post("unrelated too");
    expect([held.reasons, held.card]).toEqual([
      ["quotation"],
      expect.stringContaining("that your agents have read: #secret"),
    ]);
    expect(await held.decide("approve")).toContain("Sent");
    expect(await quotes(PAY, { channel: "secret" })).toBe(false);
    await belay.advance(DAY);
    expect(await quotes("unrelated at last")).toBe(false);
  });

  test("fingerprints follow a channel to its new ID", async () => {
    channels.secret.changeId();
    await belay.settle();
    expect([await quotes(DEAL, { channel: channels.secret.id }), await quotes(DEAL)]).toEqual([false, true]);
  });

  test("another replica knows them, after a rotation of the key too, and so does a restored backup", async () => {
    await belay.restart({ secretKeys: [NEW, OLD] });
    await rotateKey(belay.core);
    const replica = await belay.replica({ secretKeys: [NEW] });
    onTestFinished(replica.stop);
    const holder = {
      workspaceId: acme.id,
      connectionId: ben.connection.id,
      resource: `${belay.url}/w/${acme.slug}/mcp`,
    };
    const bearer = await signAccessToken(belay.core, holder);
    expect(await quotes(DEAL, {}, await acme.client(bearer, { via: replica }))).toBe(true);

    let backup = "";
    await exportBackup(belay.core.db, async (more) => (backup += more));
    expect(backup).not.toContain("Not a word");
    const other = await startBelay({ callMs: 30_000, secretKeys: [NEW], url: belay.url, slackUrl: belay.slack.url });
    onTestFinished(other.close);
    await other.advance(belay.now() - other.now());
    const { vault } = other.core;
    await importBackup(other.core.db, [NEW], Readable.from(backup.split("\n")), MIGRATIONS);
    await announceImport(other.core);
    await until(() => other.core.vault !== vault);
    expect(await quotes(`${DEAL}!`, {}, await acme.client(bearer, { via: other }), other)).toBe(true);
  });
});
