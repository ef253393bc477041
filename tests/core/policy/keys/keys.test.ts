import { changeSettings, createKey, DAY, disconnect, listKeys, revokeConnection } from "@belay/core";
import { connections, ledger } from "@belay/db";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { splitChannels } from "../../../../packages/core/src/policy/keys/channels.ts";
import { startBelay } from "../../../support/index.ts";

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
  expect(await make({})).toMatchObject({ approval: "never", approver: null });
  expect(await make({ approver: " @Ben " })).toMatchObject({ approval: "risky", approver: ben.id });
  expect(await make({ approver: ben.email, approval: "Always" })).toMatchObject({ approval: "always" });
  for (const typed of [{ approval: "risky" }, ...[oli, gus, acme.bot].map(({ id }) => ({ approver: id }))])
    expect(await refusal(typed)).toMatchObject({ field: "approver" });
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
