import { listRules, removeRule, tryRules } from "@belay/core";
import fc from "fast-check";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";
import { addRule, ledgerOf } from "../../../support/records.ts";

let belay,
  acme,
  ben,
  people,
  channels,
  sent = 0;
beforeAll(async () => {
  belay = await startBelay();
});
beforeEach(async () => {
  acme = await belay.addWorkspace();
  ({ people, channels } = acme);
  ben = await acme.connect(people.ben);
});
afterAll(() => belay.close());

const rule = (typed) => addRule(belay.core, acme, typed);
const posts = async (caller, channel, as = "bot") =>
  !(await caller.call("slack_post_message", { channel, text: `n${++sent}`, as })).isError;
const forward = (to, message) =>
  people.ana.post(to, {
    text: "look",
    attachments: [
      {
        is_share: true,
        is_msg_unfurl: true,
        channel_id: message.channel.id,
        ts: message.ts,
        text: message.text,
        fallback: message.text,
        author_id: people.ana.id,
        from_url: message.permalink,
      },
    ],
  });

test("an allow list refuses the rest, a deny list allows the rest, and deny wins", async () => {
  const [allow] = await rule({ verdict: "allow", access: "write", channels: "#eng" });
  expect([await posts(ben, "eng"), await posts(ben, "general")]).toEqual([true, false]);
  expect((await ben.call("slack_read_messages", { channel: "general" })).isError).toBe(false);
  const [deny] = await rule({ channels: "ENG," });
  expect(await posts(ben, "eng")).toBe(false);
  await removeRule(belay.core, await acme.operator(), allow.id);
  expect([await posts(ben, "eng"), await posts(ben, "general")]).toEqual([false, true]);
  const rows = await ledgerOf(belay.core, acme.id);
  expect(rows.map(({ tool }) => tool)).toEqual(expect.arrayContaining(["rule.add", "rule.remove"]));
  expect(rows.flatMap(({ reasons }) => reasons)).toContain(`rule:${deny.id}`);
});

test("where writing is allowed only in certain places, nothing new can be made; a denial does not stop that", async () => {
  const make = (title) => ben.call("slack_act", { tool: "slack_create_canvas", arguments: { title, content: "x" } });
  await rule({ access: "write", channels: "#general" });
  expect((await make("one")).isError).toBe(false);
  await rule({ verdict: "allow", access: "write", channels: "#eng" });
  expect((await make("two")).text).toContain("only in certain conversations");
});

test("a rule can be for one member, user group, key or identity", async () => {
  const group = acme.team.addGroup({ handle: "interns", members: [people.cy] });
  const [cy, key] = [await acme.connect(people.cy), await acme.key()];
  const who = async (channel) => [await posts(ben, channel), await posts(cy, channel), await posts(key, channel)];
  await rule({ channels: "#eng", who: "member", whoName: "@ben" });
  await rule({ channels: "#general", who: "group", whoName: "@interns" });
  await rule({ channels: "#random", who: "key", whoName: "CI" });
  expect(await who("eng")).toEqual([false, true, true]);
  expect(await who("general")).toEqual([true, false, true]);
  expect(await who("random")).toEqual([true, true, false]);
  group.set([people.ben]);
  await belay.settle();
  expect(await who("general")).toEqual([false, true, true]);
  await rule({ channels: "#secret", identity: "me" });
  expect([await posts(ben, "secret", "me"), await posts(ben, "secret", "bot")]).toEqual([false, true]);
});

test("when a group's members cannot be learnt, the call is not let through", async () => {
  const group = acme.team.addGroup({ handle: "interns", members: [people.ben] });
  await rule({ channels: "#eng", who: "group", whoName: group.id });
  const fault = belay.slack.faults.add({
    method: /^usergroups/,
    kind: "error",
    error: "access_denied",
    probability: 1,
  });
  expect(await posts(ben, "eng")).toBe(false);
  fault.remove();
});

test("a new rule holds at once on another replica", async () => {
  const replica = await belay.replica();
  const there = await acme.connect(people.ben, { via: replica });
  expect(await posts(there, "eng")).toBe(true);
  await rule({ channels: "#eng" });
  await expect.poll(() => posts(there, "eng")).toBe(false);
  await replica.stop();
});

test("only an admin changes rules, and the checker names the rule that answered", async () => {
  const [admin, member] = [await acme.member(people.ana), await acme.member(people.cy)];
  const [deny] = await rule({ channels: "#en*", access: "write" });
  await expect(removeRule(belay.core, member, deny.id)).rejects.toMatchObject({ code: "forbidden" });
  const other = await belay.addWorkspace();
  await expect(removeRule(belay.core, await other.operator(), deny.id)).rejects.toMatchObject({ code: "not_found" });
  const trial = { who: "member", whoName: "@cy", channel: "#eng", identity: "me" };
  expect(await tryRules(belay.core, admin, { ...trial, access: "write" })).toMatchObject({
    verdict: "refuse",
    reasons: [{ rule: deny.id }],
  });
  expect(await tryRules(belay.core, admin, { ...trial, access: "read" })).toMatchObject({ verdict: "allow" });
  expect(await listRules(belay.core, admin)).toMatchObject([{ whereName: "#en*", whoName: "Everyone" }]);
});

