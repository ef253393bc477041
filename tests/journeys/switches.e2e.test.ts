import { findMember, MINUTE, removeWorkspace } from "@belay/core";
import { mentions } from "@belay/db";
import { defaultSwitches } from "@belay/sandbox";
import { eq } from "drizzle-orm";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startBelay, until } from "../support/index.ts";
import { receiptIn } from "../support/records.ts";
import { isAccepted, registeredClient } from "../support/sign-in.ts";
import { ALONG_WITH, TURNED } from "./switch-values.ts";

let belay;
beforeAll(async () => {
  belay = await startBelay();
});
afterAll(() => belay.close());

async function signIn() {
  // Slack's own choice to rotate shows only on an app that has not asked for it.
  const rotation = !belay.slack.switches.loopbackRotates;
  const acme = await belay.addWorkspace({ rotation, app: { pkce: true } });
  const oauth = await registeredClient(acme.mcpUrl);
  const choices = { identities: ["me", "bot"], level: "everything", approval: "risky" };
  const { access_token: bearer } = await oauth.connect(acme.people.ben, choices);
  const client = await acme.client(bearer);
  const dm = acme.team.dm(acme.bot, acme.people.ben);

  async function call(tool, args = {}) {
    const { text, isError } = await client.call(tool, args);
    expect(isError, `${tool}: ${text}`).toBe(false);
    return text;
  }
  async function allPages(tool, args) {
    const pages = [];
    let cursor;
    do {
      pages.push(await call(tool, { ...args, cursor }));
      cursor = /^\[More: cursor ([^\]\s]+)/m.exec(pages.at(-1))?.[1];
    } while (cursor);
    return pages.join("\n");
  }
  /** Makes a call, and presses the button if a card or question with it comes to Ben's DM. */
  async function pressing(label, tool, args) {
    let ended = false;
    const seen = dm.messages.length;
    const result = call(tool, args);
    const end = () => (ended = true);
    result.then(end, end);
    const card = () => dm.messages.slice(seen).find(({ buttons }) => buttons.length > 0);
    await until(() => ended || card());
    if (!ended) await acme.people.ben.press(card(), label);
    return result;
  }
  return { ...acme, ...acme.people, ...acme.channels, bearer, client, dm, call, allPages, pressing };
}

async function read({ ana, cy, eng, call, allPages }) {
  const steps = Array.from({ length: 20 }, (_, n) => `step-${n}`);
  const parent = ana.post(eng, "walnut rollout");
  for (const step of steps) cy.reply(parent, step);
  expect(await allPages("slack_list_channels", {})).toContain("secret");
  expect(await allPages("slack_read_messages", { channel: "#eng" })).toContain("walnut rollout");
  const thread = await allPages("slack_read_thread", { channel: parent.permalink, limit: 12 });
  expect(thread.match(/step-\d+/g)).toEqual(steps);
  const file = ana.shareFile(eng, { name: "notes.txt", content: "kiln notes" });
  expect(await call("slack_read_file", { file: file.id })).toContain("kiln notes");
}

async function search({ ana, ben, eng, app, call, allPages }) {
  ana.post(eng, { text: `<@${ben.id}> can you look at the quince?`, at: belay.now() - 2 * MINUTE });
  expect(await call("slack_catch_up")).toContain("quince");
  ben.withdrawScopes(app, "search:read.mpim");
  if (belay.slack.switches.searchLoses > 0) return;
  expect(await allPages("slack_search", { query: "quince" })).toContain("look at the quince");
}

async function postWithApproval({ ben, eng, dm, pressing }) {
  const before = eng.all.length;
  await pressing("Approve", "slack_post_message", { channel: "#eng", text: "**Ready** to ship", as: "me" });
  expect(dm.messages).toHaveLength(1);
  const [posted, ...more] = eng.all.slice(before);
  expect([posted.author.id, posted.text.split("\n")[0], more.length]).toEqual([ben.id, "*Ready* to ship", 0]);
}

async function editAndUndo({ eng, call, pressing }) {
  const text = await call("slack_post_message", { channel: "#eng", text: "draft", as: "bot" });
  const posted = eng.messages.at(-1);
  await pressing("Approve", "slack_edit_message", { channel: posted.permalink, text: "final", as: "bot" });
  expect(posted.text).toBe("final");
  await pressing("Approve", "slack_undo", { receipt: receiptIn({ text }) });
  expect(eng.find(posted.ts)).toBeUndefined();
}

