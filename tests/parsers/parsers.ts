// The parsers that read outside text, with the pieces that their grammars turn on. The fuzz and the benchmark share it.
import * as markdown from "@belay/markdown";
import { parseTime } from "../../packages/core/src/platform/time/parse-time.ts";

const names = { user: () => undefined, channel: () => undefined, group: () => undefined };
const ids = { people: new Map([["sam", "U1"]]), channels: new Map([["eng", "C1"]]) };
const split = (pieces: string) => [...pieces.split("¦"), " ", "\n", "a", "1"];
const MARKS = "*¦**¦_¦~¦`¦```¦<¦>¦|¦[¦]¦(¦)¦\\¦&¦&amp;¦:¦.¦@¦#¦é¦漢¦🎉¦https://a.example/¦<@U1¦<#C1|¦<!subteam^";

function read(text: string) {
  const styles = [{ bold: true }, { italic: true, strike: true }, { code: true }, {}];
  const elements = text.split("|").map((part, at) => ({ type: "text", text: part, style: styles[at % 4] }));
  const blocks = [
    { type: "markdown", text },
    { type: "section", fields: [{ type: "mrkdwn", text }] },
    { type: "rich_text", elements: [{ type: "rich_text_quote", elements }] },
    { type: "link", url: text, text },
    { type: text },
  ];
  const files = [{ id: text, name: text, mimetype: text, preview: text }];
  const messages = [
    { ts: "1798794000.000100", username: text, text, blocks, files, attachments: [{ from_url: text }] },
  ];
  markdown.refsOf(messages);
  return markdown.renderMessages(messages, { names, timeZone: "UTC" });
}

function write(text: string) {
  const linked = markdown.linkMentions(text, ids);
  return [markdown.crowdsIn(linked), markdown.expandedSize(linked), markdown.toRichText(linked)];
}

export const PARSERS = {
  times: {
    parse: (text: string) => parseTime(text, { now: Date.UTC(2027, 0, 6), timeZone: "UTC", direction: "past" }),
    pieces: split(
      "in ¦ ago¦last ¦this ¦next ¦since ¦week¦jan¦dec ¦31¦2027¦0000-01-01¦12/25/26¦3-dec-¦9am¦9.30¦12:30¦mon ¦today ¦" +
        "tonight ¦morning ¦at ¦h¦1.5d¦99999999999d¦p¦t¦-¦+¦/¦ utc¦ est¦ london time¦2026年¦12月¦3日¦(",
    ),
  },
  links: {
    parse: markdown.parseSlackLink,
    pieces: split(
      'https://¦slack://channel?id=¦a.slack.com/¦archives/¦C01¦F01¦T01-¦p1700000000123456¦/¦?¦&¦%¦%C3¦<¦>¦|¦[¦](¦)¦"¦`¦.¦' +
        "google.com/url?q=¦app_redirect?channel=¦é",
    ),
  },
  "Slack to Markdown": {
    parse: read,
    pieces: split(`${MARKS}¦<!date^1^¦{time}¦{date¦/archives/C¦\u2062¦\u200d¦\u{E0067}¦\r`),
  },
  "Markdown to Slack": {
    parse: write,
    pieces: split(`${MARKS}¦@sam¦#eng¦@here¦www.¦- ¦> ¦1. ¦![¦    ¦"range"¦\uE000`),
  },
};