test.each([
  [{ verdict: "maybe", channels: "#eng" }, "verdict"],
  [{ channels: "@ana" }, "channels"],
  [{ channels: "#nowhere" }, "channels"],
  [{}, "channels"],
  [{ channels: "#eng", whoName: "@ben" }, "whoName"],
  [{ channels: "#eng", who: "member" }, "whoName"],
  [{ channels: "#eng", who: "group", whoName: "@nobody" }, "whoName"],
  [{ channels: "#eng", who: "key", whoName: "none" }, "whoName"],
])("bad rule %# names its field, and adds nothing", async (typed, field) => {
  await expect(rule(typed)).rejects.toMatchObject({ field });
  expect(await listRules(belay.core, await acme.operator())).toEqual([]);
});

test("the checker takes a kind of conversation, and reveals no private channel that the admin is not in", async () => {
  const admin = await acme.member(people.ana);
  const theirs = acme.team.addChannel({ name: "theirs", private: true, members: [people.ben, acme.bot] });
  await rule({ kinds: ["dm"], access: "read" });
  const trial = (more) =>
    tryRules(belay.core, admin, { who: "member", whoName: "@ben", identity: "me", access: "read", ...more });
  expect([(await trial({ kind: "dm" })).verdict, (await trial({ kind: "private" })).verdict]).toEqual([
    "refuse",
    "allow",
  ]);
  expect((await trial({ kind: "shared", access: "write" })).reasons).toMatchObject([{ code: "outsiders" }]);
  await expect(trial({ channel: theirs.id })).rejects.toMatchObject({ code: "unknown_channel" });
});

describe("results", () => {
  test("with DMs denied a search gives the public hit alone, however many hidden hits rank above it", async () => {
    people.ana.post(channels.eng, "walnut in public");
    for (let n = 0; n < 2; n++) people.ana.post(acme.team.dm(people.ana, people.ben), `walnut walnut in private ${n}`);
    await rule({ kinds: ["dm"], access: "read" });
    const { text } = await ben.call("slack_search", { query: "walnut", limit: 1 });
    expect(text).toContain("walnut in public");
    expect(text).not.toContain("private");
  });

  test("a forward from a denied conversation is hidden and counted", async () => {
    forward(channels.eng, people.ana.post(channels.secret, "gate opens at noon"));
    expect((await ben.call("slack_read_messages", { channel: "eng" })).text).toContain("gate opens at noon");
    await rule({ channels: channels.secret.id });
    const { text } = await ben.call("slack_read_messages", { channel: "eng" });
    expect(text).not.toContain("gate opens");
    expect(text).toContain("[1 hidden");
  });

  test("under a read rule a forwarded search is refused for the native one, and people and emoji still pass", async () => {
    const read = (tool, args) => ben.call("slack_read", { tool, arguments: args });
    await rule({ kinds: ["dm"], access: "read" });
    expect((await read("slack_search_public_and_private", { query: "x" })).text).toContain(
      "Use Belay's own slack_search instead",
    );
    expect((await read("slack_search_channels", { query: "x" })).text).toContain(
      "Use Belay's own slack_list_channels instead",
    );
    expect((await read("slack_read_list", { list_title: "x" })).text).toContain("cannot tell");
    expect((await read("slack_search_users", { query: "ana" })).isError).toBe(false);
    expect((await read("slack_search_emojis", { query: "eye" })).isError).toBe(false);
    expect((await read("slack_read_channel", { channel_id: channels.eng.id })).text).toContain("slack_read_messages");
    const file = people.ana.shareFile(acme.team.dm(people.ana, people.ben), { name: "a.txt", content: "x" }).id;
    expect((await read("slack_read_channel", { channel_id: people.ana.id })).text).toContain("denies reading");
    expect((await read("slack_read_file", { file_id: file })).text).toContain("denies reading");
  });

  test("no text from a denied conversation appears in any result", async () => {
    const { ana, ben: me, cy } = people;
    const places = [
      { at: channels.eng, name: "eng", kinds: ["public"] },
      { at: channels.secret, name: "secret", kinds: ["private"] },
      { at: channels.partners, name: "partners", kinds: ["public", "shared"] },
      { at: acme.team.dm(ana, me), kinds: ["dm"] },
      { at: acme.team.dm(ana, me, cy), kinds: ["group-dm"] },
    ].map((place, n) => {
      const mark = `canary${n}x`;
      const message = ana.post(place.at, `<@${me.id}> plum ${mark}`);
      ana.reply(message, `plum reply ${mark}`);
      const file = ana.shareFile(place.at, { name: `${mark}.txt`, content: mark }).id;
      return { ...place, mark, message, file };
    });
    for (const to of places) for (const from of places) if (to !== from) forward(to.at, from.message);

    const target = fc.oneof(
      fc
        .constantFrom("public", "private", "shared", "dm", "group-dm")
        .map((kind) => ({ typed: { kinds: [kind] }, has: (place) => place.kinds.includes(kind) })),
      fc.constantFrom(...places).map(({ at }) => ({ typed: { channels: at.id }, has: (place) => place.at === at })),
      fc.constantFrom("e*", "*r*", "*s").map((glob) => ({
        typed: { channels: glob },
        has: ({ name }) => Boolean(name?.match(`^${glob.replaceAll("*", ".*")}$`)),
      })),
    );
    const someRules = fc.array(
      fc.record({ verdict: fc.constantFrom("allow", "deny"), access: fc.constantFrom("read", "both"), target }),
      { minLength: 1, maxLength: 3 },
    );
    const property = fc.asyncProperty(someRules, async (rules) => {
      const added = [];
      for (const { target, ...rest } of rules) added.push(...(await rule({ ...rest, ...target.typed })));
      // Catch-ups keep to a minute's share of Slack's limits.
      await belay.advance(61_000);
      const calls = [
        ["slack_search", { query: "plum" }],
        ["slack_catch_up", {}],
        ["slack_read", { tool: "slack_search_public_and_private", arguments: { query: "plum" } }],
        ...places.flatMap(({ at, message, file }) => [
          ...["me", "bot"].flatMap((as) => [
            ["slack_read_messages", { channel: at.id, as }],
            ["slack_read_file", { file, as }],
          ]),
          ["slack_read_thread", { channel: message.permalink }],
          ["slack_read", { tool: "slack_read_thread", arguments: { channel_id: at.id, message_ts: message.ts } }],
          ["slack_read", { tool: "slack_read_file", arguments: { file_id: file } }],
        ]),
      ];
      const seen = (await Promise.all(calls.map(([tool, args]) => ben.call(tool, args))))
        .map(({ text }) => text)
        .join("\n");
      for (const { id } of added) await removeRule(belay.core, await acme.operator(), id);
      for (const place of places) {
        const said = (verdict) =>
          rules.filter((each) => each.verdict === verdict).map(({ target }) => target.has(place));
        const open = !said("deny").includes(true) && (said("allow").length === 0 || said("allow").includes(true));
        expect(seen.includes(place.mark), place.mark).toBe(open);
      }
    });
    await fc.assert(property, { seed: 7, numRuns: 20 });
  });
});

