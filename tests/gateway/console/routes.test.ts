import { offerRelay, setRole } from "@belay/core";
import { allTables, receipts } from "@belay/db";
import { and, eq } from "drizzle-orm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createApp } from "../../../apps/gateway/src/app.ts";
import { startBelay, until } from "../../support/index.ts";
import { addRule, receiptIn, ticketIn } from "../../support/records.ts";
import { browse, signedIn } from "./browse.ts";

/** Who gets in. `owner` is the one member whose thing the route names. The first match counts. */
const NEEDS: [RegExp, "nobody" | "member" | "owner" | "auditor" | "admin"][] = [
  // These have credentials of their own, or are open by design. Their own tests cover them.
  [/^\w+ \/(\*?$|mcp|oauth\/|\.well-known\/|assets\/|slack\/|setup|uploads\/|skill\.md|healthz|readyz)/, "nobody"],
  [/^\w+ \/w\/:slug\/(mcp|signin|signout|setup\/\*)$/, "nobody"],
  [/^GET \/w\/:slug\/relay\/(plugin\.json|codex\.toml)$/, "nobody"],
  [/^\w+ \/w\/:slug\/relay\b/, "member"],
  [/^\w+ \/w\/:slug\/(inbox\/:ticket|connections\/:id|activity\/:receipt)/, "owner"],
  [/^GET \/w\/:slug(\/|\/connections|\/inbox|\/waiting|\/activity|\/playground)?$/, "member"],
  [/^\w+ \/w\/:slug\/(playground\/:tool|me\/.+)$/, "member"],
  [/^GET \/w\/:slug\/(overview|members|members\/:member|rules|ledger.*|suggest\/\w+)$/, "auditor"],
  [/^\w+ \/w\/:slug\/(setup|members|rules|keys|settings|bot)\b/, "admin"],
];

const HELD_TEXT = "the merger is on Tuesday";

let belay;
let acme;
let routes;
let form;
let visitors;
let ticket;

beforeAll(async () => {
  belay = await startBelay({ waits: "skipped" });
  acme = await belay.addWorkspace();
  const other = await belay.addWorkspace();
  const { ana, ben, cy } = acme.people;
  const agent = await acme.connect(ana, { approval: "risky" });
  const receipt = receiptIn(await agent.call("slack_post_message", { channel: "#eng", text: "hello", as: "bot" }));
  ticket = ticketIn(await agent.call("slack_post_message", { channel: "#eng", text: HELD_TEXT, as: "me" }));
  const [rule] = await addRule(belay.core, acme, { channels: "#random" });
  const key = await acme.key();
  const foreign = await other.session(other.people.ana);
  visitors = {
    stranger: browse(belay, acme),
    // Their own cookie, and its secret under the name of this workspace's.
    foreign: browse(belay, acme, `${foreign.header}; belay_session_${acme.slug}=${foreign.cookie.value}`),
    foreignAtHome: browse(belay, other, foreign.header),
    member: await signedIn(belay, acme, ben),
    auditor: await signedIn(belay, acme, cy),
  };
  await setRole(belay.core, await acme.operator(), visitors.auditor.member.id, "auditor");
  await offerRelay(belay.core, await acme.operator(), true);
  await belay.settle();
  // The note of a delivery is committed a moment after the reply, and would count as a change.
  await until(() => belay.core.db.$count(receipts, and(eq(receipts.id, receipt), eq(receipts.delivered, true))));

  const values = { ticket, receipt, member: agent.member.id, tool: "slack_whoami" };
  const idIn = (path) =>
    (path.includes("/rules") ? rule : path.includes("/keys") ? key.connection : agent.connection).id;
  const app = await createApp(belay.core, { signup: "invite", proxies: 0 });
  routes = [...new Set(app.routes.map(({ method, path }) => `${method} ${path}`))].map((name) => ({
    name,
    needs: NEEDS.find(([pattern]) => pattern.test(name))?.[1],
    path: name.replace(/^\w+ \/w\/:slug/, "").replace(/:(\w+)/g, (_, param) => values[param] ?? idIn(name)),
  }));
  // Good values for every form, so that only who sends them can be the reason for a refusal.
  form = {
    ...{ slug: acme.slug, role: "admin", level: "read", approval: "never", name: "x", channels: "#eng", text: "x" },
    ...{ verdict: "deny", access: "both", retentionDays: "5", maxLevel: "read", loosestApproval: "never", answer: "x" },
  };
});
afterAll(() => belay.close());

