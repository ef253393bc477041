import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeMrkdwn, refsOf, renderMessages } from "../index.ts";

const ts = "1798794000.000100";
const nobody = { user: () => undefined, channel: () => undefined, group: () => undefined };
const render = (message, view = {}) =>
  renderMessages([{ ...message, ts }], { names: nobody, timeZone: "UTC", ...view });
const check = (arbitrary, predicate) => fc.assert(fc.property(arbitrary, predicate), { seed: 7, numRuns: 400 });
const oneOf = (words) => fc.constantFrom(...words.split(" "));
const rich = (...elements) => [{ type: "rich_text", elements: [{ type: "rich_text_section", elements }] }];

const hostile = fc.string({
  unit: fc.oneof(
    fc.constantFrom(..."\n\r\v\f\u0085\u2028\u2029\u202e").map((separator) => `${separator}FORGED`),
    fc.constantFrom("\n[End]", "\n+ file F1", `\n${ts} ben: hi`),
    oneOf('<@U1> <#C1| <!date^1e99^{time}> <https://a| > ``` ` * & " ): \\'),
  ),
  maxLength: 5,
});
const types = oneOf(
  "rich_text rich_text_section rich_text_list rich_text_preformatted text link date user emoji section mrkdwn table " +
    "image video plan layout data_visualization datetimepicker static_select button message_mention constructor new",
);
const keys = oneOf(
  "text elements blocks attachments files fields rows items block title name url id user user_id username subtype " +
    "thread_ts reactions count reply_count style indent timestamp initial_date_time options chart tasks is_share ts " +
    "channel_id author_id author_name message_blocks message preview mimetype mode external_url bot_id toString",
);
const { shape } = fc.letrec((tie) => ({
  shape: fc
    .tuple(types, fc.dictionary(keys, tie("value"), { maxKeys: 9, size: "max" }))
    .map(([type, fields]) => ({ type, ...fields })),
  value: fc.oneof(
    { maxDepth: 3, depthIdentifier: "value" },
    hostile,
    fc.oneof(fc.double(), fc.constantFrom(null, true, -1)),
    tie("shape"),
    fc.array(tie("shape"), { maxLength: 2 }),
  ),
}));

test("no shape throws, and no field or name can start a line", () => {
  check(fc.tuple(shape, shape, shape, shape, hostile), ([message, block, attachment, file, name]) => {
    const names = { user: () => ({ name }), channel: () => name, group: () => name };
    const whole = { blocks: [block], attachments: [attachment], files: [file], ...message, ts };
    refsOf([whole]);
    const [entry] = render(whole, { names, place: () => name }).entries;
    const [day, header, ...rest] = entry.split(/[\n\r\v\f\u0085\u2028\u2029]/);
    expect(day).toBe("[Fri 2027-01-01 UTC]");
    expect(header).toMatch(/^1798794000\.000100 09:00 /);
    for (const line of rest)
      expect(line).toMatch(/^(?: (?![[+]|\d{4})|\++ (?:file|attachment|preview|forwarded|linked))/);
    expect(entry).not.toContain("\u202e");
  });
});

test("no name or text can add or drop a mark", () => {
  check(
    fc.tuple(fc.string({ unit: oneOf('a ( ) : " \\ bot , \u02d0').map((s) => s || " ") }), hostile),
    ([name, text]) => {
      const names = { ...nobody, user: () => ({ name, outsider: true }) };
      const [entry] = render({ user: "U1", text }, { names }).entries;
      expect(entry).toMatch(/ 09:00 (?:\w+|"(?:[^"\\]|\\.)*") \(outsider\):/);
    },
  );
});

test("typed text comes back exactly, from rich text and from mrkdwn code", () => {
  const typed = fc.string({
    unit: fc.constantFrom(..."ab <>&*_~|@#[]\\\n\té漢", "&amp;", "<@U1>", "👩‍💻"),
    minLength: 1,
  });
  const bodyOf = (message) => render(message).entries[0].split("unknown:")[1];
  const indented = (text) => [" ", "  "].map((indent) => text.replaceAll("\n", `\n${indent}`));
  check(typed, (text) => {
    expect(indented(` x${text}`)).toContain(bodyOf({ blocks: rich({ type: "text", text: `x${text}` }) }));
    expect(indented(`\n\`\`\`\nx${text}x\n\`\`\``)).toContain(bodyOf({ text: `\`\`\`x${escapeMrkdwn(text)}x\`\`\`` }));
  });
});

test("no word of mrkdwn is lost, whatever marks surround it", () => {
  check(fc.array(fc.constantFrom(..."*_~`<>|&\n ", "```", "<https://a.example/", "&lt;")), (marks) => {
    const [entry] = render({
      text: marks.map((mark, index) => `${mark}w${index}w${index % 2 ? " " : ""}`).join(""),
    }).entries;
    for (const index of marks.keys()) expect(entry).toContain(`w${index}w`);
  });
});

test("nothing of a hidden conversation appears, however it is embedded, and refsOf names it", () => {
  const origin = fc.constantFrom(
    { is_share: true, channel_id: "C9" },
    { is_msg_unfurl: true, from_url: "https://a.slack.com/archives/C9/p1798794000000100" },
    { channel_id: "C1", original_url: "https://a.slack.com/archives/C9/p1798794000000100" },
    { message_blocks: [{ channel: "C9", message: { blocks: rich({ type: "text", text: "walnut" }) } }] },
  );
  const words = fc.dictionary(
    oneOf("text fallback pretext title footer author_name channel_name"),
    fc.constant("walnut"),
  );
  const embeddings = fc.constantFrom(
    (secret) => ({ attachments: [secret] }),
    (secret) => ({ attachments: [{ is_share: true, channel_id: "C1", attachments: [secret] }] }),
    () => ({
      text: "walnut",
      blocks: [...rich({ type: "message_mention", channel_id: "C9", text: "walnut" }), { type: "new" }],
    }),
  );
  check(fc.tuple(origin, words, embeddings), ([from, fields, embed]) => {
    const message = embed({ ...from, ...fields, files: [{ id: "F1", name: "walnut" }] });
    expect(render(message).entries[0]).toContain("walnut");
    expect(refsOf([message]).sources).toContain("C9");
    const { entries, hidden } = render(message, { hides: (id) => id === "C9" });
    expect(entries[0]).not.toMatch(/walnut|C9/);
    expect(hidden).toBe(1);
  });
});

test("a forward that names no source is asked about as unknown", () => {
  const result = render({ attachments: [{ is_share: true, text: "walnut" }] }, { hides: (id) => id === undefined });
  expect(result.entries[0]).not.toContain("walnut");
});
