// What agents and people see, kept whole so that a change shows in a diff. `npm run docs` rewrites the snapshots, and
// the blocks of the manual that show them.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { joinRelay, offerRelay, setAway, TOOLS } from "@belay/core";
import type { Message } from "@belay/sandbox";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { markdownFiles, ROOT } from "../../../docs/pages.ts";
import { approver, wordsOn } from "../../../support/cards.ts";
import { startBelay, until } from "../../../support/index.ts";
import { addRule, receiptIn } from "../../../support/records.ts";
import { asRead, idFixer, withExamples } from "./examples.ts";
import { NOW, type Scene, setScene } from "./scene.ts";

const CARDS = ["approval-card", "leak-card", "several-card", "question-card", "relay-card"];
const REFUSALS = ["rejected", "denied-by-rule"];
const VARIANTS = ["post-to-several", "several-messages", "scheduled-post", "count", "search-threads"];
const NAMES = [...TOOLS.map(({ name }) => name), ...VARIANTS, ...CARDS, ...REFUSALS];

const examples = new Map<string, string>();
let belay;

beforeAll(async () => {
  // This stops the date, and leaves timers running.
  vi.setSystemTime(NOW);
  belay = await startBelay();
  await play(await setScene(belay));
});
afterAll(async () => {
  vi.useRealTimers();
  await belay.close();
});

