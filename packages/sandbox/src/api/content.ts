import { fail, isJson, type Json, records, string } from "../model/json.ts";
import type { World } from "../model/world.ts";
import { fromMarkdown } from "../text/markdown.ts";
import { normalizeText, unescapeText } from "../text/mrkdwn.ts";
import { checkExpanded, checkedBlocks, MARKDOWN_MAX } from "./blocks.ts";
import { structured, truthy } from "./call.ts";

const TEXT_MAX = 40_000;

export interface MessageContent extends Json {
  text: string;
  blocks?: Json[];
  attachments?: Json[];
}

/** Checks the content arguments that all writing methods share, and gives them as Slack stores them. */
export function messageContent({ switches }: World, args: Json): MessageContent {
  const markdown = string(args.markdown_text);
  if (markdown && (args.text || args.blocks)) fail("markdown_text_conflict");
  if (markdown.length > MARKDOWN_MAX) fail(switches.markdownTooLong);
  if (markdown && switches.markdownTextExpands) checkExpanded([{ type: "markdown", text: markdown }]);
  const content: MessageContent = markdown
    ? fromMarkdown(markdown, switches.markdownMentions)
    : { text: normalizeText(String(args.text ?? "").slice(0, TEXT_MAX)) };

  if (args.blocks) {
    const blocks = checkedBlocks(structured(args.blocks)).flatMap((block) =>
      block.type === "markdown" ? fromMarkdown(string(block.text), switches.markdownMentions).blocks : [block],
    );
    content.blocks = blocks.length ? blocks : undefined;
  }
  if (args.attachments) {
    const attachments = structured(args.attachments);
    if (!Array.isArray(attachments)) fail("invalid_attachments");
    if (attachments.length > 100) fail("too_many_attachments");
    content.attachments = records(attachments).map((attachment, index) => ({ id: index + 1, ...attachment }));
  }
  if (args.metadata) {
    const metadata = structured(args.metadata);
    if (!isJson(metadata)) fail("invalid_metadata_format");
    if (!string(metadata.event_type) || !isJson(metadata.event_payload)) fail("invalid_metadata_schema");
    content.metadata = metadata;
  }
  if (!content.text.trim() && !content.blocks && !content.attachments?.length) fail("no_text");
  return content;
}

/** Adds a preview for each link, unless the call turned previews off. Nothing is fetched. */
export function unfurl({ switches }: World, args: Json, content: MessageContent): void {
  const on = (name: string) => (args[name] === undefined ? switches.unfurlByDefault : truthy(args[name]));
  for (const [, link = ""] of content.text.matchAll(/<(https?:[^|>]+)/g)) {
    const url = unescapeText(link);
    if (!on(/\.(png|jpe?g|gif|mp4)$/i.test(url) ? "unfurl_media" : "unfurl_links")) continue;
    content.attachments ??= [];
    const title = URL.parse(url)?.hostname;
    content.attachments.push({ id: content.attachments.length + 1, from_url: url, title, title_link: url });
  }
}
