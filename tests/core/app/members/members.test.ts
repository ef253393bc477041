import {
  authenticate,
  changeConnection,
  consoleAgent,
  cutOff,
  disconnect,
  findMember,
  HOUR,
  listConnections,
  listMembers,
  loadAgent,
  MINUTE,
  recheckMember,
  restore,
  revokeConnection,
  saveToken,
  sessionMember,
  setRole,
  updateWorkspace,
} from "@belay/core";
import { jobs, ledger, members, workspaces } from "@belay/db";
import { and, eq, like, lte, sql } from "drizzle-orm";
import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { startBelay, until } from "../../../support/index.ts";
import { isAccepted, registeredClient } from "../../../support/sign-in.ts";

let belay;
let core;
let second;
let acme;
let ana;
let ben;
beforeAll(async () => {
  belay = await startBelay();
  core = belay.core;
  second = await belay.replica();
});
beforeEach(async () => {
  await core.db.delete(workspaces);
  acme = await belay.addWorkspace();
  ana = await acme.member(acme.people.ana, null);
  ben = await acme.grant(acme.people.ben);
});
afterAll(() => belay.close());

const rowOf = (person) => findMember(core, acme.id, person.id);
const refused = (promise, code) => expect(promise).rejects.toMatchObject({ code });
const changes = async () => (await core.db.select().from(ledger).orderBy(ledger.at)).map(({ tool }) => tool);

describe("roles", () => {
  test("only an admin changes them, and only in their own workspace", async () => {
    const other = await belay.addWorkspace();
    const stranger = await other.member(other.people.ana);
    await refused(listMembers(core, ben), "forbidden");
    await setRole(core, ana, ben.member.id, " Auditor ");
    const auditor = { ...ben, member: await rowOf(acme.people.ben) };
    expect((await listMembers(core, auditor)).items.map(({ name }) => name)).toEqual(["Ana Admin", "Ben Brook"]);
    for (const change of [setRole, cutOff, restore]) {
      await refused(change(core, auditor, ben.member.id, "admin"), "forbidden");
      await refused(change(core, stranger, ben.member.id, "admin"), "not_found");
    }
    await refused(setRole(core, ana, ben.member.id, "owner"), "invalid_choice");
    await refused(setRole(core, ana, ana.member.id, "member"), "slack_admin");
    expect((await changes()).filter((action) => action === "member.role")).toHaveLength(1);
  });

  test("a search is for text, not a pattern", async () => {
    const found = async (query) => (await listMembers(core, ana, { query })).total;
    expect([await found(" @BEN"), await found(acme.people.ben.id), await found("%"), await found("\0")]).toEqual([
      1, 1, 0, 2,
    ]);
  });

  test("the last admin stays, even when two remove each other at once", async () => {
    await refused(cutOff(core, ana, ana.member.id), "last_admin");
    await setRole(core, ana, ben.member.id, "admin");
    const admin = { ...ben, member: await rowOf(acme.people.ben) };
    const both = await Promise.allSettled([
      cutOff(core, admin, ana.member.id),
      setRole(second.core, ana, ben.member.id, "member"),
    ]);
    expect(both.map(({ reason }) => reason?.code).sort()).toEqual(["last_admin", undefined]);
  });
});

test("cutting someone off ends all they hold, on every replica, and restoring brings none of it back", async () => {
  const client = await registeredClient(acme.mcpUrl);
  const code = await client.code(acme.people.ben);
  const { cookie } = await acme.session(acme.people.ben);
  const hand = await consoleAgent(core, ben);
  const worksThere = () => isAccepted(`${second.address}/mcp`, ben.bearer);
  expect(await worksThere()).toBe(true);

  await cutOff(core, ana, ben.member.id);
  expect(await isAccepted(acme.mcpUrl, ben.bearer)).toBe(false);
  await until(async () => !(await worksThere()));
  expect(await loadAgent(core, acme.id, hand.connection.id)).toBeUndefined();
  expect(belay.slack.tokens().filter(({ person }) => person === acme.people.ben)).toEqual([]);
  await expect(client.connect(acme.people.ben)).rejects.toThrow("cut off your access");

  await restore(core, ana, ben.member.id);
  expect(await isAccepted(acme.mcpUrl, ben.bearer)).toBe(false);
  expect(await sessionMember(core, ben.workspace, cookie.value)).toBeUndefined();
  expect((await client.redeem(code)).error).toBe("invalid_grant");
  expect((await client.connect(acme.people.ben)).status).toBe(200);
  expect((await consoleAgent(core, ben)).connection.id).toBe(hand.connection.id);
  expect(await changes()).toEqual(expect.arrayContaining(["member.cut-off", "member.restore"]));
});