describe("what Slack denies a member, the bot does not give them", () => {
  test("another person's DM with the bot can be written to, and never read", async () => {
    const dm = acme.team.dm(acme.bot, people.cy);
    const message = people.cy.post(dm, "between us");
    expect(await posts(ben, "@cy")).toBe(true);
    for (const [tool, channel] of [
      ["slack_read_messages", "@cy"],
      ["slack_read_messages", dm.id],
      ["slack_read_thread", message.permalink],
    ]) {
      expect((await ben.call(tool, { channel, as: "bot" })).text).toContain("never shows its DM");
    }
  });

  test("a private channel that they are not in answers as one that does not exist", async () => {
    const cy = await acme.connect(people.cy);
    const read = async (channel) => (await cy.call("slack_read_messages", { channel, as: "bot" })).text;
    expect(await read(channels.secret.id)).toBe(await read("C0000000000"));
    expect(await posts(cy, channels.secret.id)).toBe(false);
  });

  test("a key reaches no DM, and its patterns no private channel", async () => {
    const key = await acme.key({ channels: "#*" });
    const dm = acme.team.dm(acme.bot, people.cy);
    expect([await posts(key, "@cy"), await posts(key, dm.id), await posts(key, channels.secret.id)]).toEqual([
      false,
      false,
      false,
    ]);
    expect(await posts(await acme.key({ name: "named", channels: "#secret" }), "#secret")).toBe(true);
  });

  test("a guest acts only as me", async () => {
    const open = await belay.addWorkspace({ settings: { guests: true } });
    const gus = await open.connect(open.people.gus, { identities: ["me"] });
    expect((await gus.call("slack_read_messages", { channel: "eng", as: "bot" })).text).toContain(
      "Guests act only as themselves",
    );
    expect((await gus.call("slack_read_messages", { channel: "eng" })).isError).toBe(false);
  });

  test("another workspace's conversation is out of reach", async () => {
    const other = await belay.addWorkspace();
    other.people.ana.post(other.channels.eng, "theirs");
    for (const as of ["me", "bot"]) {
      expect((await ben.call("slack_read_messages", { channel: other.channels.eng.id, as })).text).toContain(
        "does not exist",
      );
    }
  });
});