const visit = (visitor, { name, path }) => (name.startsWith("GET") ? visitor.get(path) : visitor.post(path, form));
const needing = (...needs) => routes.filter((route) => needs.includes(route.needs));

/** All that the workspace's people have set or sent. */
async function state() {
  const kept = [
    "workspaces",
    "members",
    "connections",
    "rules",
    "tickets",
    "receipts",
    "allowances",
    "slack_tokens",
    "feeds",
  ];
  const tables = allTables().filter(({ name }) => kept.includes(name));
  const rows = await Promise.all(tables.map(({ table }) => belay.core.db.select().from(table)));
  const own = rows.flat().filter((row) => [row.id, row.workspaceId].includes(acme.id) && row.kind !== "console");
  return [own.map((row) => JSON.stringify(row)).sort(), acme.channels.eng.messages.length];
}

test("every route of the app says who gets in", () => {
  expect(needing(undefined).map(({ name }) => name)).toEqual([]);
  expect(needing("member", "owner", "auditor", "admin").length).toBeGreaterThan(50);
});

test.each(["stranger", "foreign"])("a %s is sent to sign in from every route", async (who) => {
  const before = await state();
  for (const route of needing("member", "owner", "auditor", "admin")) {
    const { status, location } = await visit(visitors[who], route);
    expect([status, location?.split("?")[0]], route.name).toEqual([303, `${belay.url}/w/${acme.slug}/signin`]);
  }
  expect(await state()).toEqual(before);
});

test("another workspace's admin reaches nothing by naming it in their own console", async () => {
  const before = await state();
  for (const route of routes.filter(({ name }) => /:(id|ticket|member|receipt)/.test(name))) {
    const { status, text } = await visit(visitors.foreignAtHome, route);
    if (!route.name.endsWith("/clear")) expect([404, 422], route.name).toContain(status);
    expect(text, route.name).not.toContain(HELD_TEXT);
  }
  expect(await state()).toEqual(before);
});

test.each([
  ["member", ["auditor", "admin"]],
  ["auditor", ["admin"]],
])("a %s is refused what is above them or not theirs, and changes nothing", async (who, above) => {
  const before = await state();
  for (const route of needing(...above)) expect((await visit(visitors[who], route)).status, route.name).toBe(403);
  for (const route of needing("owner")) {
    const { status, text } = await visit(visitors[who], route);
    if (!route.name.endsWith("/clear")) expect([403, 404, 422], route.name).toContain(status);
    expect(text, route.name).not.toContain(HELD_TEXT);
  }
  expect(await state()).toEqual(before);
});

test.each([
  ["member", ["member"]],
  ["auditor", ["member", "auditor"]],
])("a %s is let into the rest, where no ticket of another's shows", async (who, open) => {
  for (const route of needing(...open)) {
    const { status, text, location } = await visit(visitors[who], route);
    // This workspace has no feed to switch on.
    expect(route.name.endsWith("/feed/on") ? [422] : [200, 303], route.name).toContain(status);
    expect(location ?? "", route.name).not.toMatch(/\/w\/[^/]+\/signin/);
    for (const secret of [ticket, HELD_TEXT]) expect(text, route.name).not.toContain(secret);
  }
});

test("a form from another site is refused on every route", async () => {
  const { header } = await acme.session(acme.people.ana);
  const before = await state();
  for (const { name, path } of needing("member", "owner", "admin").filter(({ name }) => name.startsWith("POST"))) {
    const headers = { cookie: header, origin: "https://elsewhere.example" };
    const body = new URLSearchParams(form);
    const response = await fetch(`${belay.url}/w/${acme.slug}${path}`, { method: "POST", headers, body });
    expect(response.status, name).toBe(403);
  }
  expect(await state()).toEqual(before);
});