describe("connections", () => {
  test("a member sees their own, with its last use, and cannot touch another's", async () => {
    const cy = await acme.connect(acme.people.cy);
    await consoleAgent(core, cy);
    expect(await listConnections(core, cy)).toMatchObject([{ id: cy.connection.id, lastUsedAt: null }]);
    await cy.call("slack_whoami");
    expect((await listConnections(core, cy))[0].lastUsedAt).toBeGreaterThanOrEqual(cy.connection.createdAt);
    const key = await acme.key();
    for (const { connection } of [ben, key]) await refused(revokeConnection(core, cy, connection.id), "not_found");
    await refused(changeConnection(core, cy, ben.connection.id, { level: "read" }), "not_found");
    await refused(listConnections(core, cy, ben.member.id), "forbidden");
    await revokeConnection(core, cy, cy.connection.id);
    expect(await listConnections(core, cy)).toEqual([]);
  });

  test("its member changes it within the caps; an admin can only revoke it", async () => {
    const { id } = ben.connection;
    await authenticate(core, ben.bearer);
    await changeConnection(core, ben, id, { level: "read", approval: "always" });
    expect((await authenticate(core, ben.bearer)).connection).toMatchObject({ level: "read", approval: "always" });
    const settings = { ...ben.workspace.settings, maxLevel: "send", loosestApproval: "risky" };
    const capped = { ...ben, workspace: await updateWorkspace(core, acme.id, { settings }) };
    for (const typed of [{ level: "everything" }, { approval: "never" }])
      await refused(changeConnection(core, capped, id, typed), "invalid_choice");
    await refused(changeConnection(core, ana, id, { approval: "never" }), "forbidden");
    await revokeConnection(core, ana, id);
    expect(await authenticate(core, ben.bearer)).toBeUndefined();
  });

  test("a warm token or key costs no query and no JWT work, and a database fault is not a refusal", async () => {
    const bearers = [ben.bearer, (await acme.key()).bearer];
    const cold = await acme.grant(acme.people.cy);
    await until(() => core.bus.up);
    for (const bearer of bearers) await authenticate(core, bearer, acme.slug);
    const verify = vi.spyOn(core.vault, "verify");
    const rename = async (from, to) => {
      for (const table of ["connections", "members", "workspaces"]) {
        await core.db.execute(sql.raw(`alter table ${table}${from} rename to ${table}${to}`));
      }
    };
    await rename("", "_away");
    try {
      for (const bearer of bearers) expect(await authenticate(core, bearer, acme.slug)).toBeDefined();
      expect(verify).not.toHaveBeenCalled();
      await expect(authenticate(core, cold.bearer, acme.slug)).rejects.toThrow("Failed query");
    } finally {
      await rename("_away", "");
      verify.mockRestore();
    }
  });
});

