import { expect, test } from "vitest";
import { parseSlackLink } from "./index.ts";

const message = { channel: "C01", ts: "1700000000.123456" };
const permalink = "https://acme.slack.com/archives/C01/p1700000000123456";

test.each([
  [` ${permalink}. `, message],
  [`<${permalink}|this>`, message],
  [`[this](${permalink})`, message],
  [`${permalink}?cid=C01&amp;thread_ts=1600000000.000001`, { ...message, threadTs: "1600000000.000001" }],
  ["acme.enterprise.slack.com/archives/D01/", { channel: "D01" }],
  ["https://acme.slack-gov.com/archives/G01", { channel: "G01" }],
  ["https://app.slack.com/client/T01/C01", { channel: "C01" }],
  ["https://app.slack.com/client/T01/C02/thread/C01-1700000000.123456", { ...message, threadTs: message.ts }],
  ["https://slack.com/app_redirect?channel=C01", { channel: "C01" }],
  ["https://acme.slack.com/files/U01/F01/CHANGES", { file: "F01" }],
  ["https://files.slack.com/files-pri/T01-F01/a.png", { file: "F01" }],
  ["https://files.slack.com/files-tmb/T01-F01-9f8e7d/a_720.png", { file: "F01" }],
  ["https://slack-files.com/T01-F01-85e844ed8c", { file: "F01" }],
  ["slack://file?team=T01&id=F01", { file: "F01" }],
  ["slack://file?id=F01&team=T01", { file: "F01" }],
  ["https://acme.slack.com/docs/T01/F01", { file: "F01" }],
  ["https://acme.slack.com/team/U01", { user: "U01" }],
  ["https://slack.com.a.example/archives/C01", undefined],
  ["https://notslack.com/archives/C01", undefined],
  ["https://slack.com/pricing", undefined],
  ["#general", undefined],
])("%s", (text, link) => expect(parseSlackLink(text)).toEqual(link));