async function upload({ eng, call, pressing }) {
  const args = { channel: "#eng", filename: "a.txt", content: "café", comment: "The **log**", as: "bot" };
  const text = await call("slack_upload_file", args);
  const shared = eng.messages.at(-1);
  expect(JSON.stringify(shared.json)).toContain("log");
  expect(await call("slack_read_file", { file: shared.json.files[0].id })).toContain("café");
  await pressing("Approve", "slack_undo", { receipt: receiptIn({ text }) });
  expect(eng.find(shared.ts)).toBeUndefined();
}

async function uploadAsMe({ id, dm, pressing }) {
  await pressing("Approve", "slack_upload_file", { channel: dm.id, filename: "b.txt", content: "b", as: "me" });
  await belay.settle();
  expect(dm.messages.filter(({ json }) => json.files)).toHaveLength(1);
  expect(await belay.core.db.$count(mentions, eq(mentions.workspaceId, id))).toBe(0);
}

async function ask({ ben, dm, call, pressing }) {
  expect(await pressing("Blue", "ask_on_slack", { question: "Which?", options: ["Red", "Blue"] })).toMatch(
    /answered.*Blue/s,
  );
  const answer = call("ask_on_slack", { question: "What name?" });
  ben.reply(await until(() => dm.messages.find(({ json }) => JSON.stringify(json).includes("What name?"))), "Medlar");
  expect(await answer).toContain("Medlar");
}

async function forward({ team, app, client, call, pressing }) {
  app.mcp = false;
  expect((await client.call("slack_tools")).text).toContain("switched off");
  app.mcp = true;
  expect(await call("slack_tools")).toContain("slack_create_canvas");
  await pressing("Approve", "slack_act", { tool: "slack_create_canvas", arguments: { title: "Plan", content: "Fig" } });
  const [canvas_id] = team.canvases.keys();
  expect(await call("slack_read", { tool: "slack_read_canvas", arguments: { canvas_id } })).toContain("Fig");
}

async function renewTokens({ team, call }) {
  await belay.advance(2 * MINUTE);
  belay.slack.expireTokens(team);
  const [canvas_id] = team.canvases.keys();
  expect(await call("slack_read", { tool: "slack_read_canvas", arguments: { canvas_id } })).toContain("Fig");
  await call("slack_read_messages", { channel: "#eng", as: "bot" });
}

async function leave({ id, ben, team, app, mcpUrl, bearer, row }) {
  ben.deactivate();
  await belay.settle();
  expect((await findMember(belay.core, id, ben.id)).status).toBe("deactivated");
  expect(await isAccepted(mcpUrl, bearer)).toBe(false);
  team.uninstall(app);
  await belay.settle();
  expect((await row()).botUserId).toBeNull();
}

async function runJourneys(switches) {
  Object.assign(belay.slack.switches, defaultSwitches(), switches);
  const world = await signIn();
  for (const journey of [
    read,
    search,
    postWithApproval,
    editAndUndo,
    upload,
    uploadAsMe,
    ask,
    forward,
    renewTokens,
    leave,
  ])
    await expect.soft(journey(world), journey.name).resolves.toBeUndefined();
  // Its jobs would slow the next test's.
  await removeWorkspace(belay.core, await world.operator());
}

test("every switch is changed, to something other than its default", () => {
  for (const [name, value] of Object.entries(defaultSwitches())) {
    expect(TURNED[name]?.length, name).toBeGreaterThan(0);
    expect(TURNED[name], name).not.toContainEqual(value);
  }
});

test("the main journeys work with no switch changed", () => runJourneys({}));

// A run for each value takes over a minute in all. Distributing them in turn keeps related switches in different runs.
const RUNS = 8;
const turns = Object.entries(TURNED).flatMap(([name, values]) => values.map((value) => [name, value]));
const runs = Array.from({ length: RUNS }, (_, run) => Object.fromEntries(turns.filter((_, at) => at % RUNS === run)));

test.each(runs.map((turned) => [JSON.stringify(turned), turned]))("the main journeys work with %s", (_, turned) =>
  runJourneys(Object.assign({}, ...Object.keys(turned).map((name) => ALONG_WITH[name]), turned)),
);