describe("the hourly recheck, when no event comes", () => {
  /** The hour's round, and the part of it that waits for pages. */
  async function anHourPasses() {
    for (const ms of [HOUR, 15 * MINUTE]) {
      await belay.advance(ms);
      // Each step queues the next, which either replica may take.
      const due = () => and(like(jobs.kind, "members.%"), lte(jobs.dueAt, belay.now()));
      await until(async () => (await core.db.$count(jobs, due())) === 0);
    }
  }

  test.each(["a bot", "no bot"])("with %s ends the deactivated and follows Slack's roles", async (bot) => {
    if (bot === "no bot") await disconnect(core, ana, "bot");
    const cy = await acme.grant(acme.people.cy);
    const { cookie } = await acme.session(acme.people.ben);
    await belay.settle();
    acme.people.ben.deactivated = true;
    acme.people.ana.admin = false;
    acme.people.cy.admin = true;
    await anHourPasses();
    expect(await rowOf(acme.people.ben)).toMatchObject({ status: "deactivated" });
    expect(await rowOf(acme.people.ana)).toMatchObject({ slackAdmin: false });
    expect((await loadAgent(core, acme.id, cy.connection.id)).member.slackAdmin).toBe(true);

    acme.people.ben.deactivated = false;
    expect((await acme.member(acme.people.ben)).member.status).toBe("active");
    expect(await loadAgent(core, acme.id, ben.connection.id)).toBeUndefined();
    expect(await sessionMember(core, ben.workspace, cookie.value)).toBeUndefined();
  });

  test("takes the bot and any role from someone who has become a guest", async () => {
    await setRole(core, ana, ben.member.id, "admin");
    await updateWorkspace(core, acme.id, { settings: { ...ben.workspace.settings, guests: true } });
    acme.people.ben.guest = true;
    await anHourPasses();
    const agent = await loadAgent(core, acme.id, ben.connection.id);
    expect(agent).toMatchObject({ member: { guest: true, role: "member" }, connection: { identities: ["me"] } });
    await refused(setRole(core, ana, ben.member.id, "auditor"), "guest");
  });

  test("ends nobody while Slack fails, and ends the sessions that no token can confirm", async () => {
    const { cookie } = await acme.session(acme.people.ana);
    const fault = belay.slack.faults.add({
      method: "users.info",
      kind: "error",
      error: "org_login_required",
      times: 99,
    });
    await anHourPasses();
    fault.remove();
    expect(await sessionMember(core, ana.workspace, cookie.value)).toBeDefined();
    for (const [actor, identity] of [
      [ana, "bot"],
      [ana, "me"],
      [ben, "me"],
    ])
      await disconnect(core, actor, identity);
    await anHourPasses();
    expect(await sessionMember(core, ana.workspace, cookie.value)).toBeUndefined();
  });

  test("keeps a member whom the bot cannot find but their own token can", async () => {
    const fault = belay.slack.faults.add({ method: "users.info", kind: "error", error: "user_not_found" });
    await recheckMember(core, ben.workspace, acme.people.ben.id);
    expect(fault.hits).toBe(1);
    expect(await rowOf(acme.people.ben)).toMatchObject({ status: "active" });
  });

  test.each(["another member can", "nobody can"])(
    "ends the deactivated when the bot cannot tell and %s",
    async (who) => {
      const { token: accessToken } = acme.team.install(acme.team.addApp(), ["chat:write", "channels:history"]);
      await saveToken(core, ana.workspace, "bot", { accessToken, scopes: [] });
      await disconnect(core, ben, "me");
      if (who === "nobody can") await disconnect(core, ana, "me");
      else {
        await recheckMember(core, ben.workspace, acme.people.ben.id);
        expect(await loadAgent(core, acme.id, ben.connection.id)).toBeDefined();
      }
      acme.people.ben.deactivated = true;
      await recheckMember(core, ben.workspace, acme.people.ben.id);
      expect(await loadAgent(core, acme.id, ben.connection.id)).toBeUndefined();
    },
  );

  test("takes pages, not a call each, for a large team", async () => {
    belay.slack.events.drop({ type: "team_join", times: 1200 });
    const people = Array.from({ length: 1200 }, (_, n) => acme.team.addPerson({ name: `p${n}` }));
    const row = ({ id, realName }) => ({
      ...{ id: `mem_${id}`, workspaceId: acme.id, slackUserId: id },
      ...{ name: realName, teams: [acme.team.id], createdAt: belay.now() },
    });
    await core.db.insert(members).values([...people, { id: "UGONE", realName: "Gone" }].map(row));
    people[1100].deactivated = true;
    belay.slack.calls.reset();
    await anHourPasses();
    const ended = await core.db.select().from(members).where(eq(members.status, "deactivated"));
    expect(ended.map(({ name }) => name).sort()).toEqual(["Gone", "P1100"]);
    const askedAbout = new Set(belay.slack.calls.of("users.info").map(({ args }) => args.user));
    expect(askedAbout).toEqual(new Set(["UGONE", people[1100].id]));
    expect(belay.slack.calls.of("users.list").filter(({ args }) => Number(args.limit) === 500)).toHaveLength(3);
  });
});
