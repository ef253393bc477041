import { z } from "zod";
import { quote } from "../quote.ts";
import { missingPart } from "../slack/parts.ts";
import { readSidebar } from "../slack/sidebar.ts";
import { defineTool, optional } from "./tool.ts";

export const slackListConversations = defineTool({
  name: "slack_list_conversations",
  description: "List the conversations that Slack's sidebar shows, with their unread marks. Marks nothing as read.",
  effect: "reads",
  input: { unread: optional(z.boolean(), "Only those with something unread") },
  async run(input, { app, settings }) {
    const window = await app.raise();
    const all = await readSidebar(window, settings.profile);
    if (!all) return missingPart(window, settings.profile, "sidebar", "it may not be on Home");
    const entries = all.filter(({ unread }) => unread || !input.unread);
    const lines = entries.map(({ name, details, unread, node }) =>
      [quote(name), node.element.selected && "open", unread && "unread", details && quote(details)]
        .filter(Boolean)
        .join(" "),
    );
    const heading = `${lines.length} in the sidebar of ${quote(window.title)}`;
    return [`${heading}, without any that are collapsed or scrolled far out of view:`, ...lines].join("\n");
  },
});