async function play({ acme, agent, plan, review, log }: Scene) {
  const { ana, ben, cy } = acme.people;
  const fixIds = idFixer(acme.team);
  // A wait's cursor holds a place in the order of intake, which depends on how events were batched.
  const fixCursor = (text: string) => text.replace(/(?<=cursor \d+\.\d+\.)\d+/, "227");
  const keep = (name: string, text: string) =>
    examples.set(name, `${fixIds(name, fixCursor(text)).replaceAll(belay.url, "https://belay.example.com")}\n`);
  const cardIn = (messages: () => Message[], heading: string) =>
    until(() => messages().find((message) => wordsOn(message).startsWith(heading)));

  /** Keeps a call with its result. If the call is held, Ben presses a button, and the card can be kept too. */
  async function call(tool: string, args = {}, { name = tool, card: cardName = "", press = "Approve" } = {}) {
    const { card, result } = await approver(acme, ben).watch(() => agent.call(tool, args));
    if (cardName) keep(cardName, asRead(card));
    if (card) await ben.press(card, press);
    const { text, isError } = await result;
    expect(isError, text).toBe(REFUSALS.includes(name));
    keep(name, `${tool} ${JSON.stringify(args, null, 1).replace(/\n */g, " ")}\n\n${text}`);
    await belay.settle();
    return { text };
  }

  await call("slack_whoami");
  // DMs are listed in the order of their IDs, which are random.
  await call("slack_list_channels", { query: "#" });
  await call("slack_list_users", { query: "@oncall" });
  await call("slack_read_messages", { channel: "#eng", since: "today", threads: true });
  await call("slack_read_thread", { channel: plan.permalink });
  await call("slack_search", { query: "migration", in: "#eng" });
  await call("slack_read_messages", { channel: "#eng", count: "author", threads: true }, { name: "count" });
  await call("slack_read_file", { file: log.id, find: "fatal" });
  await call("slack_wait", { channel: "#deploys", from: "deploybot", contains: "build 42", since: "2m" });

  const release = { channel: "#releases", text: "Version 2.4 is out.", as: "me" };
  const posted = await call("slack_post_message", release, { card: "approval-card" });
  const messageTs = acme.team.channel("releases").messages[0].ts;
  await call("slack_edit_message", { channel: "#releases", messageTs, text: "Version 2.4.1 is out." });
  await call("slack_undo", { receipt: receiptIn(posted) });
  const notice = { channel: "#releases", also: ["#support"], text: "Version 2.4 ships at noon.", as: "bot" };
  await call("slack_post_message", notice, { name: "post-to-several" });
  await call("slack_delete_message", { channel: acme.team.channel("support").messages[0].permalink });
  const reminder = { channel: "me", text: "Renew the certificate", at: "tomorrow 9am", as: "bot" };
  await call("slack_post_message", reminder, { name: "scheduled-post" });
  const upload = { channel: "#deploys", filename: "timings.csv", content: "step,seconds\nmigrate,30\n", as: "bot" };
  await call("slack_upload_file", upload);
  await call("slack_set_status", { text: "Releasing 2.4", emoji: "rocket", until: "noon" });
  const incident = { channel: "inc-checkout", create: "public", invite: ["@oncall"], topic: "Checkout is down" };
  await call("slack_manage_channel", { ...incident, addBot: true, as: "me" });

  await call("slack_tools");
  const canvas = { title: "Rollback plan", content: "Deploy 2.3 again, and then restore the index." };
  await call("slack_act", { tool: "slack_create_canvas", arguments: canvas });

  const question = { question: "Deploy 2.4 to production?", options: ["Yes", "No"], to: ["@ana", "@cy"], need: "all" };
  const asked = call("ask_on_slack", { ...question, channel: "#deploys" });
  const questionCard = await cardIn(() => acme.team.channel("deploys").messages, "Belay question");
  keep("question-card", asRead(questionCard));
  for (const person of [ana, cy]) {
    await person.press(questionCard, "Yes");
    await belay.settle();
  }
  await asked;

  // The catch-up reads a DM, so the leak guard holds the writes that follow it.
  await call("slack_catch_up");
  const leak = { channel: "#support", text: "Note that Globex will not renew unless we ship the export.", as: "bot" };
  await call("slack_post_message", leak, { name: "rejected", card: "leak-card", press: "Reject" });
  await call("slack_reply_thread", { channel: review.permalink, text: "Yes, by eleven.", as: "me" });
  await call("slack_add_reaction", { channel: review.permalink, emoji: "eyes", as: "me" });
  await call("slack_mark_read", { channel: "#eng", messageTs: review.ts });
  await call("slack_search", { query: "timed out", threads: true }, { name: "search-threads" });
  await call("slack_read", { tool: "slack_read_user_profile", arguments: { user_id: cy.id } });

  await offerRelay(belay.core, await acme.operator(), true);
  await joinRelay(belay.core, await acme.member(ben), true);
  await setAway(belay.core, await acme.member(ben), true);
  const prompt = { event: "PermissionRequest", tool: "Bash", input: JSON.stringify({ command: "npm run migrate" }) };
  const hook = agent.call("belay_hook", { ...prompt, session: "one", folder: "/home/ben/shop", seconds: 3600 });
  const relayCard = await cardIn(() => acme.team.dm(acme.bot, ben).all, "Belay relay");
  keep("relay-card", asRead(relayCard));
  await ben.press(relayCard, "Allow");
  await hook;

  await addRule(belay.core, acme, { access: "write", channels: "#general" });
  await call("slack_post_message", { channel: "#general", text: "Hello", as: "bot" }, { name: "denied-by-rule" });

  const more = [
    { channel: "#eng", threadTs: plan.ts, text: "The migration is fixed." },
    { channel: "@cy", text: "Thanks for the log." },
  ];
  const answers = { channel: "@ana", text: "The export ships in February.", more, as: "me" };
  await call("slack_post_message", answers, { name: "several-messages", card: "several-card" });
}

test.each(NAMES)("%s is as in its snapshot", async (name) => {
  expect(examples.has(name), `Add a call of ${name} to \`play\`, and run \`npm run docs\`.`).toBe(true);
  await expect(examples.get(name)).toMatchFileSnapshot(`results/${name}.snap`);
});

test("no example goes unchecked, and no snapshot is left over", () => {
  const kept = readdirSync(new URL("results", import.meta.url)).map((file) => file.replace(/\.snap$/, ""));
  expect([...examples.keys(), ...kept].filter((name) => !NAMES.includes(name))).toEqual([]);
});

const read = (page: string) => readFileSync(join(ROOT, page), "utf8");

test.each(markdownFiles().filter((page) => /^<!-- example:/m.test(read(page))))(
  "%s shows the snapshots as they are (`npm run docs` rewrites it)",
  async (page) => {
    await expect(withExamples(read(page), examples)).toMatchFileSnapshot(join(ROOT, page));
  },
);
