import { DAY } from "@belay/core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";

// Like 2027, it starts on a Friday.
const NEW_YEAR = Date.parse("2038-01-01T10:00:00-05:00");

let belay, acme, dee, ana, channel;
beforeAll(async () => {
  belay = await startBelay();
  await belay.advance(NEW_YEAR - belay.now());
  acme = await belay.addWorkspace();
  ({ ana } = acme.people);
  const person = acme.team.addPerson({ name: "dee", tz: "America/New_York" });
  channel = acme.team.addChannel({ name: "équipe", members: [ana, person, acme.bot] });
  dee = await acme.connect(person);
});
afterAll(() => belay.close());

const read = async (args) => (await dee.call("slack_read_messages", { channel: channel.id, ...args })).text;

describe("times", () => {
  test.each([
    ["12/25/37", "2037-12-25 00:00"],
    ["3-Dec-37", "2037-12-03 00:00"],
    ["December", "2037-12-01 00:00"],
    ["2037-12", "2037-12-01 00:00"],
    ["2037年12月3日", "2037-12-03 00:00"],
    ["P7D", "2037-12-25 10:0"],
    ["since Monday", "2037-12-28 00:00"],
    ["this week", "2037-12-27 00:00"],
    ["last month", "2037-12-01 00:00"],
    ["this morning", "2038-01-01 00:00"],
  ])("since %s", async (since, shown) => expect(await read({ since })).toContain(`\n[since ${shown}`));

  test.each([
    [{ until: "Jan 3" }, "until 2038-01-03 23:59"],
    [{ since: "Dec 28", until: "Jan 3" }, "since 2037-12-28 00:00, until 2038-01-03 23:59"],
    [{ since: "Monday", until: "Sunday" }, "since 2037-12-28 00:00, until 2038-01-03 23:59"],
  ])("%j", async (range, shown) => {
    expect(await read(range)).toContain(`[${shown} America/New_York]`);
    expect((await dee.call("slack_search", { query: "kiln", ...range })).text).toContain(shown);
  });

  test("a range that is the wrong way round is still refused", async () => {
    expect(await read({ since: "today", until: "yesterday" })).toContain("Swap them");
  });

  test("a day takes in its last microsecond, and nothing of the next", async () => {
    const midnight = Date.parse("2037-11-11T00:00:00-05:00");
    const last = ana.post(channel, { text: "last", at: midnight - 1 });
    const next = ana.post(channel, { text: "next", at: midnight });
    expect(Number(last.ts) * 1000).toBeGreaterThan(midnight - 1);
    const page = await read({ until: "2037-11-10" });
    expect(page).toContain(last.ts);
    expect(page).not.toContain(next.ts);
    expect(await read({ since: "2037-11-11" })).toContain(next.ts);
  });

  const schedule = (at) => dee.call("slack_post_message", { channel: channel.id, text: at, at, as: "me" });

  test.each([
    ["April 5 9am EST", "2038-04-05 09:00"],
    ["9am Pacific", "2038-01-01 12:00"],
    ["9 AM (PST)", "2038-01-01 12:00"],
    ["9am London time", "2038-01-02 04:00"],
    ["9am AEST", "2038-01-01 17:00"],
    ["tonight 8pm", "2038-01-01 20:00"],
    ["tomorrow morning at 9am", "2038-01-02 09:00"],
    ["9.30am", "2038-01-02 09:30"],
  ])("at %s", async (at, shown) => {
    expect((await schedule(at)).text).toContain(`${shown} America/New_York`);
  });

  test.each([
    ["9am CST", "America/Chicago, Asia/Shanghai"],
    ["9am IST", "Asia/Kolkata, Europe/Dublin"],
  ])("%s names the zones that it could be in", async (at, zones) => {
    expect(await schedule(at)).toEqual({ isError: true, text: expect.stringContaining(zones) });
  });

  test("an undo says how far back it went", async () => {
    await dee.call("slack_post_message", { channel: channel.id, text: "oops", as: "me" });
    expect((await dee.call("slack_undo", { since: "this morning" })).text).toContain("since 2038-01-01 00:00");
  });
});

describe("links", () => {
  const archive = () => `https://acme.slack.com/archives/${channel.id}`;
  const outlook = (url) => `https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent(url)}&data=05`;

  test.each([
    ["the app's own", () => `slack://channel?team=${acme.team.id}&id=${channel.id}`],
    ["in quotes", () => `"${archive()}"`],
    ["in curled quotes", () => `“${archive()}”.`],
    ["in backticks", () => `\`${archive()}\``],
    ["in Outlook's redirect", () => outlook(archive())],
    ["in a long redirect", () => `${outlook(archive())}${"%7C0".repeat(150)}`],
    ["in Google's redirect", () => `https://www.google.com/url?q=${encodeURIComponent(outlook(archive()))}&sa=D`],
    ["by name", () => "https://acme.slack.com/archives/%C3%A9quipe"],
    ["by name, through Slack's redirect", () => "https://slack.com/app_redirect?channel=équipe"],
    ["to a huddle", () => `https://app.slack.com/huddle/${acme.team.id}/${channel.id}`],
  ])("%s", async (_, link) => expect(await read({ channel: link() })).toContain(`[#équipe ${channel.id}`));

  test("a link by name keeps its message", async () => {
    const { ts } = ana.post(channel, { text: "by name", at: NEW_YEAR - DAY });
    const link = `https://acme.slack.com/archives/équipe/p${ts.replace(".", "")}`;
    expect((await dee.call("slack_read_thread", { channel: link })).text).toContain("by name");
  });

  test.each([
    "slack://open?team=T01",
    '"https://example.com/archives/C01"',
    outlook("https://example.com/archives/C01"),
  ])("%s is refused as a link", async (link) =>
    expect(await read({ channel: link })).toContain("That link is not to a Slack conversation"),
  );
});

test("Slack's names for the arguments work, and two names for one may not disagree", async () => {
  const parent = ana.post(channel, "Who fires?");
  const args = { channel_id: channel.id, message_ts: parent.ts };
  await dee.call("slack_reply_thread", { ...args, message: "I do", as: "me" });
  await dee.call("slack_add_reaction", { ...args, emoji: "eyes", as: "me" });
  expect((await dee.call("slack_read_thread", args)).text).toMatch(/:eyes:.*Who fires\?\n.*I do/);
  expect(await read({ channel_id: acme.channels.eng.id })).toContain('"channel" is given twice');
});
