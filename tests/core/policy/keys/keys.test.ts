import { changeSettings, createKey, DAY, disconnect, keysStoppedBy, listKeys, revokeConnection } from "@belay/core";
import { connections, ledger } from "@belay/db";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { splitChannels } from "../../../../packages/core/src/policy/keys/channels.ts";
import { errorIn, rowsIn, signedIn } from "../../../gateway/console/browse.ts";
import { approver } from "../../../support/cards.ts";
import { startBelay } from "../../../support/index.ts";
import { ledgerOf, receiptIn } from "../../../support/records.ts";
import { registeredClient, submitConsent, visitor } from "../../../support/sign-in.ts";

let belay;
let acme;
let ana;
beforeAll(async () => {
  belay = await startBelay();
  acme = await belay.addWorkspace();
  ana = await acme.member(acme.people.ana);
});
afterAll(() => belay.close());

const make = async (typed, actor = ana) =>
  (await createKey(belay.core, actor, { name: "ci", level: "send", channels: "#eng", ...typed })).connection;
const refusal = (typed, actor) =>
  make(typed, actor).then(
    () => undefined,
    (problem) => problem,
  );

test("a key posts as the bot in its own channels alone, and is stored as a hash", async () => {
  const { team, bot, people } = acme;
  const open = team.addChannel({ name: "alerts-prod", members: [people.ana] });
  const closed = team.addChannel({ name: "alerts-security", private: true, members: [people.ana, bot] });
  const key = await acme.key({ channels: "#eng, #alerts-*" });
  const post = (channel) => key.call("slack_post_message", { channel: channel.id, text: "built" });
  for (const channel of [acme.channels.eng, open]) {
    await post(channel);
    expect(channel.messages.at(-1)).toMatchObject({ text: "built", author: { id: bot.id } });
  }
  for (const channel of [closed, acme.channels.general]) expect((await post(channel)).isError).toBe(true);
  const stored = [await belay.core.db.select().from(connections), await belay.core.db.select().from(ledger)];
  expect(JSON.stringify(stored)).not.toContain(key.bearer);
});

test("channels are read as people paste them", async () => {
  const { eng, general, random, secret } = acme.channels;
  const link = `https://${acme.slug}.slack.com/archives/${random.id}`;
  const { channels } = await make({
    channels: ` ENG,#eng;\r\n<#${general.id}|general>  ${link}, '${secret.id}' #Alerts-*,`,
  });
  expect(channels.named.map(({ name }) => name)).toEqual(["eng", "general", "random", "secret"]);
  expect(channels.named[0].id).toBe(eng.id);
  expect(channels.patterns).toEqual(["alerts-*"]);
});

test("whatever divides a list, it reads the same", () => {
  const names = fc.uniqueArray(fc.stringMatching(/^[a-z][a-z0-9_-]{0,12}$/), { minLength: 1, maxLength: 8 });
  const gap = fc.string({ unit: fc.constantFrom(",", " ", "\n", "\r\n", "\t", ";", "\u00a0"), minLength: 1 });
  fc.assert(
    fc.property(names, gap, (list, between) => {
      expect(splitChannels(between + list.join(between) + between)).toEqual(splitChannels(JSON.stringify(list)));
      expect(splitChannels(list.join(between)).names).toEqual(list);
    }),
    { seed: 1 },
  );
});

test("a key names no DM, and nothing that does not exist", async () => {
  const { people, bot, team } = acme;
  const dms = [team.dm(people.ana, bot).id, team.dm(people.ana, people.ben, bot).id, "@ana", people.ana.email];
  for (const actor of [ana, await acme.operator()])
    for (const channels of [...dms, people.ana.id])
      expect(await refusal({ channels }, actor)).toMatchObject({
        field: "channels",
        message: expect.stringContaining("DM"),
      });
  expect((await refusal({ channels: "#eng #genral" })).message).toContain("#general");
  for (const channels of ["", " , ", "C0NOSUCH123", "#a/*", "#c ".repeat(101)])
    expect(await refusal({ channels })).toMatchObject({ field: "channels" });
});

test("an admin neither names nor sees a private channel that they are not in", async () => {
  const hidden = acme.team.addChannel({ name: "layoffs", private: true, members: [acme.people.ben, acme.bot] });
  expect(await refusal({ channels: "#layoffs" })).toMatchObject({ field: "channels" });
  expect((await refusal({ channels: hidden.id })).message).not.toContain("layoffs");

  const operator = await acme.operator();
  const { id } = await make({ channels: "#layoffs #eng" }, operator);
  const listed = async (actor) => (await listKeys(belay.core, actor)).find((key) => key.id === id);
  expect((await listed(operator)).channels).toEqual(["#layoffs", "#eng"]);
  expect((await listed(ana)).channels).toEqual([hidden.id, "#eng"]);
  expect(JSON.stringify([await listed(ana), await belay.core.db.select().from(ledger)])).not.toContain("layoffs");
});

