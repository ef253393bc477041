import { afterAll, beforeAll, expect, test } from "vitest";
import { startBelay } from "../../../support/index.ts";

let belay, acme, ben, ana, cy;
beforeAll(async () => {
  belay = await startBelay();
  acme = await belay.addWorkspace();
  ({ ana, cy } = acme.people);
  ben = await acme.connect(acme.people.ben);
});
afterAll(() => belay.close());

let channels = 0;
const newChannel = () => acme.team.addChannel({ name: `shapes-${channels++}`, members: [ana, acme.people.ben] });
const read = async (channel) => (await ben.call("slack_read_messages", { channel: channel.id })).text;
function show(content) {
  const channel = newChannel();
  ana.post(channel, { text: "", ...content });
  return read(channel);
}
const rich = (...elements) => [{ type: "rich_text", elements: [{ type: "rich_text_section", elements }] }];
const text = (words, style?) => ({ type: "text", text: words, style });
const mrkdwn = (words) => ({ type: "mrkdwn", text: words });
const section = (words) => ({ blocks: [{ type: "section", text: mrkdwn(words) }] });

test("a cut snippet says so, and the way that it names gives the rest", async () => {
  const channel = newChannel();
  const content = Array.from({ length: 60 }, (_, at) => `stage ${at + 1}`).join("\n");
  ana.shareFile(channel, { name: "run.log", content, snippet: true });
  const page = await read(channel);
  const [, file] = /^\+ file (\w+) "run.log" \(snippet, cut at 5 of 60 lines: slack_read_file has the rest\):$/m.exec(
    page,
  );
  expect(page).not.toContain("stage 6");
  expect((await ben.call("slack_read_file", { file })).text).toContain("stage 60");
});

test("a cut transcript says so, and the way that it names gives the rest", async () => {
  const channel = newChannel();
  ana.shareFile(channel, { name: "clip.m4a", content: "sound", transcript: ["Fire it", "but not before noon"] });
  const [, file] = /file (\w+) .*cut: slack_read_file has the rest\):\n {2}Fire it/.exec(await read(channel));
  expect((await ben.call("slack_read_file", { file })).text).toContain("but not before noon");
});

test("a whole preview is not said to be cut", async () => {
  const channel = newChannel();
  ana.shareFile(channel, { name: "a.sh", content: "ls\npwd", snippet: true });
  ana.shareFile(channel, { name: "clip.m4a", content: "sound", transcript: ["Fire it"] });
  const page = await read(channel);
  expect(page).toContain("pwd");
  expect(page).not.toContain("slack_read_file");
});

test("an email shows who it is from and to, and what is attached", async () => {
  const email = {
    ...{ id: "F1", name: "Clay", mode: "email", subject: "Clay", preview_plain_text: "Enclosed.", has_more: true },
    from: [{ name: "Pit", address: "pit@example.com" }],
    to: [{ original: "a@example.com" }, { address: "b@example.com" }],
    cc: [{ original: "Cy <c@example.com>" }],
    attachments: [{ filename: "bill.pdf" }],
  };
  expect(await show({ files: [email] })).toContain(
    "(email, cut: slack_read_file has the rest):\n  From: Pit <pit@example.com>\n  To: a@example.com, b@example.com\n" +
      "  Cc: Cy <c@example.com>\n  Subject: Clay\n  Attached: bill.pdf\n  Enclosed.",
  );
});

test("a huddle shows its topic, its people and its length", async () => {
  const room = { name: "Glaze", created_by: cy.id, date_start: 1000, date_end: 2500, has_ended: true };
  const participant_history = [cy.id, acme.people.gus.id];
  const huddle = { subtype: "huddle_thread", blocks: rich(text("A huddle started")) };
  expect(await show({ ...huddle, room: { ...room, participant_history } })).toMatch(
    /\(huddle: Glaze; started by @cy[^;]*; with @cy[^;]*, @gus[^;]*; lasted 25 min\)/i,
  );
});

test("a call shows its title, link and people, and no icons", async () => {
  const v1 = {
    ...{ name: "Sync", join_url: "https://example.com/j/7", created_by: ana.id, date_start: 1000, date_end: 0 },
    app_icon_urls: { image_32: "https://example.com/icon.png" },
    active_participants: [{ slack_id: cy.id }, { external_id: "7", display_name: "Dee" }],
  };
  const page = await show({ blocks: [{ type: "call", call: { v1 } }] });
  expect(page).toMatch(
    /\(call: \[Sync\]\(https:\/\/example.com\/j\/7\); started by @ana.*; with @cy.*, Dee; not ended\)/i,
  );
  expect(page).not.toContain("icon");
});

test("a list's item shows its fields by their columns' names", async () => {
  const fields = [
    { key: "name", value: "Order clay", text: "Order clay" },
    { key: "due", value: "2027-02-01", date: ["2027-02-01"] },
    { key: "who", value: cy.id, user: [cy.id] },
    { key: "state", value: "Opt1", select: ["Opt1"] },
  ];
  const schema = [
    ...Object.entries({ name: "Task", due: "Due", who: "Owner" }).map(([key, name]) => ({ key, name })),
    { key: "state", name: "State", options: { choices: [{ value: "Opt1", label: "Open" }] } },
  ];
  const from_url = "https://acme.slack.com/lists/T1/F1?record_id=Rec1";
  expect(
    await show({ attachments: [{ from_url, file_id: "F1", list_record: { record: { fields }, schema } }] }),
  ).toMatch(/\(item of list F1\)\n Task: Order clay\n Due: 2027-02-01\n Owner: @cy.*\n State: Open/i);
});

test.each([
  [
    "a mention of a list and of a file",
    {
      blocks: rich({ type: "list_record", file_id: "F1", url: "https://a.example/list" }, text(" and "), {
        ...{ type: "file", file_id: "F2", url: "https://a.example/map", text: "map.pdf" },
      }),
    },
    "(list F1: https://a.example/list) and (file F2: [map.pdf](https://a.example/map))",
  ],
  ["a card's subtext", { blocks: [{ type: "card", body: mrkdwn("Packed"), subtext: mrkdwn("Due soon") }] }, "Due soon"],
  ["a poll's bar", section(`\`${"\u2062 ".repeat(20)}\` | 0%`), "`<U+2062 x20> ` | 0%"],
  ["hidden words", section("a\u{E0068}\u{E0069}\u{E0064}\u{E0065}b"), "a<U+E0068 and 3 more invisible>b"],
  [
    "styles that touch",
    {
      blocks: rich(
        ...[text("is ", { bold: true }), text("un", { bold: true }), text("lit", { bold: true, strike: true })],
        ...[text(" re"), text("fir", { italic: true }), text("ed")],
      ),
    },
    "**is un~~lit~~** re*fir*ed",
  ],
  ["bold in a link's label", section("<https://a.example|*Error &lt;x&gt;*>"), "[**Error <x>**](https://a.example)"],
])("%s", async (_, content, shown) => expect(await show(content)).toContain(shown));
