import fc from "fast-check";
import { expect, test } from "vitest";
import { fixture } from "../fixture.ts";
import { livedInWorkspace } from "../index.ts";

test("a person reads and replies where they are a member, and only from the page itself", async () => {
  const { slack } = await fixture();
  const { people, channels } = livedInWorkspace(slack);
  const url = (person) => `${slack.url}/?as=${person.id}&channel=${channels.leadership.id}`;
  expect(await (await fetch(url(people.maya))).text()).toMatch(/This is a sandbox.*two more engineers/s);
  expect((await fetch(url(people.theo))).status).toBe(400);
  const [parent] = channels.leadership.messages;
  const body = new URLSearchParams({ ts: parent.ts, text: "Thanks @otto" });
  const send = (origin) => fetch(url(people.maya), { method: "POST", headers: { origin }, body });
  expect((await send("https://elsewhere.example")).status).toBe(403);
  await send(slack.url);
  expect(parent.replies.map(({ text }) => text)).toEqual([`Thanks <@${people.otto.id}>`]);
});

test("no text in a message becomes markup", async () => {
  const { slack, ana, eng } = await fixture();
  const pieces = ["<evil>", "&lt;evil&gt;", '"', "<javascript:x|y>", "[a](javascript:x)", "<https://a.example/", ">"];
  const hostile = fc.array(fc.constantFrom(...pieces, "*", "`", "```", "\n", "|", " "), { minLength: 1 });
  for (const parts of fc.sample(hostile, { seed: 1, numRuns: 30 })) {
    const text = parts.join("");
    const object = { type: "mrkdwn", text };
    const button = { type: "button", text: object, style: text, action_id: text };
    ana.post(eng, { markdown: text });
    ana.post(eng, { text, attachments: [{ title: text, title_link: text, color: text, fields: [{ title: text }] }] });
    ana.post(eng, { blocks: [{ type: "section", text: object, accessory: button }, { type: text }] });
  }
  const page = await (await fetch(`${slack.url}/?as=${ana.id}&channel=${eng.id}`)).text();
  expect(page).toContain("&lt;evil&gt;");
  expect(page).not.toMatch(/<evil|href="javascript/);
});