test("approvals need an approver who belongs here", async () => {
  const { ben, oli, gus } = acme.people;
  expect(await make({})).toMatchObject({ approval: "leaks", approver: null });
  expect(await make({ approval: " Never " })).toMatchObject({ approval: "never", approver: null });
  expect(await make({ approver: "@ben", approval: "leaks" })).toMatchObject({ approval: "leaks" });
  expect(await refusal({ approval: "sometimes" })).toMatchObject({ field: "approval" });
  expect(await make({ approver: " @Ben " })).toMatchObject({ approval: "risky", approver: ben.id });
  expect(await make({ approver: ben.email, approval: "Always" })).toMatchObject({ approval: "always" });
  for (const typed of [{ approval: "risky" }, ...[oli, gus, acme.bot].map(({ id }) => ({ approver: id }))])
    expect(await refusal(typed)).toMatchObject({ field: "approver" });
});

describe("a key with no approver", () => {
  const PRIVATE = "The board agreed on Monday to close the Leeds office before spring";
  const PASSWORD = "Log in with password=hunter22xyz";

  /** A key that has read a private channel, and the admin at the console. */
  async function start(typed = {}) {
    const own = await belay.addWorkspace();
    const key = await own.key({ channels: "#eng, #secret", ...typed });
    own.people.ana.post(own.channels.secret, PRIVATE);
    await key.call("slack_read_messages", { channel: "#secret" });
    const admin = await signedIn(belay, own, own.people.ana);
    return {
      ...{ own, key, admin, base: `/keys/${key.connection.id}` },
      post: (text, channel = "#eng") => key.call("slack_post_message", { channel, text }),
      sent: () => own.channels.eng.messages.map(({ text }) => text),
      row: async () => rowsIn((await admin.get("/keys")).text)[0].replace(/<dialog.*?<\/dialog>/gs, ""),
    };
  }

  test("is refused a quotation and a secret, with the fix, and nothing else", async () => {
    const { key, post, sent, row } = await start();
    expect((await post(PRIVATE)).text).toMatch(/Refused.*repeats words.*Leave that out.*"never"/s);
    expect((await post(PASSWORD)).text).toMatch(/Refused.*holds a secret.*Leave that out.*"never"/s);
    const upload = await key.call("slack_upload_file", { channel: "#eng", filename: "a.txt", content: PRIVATE });
    expect(upload.text).toMatch(/Refused.*repeats words/s);
    expect(sent()).toEqual([]);

    for (const result of [await post("@channel built"), await post(PRIVATE, "#secret")])
      expect(result.isError, result.text).toBe(false);
    const channel = /https?:[^)]+/.exec((await post("oops")).text)[0];
    expect((await key.call("slack_delete_message", { channel })).isError).toBe(false);
    expect(sent()).toHaveLength(1);

    expect((await key.call("slack_whoami")).text).toMatch(/mode: leaks.*Nobody can approve.*secret.*refused/s);
    expect(await row()).toContain("Secrets and quotations are refused");
    expect(await row()).not.toMatch(/writes are refused/i);
  });

  test("cannot undo a post that someone has replied to", async () => {
    const { own, key, post, sent } = await start();
    const receipt = receiptIn(await post("built"));
    own.people.ben.reply(own.channels.eng.messages[0], "thanks");
    expect((await key.call("slack_undo", { receipt })).text).toContain("a person must take it back");
    expect(sent()).toEqual(["built"]);
  });

  test("sends anything once an admin chooses never, which the ledger records", async () => {
    const { own, key, admin, base, post, sent, row } = await start();
    expect(errorIn((await admin.post(`${base}/approval`, { approval: "risky" })).text)).toContain("approver");
    expect(errorIn((await admin.post(`${base}/approval`)).text)).toContain("Choose");
    expect((await admin.post(`${base}/approval`, { approval: "never" })).status).toBe(303);
    await post(PASSWORD);
    expect(sent()).toEqual([PASSWORD]);
    expect(await row()).toContain("Leaks are not checked");
    expect((await key.call("slack_whoami")).text).not.toContain("Nobody can approve");
    expect((await ledgerOf(belay.core, own.id)).filter(({ tool }) => tool === "key.approval")).toMatchObject([
      { memberId: admin.member.id, detail: { connection: key.connection.id, approval: "never" } },
    ]);
  });

  test("is loosened only by an admin who is in its private channels, and tightened by any", async () => {
    const { own, admin, base, post } = await start({ approval: "never" });
    own.people.ana.leave(own.channels.secret);
    await belay.settle();
    expect((await admin.post(`${base}/approval`, { approval: "leaks" })).status).toBe(303);
    expect((await admin.post(`${base}/approval`, { approval: "never" })).text).toContain("not in its private channel");
    expect((await post(PASSWORD)).isError).toBe(true);
  });

  test("has those two held instead, once it is given an approver", async () => {
    const { own, admin, base, post, sent, row } = await start();
    expect(await row()).toContain("Name one");
    await admin.post(`${base}/approver`, { approver: "@ben" });
    const ben = approver(own, own.people.ben);
    expect((await ben.answer("Reject", () => post("@channel built"))).card).toBeUndefined();
    expect((await ben.answer("Approve", () => post(PASSWORD))).shown).toContain("holds a secret");
    expect(sent()).toHaveLength(2);
    expect(await row()).not.toContain("refused");
  });

  test("is under the workspace's cap in either mode, and leaks is neither a cap nor a member's choice", async () => {
    const { own, key, admin, base, post, row } = await start();
    const { connection } = await own.grant(own.people.ana);
    const change = await admin.post(`/connections/${connection.id}/change`, { approval: "leaks" });
    expect(errorIn(change.text)).toContain("allows: always, risky, never.");
    const oauth = await registeredClient(own.mcpUrl);
    const consent = await submitConsent(visitor(), oauth.authorizeUrl(), { approval: "leaks" });
    expect(errorIn(consent.text)).toContain("allows: always, risky, never.");
    await expect(changeSettings(belay.core, admin, { loosestApproval: "leaks" })).rejects.toThrow(
      "always, risky, never",
    );

    expect(await keysStoppedBy(belay.core, admin, { loosestApproval: "risky" })).toMatchObject([{ name: "ci" }]);
    await changeSettings(belay.core, admin, { loosestApproval: "risky" });
    for (const approval of ["leaks", "never"]) {
      await admin.post(`${base}/approval`, { approval });
      expect((await post("@channel built")).text).toContain("the key has no approver");
      expect(await row()).toMatch(/When risky, by Limits.*Risky writes are refused/s);
    }
    expect((await key.call("slack_whoami")).text).toMatch(/mode: risky.*Nobody can approve.*risky write is refused/s);
  });
});

test("questions default to a person, and to one of the key's own channels", async () => {
  const asks = { askPerson: acme.people.cy.id, askChannel: acme.channels.eng.id };
  expect(await make({ channels: "#e*", ask: "cy", askIn: "ENG" })).toMatchObject(asks);
  expect(await refusal({ askIn: "#general" })).toMatchObject({ field: "askIn" });
  expect(await refusal({ ask: "@nobody" })).toMatchObject({ field: "ask" });
});

test("only an admin makes or lists keys, within the workspace's cap, and only with a bot", async () => {
  const other = await belay.addWorkspace();
  const ben = await other.member(other.people.ben);
  expect(await refusal({}, ben)).toMatchObject({ code: "forbidden" });
  await expect(listKeys(belay.core, ben)).rejects.toMatchObject({ code: "forbidden" });
  expect(await listKeys(belay.core, await other.operator())).toEqual([]);
  expect(await refusal({ name: " \n" })).toMatchObject({ field: "name" });
  await changeSettings(belay.core, await other.operator(), { maxLevel: "read" });
  expect(await refusal({}, await other.operator())).toMatchObject({ field: "level" });
  await disconnect(belay.core, await other.operator(), "bot");
  expect(await refusal({ level: "read" }, await other.operator())).toMatchObject({ code: "no_bot" });
});

test("a key stops when it expires or is revoked", async () => {
  expect((await make({ expires: "Never" })).expiresAt).toBeNull();
  expect((await make({ expires: "2099-01-31" }, await acme.operator())).expiresAt).toBe(Date.UTC(2099, 1) - 1);
  for (const expires of ["2001-01-01", "soon", "30"])
    expect(await refusal({ expires })).toMatchObject({ field: "expires" });

  const [brief, lasting] = [await acme.key({ expires: "2 days" }), await acme.key()];
  await brief.call("slack_whoami");
  await belay.advance(2 * DAY);
  await expect(brief.call("slack_whoami")).rejects.toThrow();
  expect((await lasting.call("slack_whoami")).isError).toBeFalsy();
  await revokeConnection(belay.core, ana, lasting.connection.id);
  await expect(lasting.call("slack_whoami")).rejects.toThrow();

  const listed = await listKeys(belay.core, ana);
  expect(listed.find(({ id }) => id === brief.connection.id).lastUsedAt).toBeGreaterThan(0);
  expect(listed.map(({ id }) => id)).not.toContain(lasting.connection.id);
});
