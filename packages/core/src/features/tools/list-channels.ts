import { estimateTokens, inline, refsOf, renderText, slice } from "@belay/markdown";
import { z } from "zod";
import { readTool, say } from "../../calls/contract/tool.ts";
import { as, cursor, limit, MAY_BE_HIDDEN, moreLine, word } from "../../calls/conversations/fields.ts";
import { dmLabel } from "../../calls/conversations/places.ts";
import { RESULT_TOKENS, viewFor } from "../../calls/conversations/show-messages.ts";
import { listable, readRuleApplies } from "../../calls/results/filter.ts";
import { masked } from "../../calls/results/mask.ts";
import { listConversations } from "../../directory/lists/list-channels.ts";

const TOPIC_SHOWN = 80;

export const listChannelsTool = readTool({
  name: "slack_list_channels",
  title: "List channels",
  description:
    "List or find channels and DMs (query @: only DMs). Other tools take names, so no look-up is needed first.",
  input: z.object({ query: word.optional(), limit, cursor, as }),
  identities: ["bot", "me"],
  scopes: ["channels:read", "groups:read", "im:read", "mpim:read"],
  resolve: async (_, args) => ({ query: args.query, cursor: args.cursor, limit: Math.min(args.limit ?? 100, 200) }),
  reach: () => ({ conversations: [] }),
  async run(call, plan) {
    const page = await listConversations(call.core, call, plan, await listable(call));
    const items = page.items.map((listed) => ({
      listed,
      handedFrom: listed.kind === "private" && listed.topic ? listed.id : undefined,
    }));
    return { ...page, items, limited: !call.member || (await readRuleApplies(call)) };
  },
  async render(call, _, { items, next, complete, limited }) {
    const view = await viewFor(call, refsOf(items.map(({ listed }) => ({ ts: "", text: listed.topic }))));
    const lines = items.map(({ listed: channel }) => {
      if ("people" in channel)
        return dmLabel(channel, channel.people) + (channel.shared ? " (shared with outsiders)" : "");
      const marks = [
        channel.kind === "private" && "private",
        channel.shared && "shared with outsiders",
        channel.archived && "archived",
        channel.joined && "joined",
      ].filter(Boolean);
      const topic = masked(call, renderText(channel.topic ?? "", view));
      const head = `#${inline(channel.name ?? "")} ${channel.id}${marks.length > 0 ? ` (${marks.join(", ")})` : ""}`;
      if (!topic) return head;
      const room = RESULT_TOKENS / items.length - estimateTokens(`${head}: …\n`);
      const { text } = slice(topic.slice(0, TOPIC_SHOWN).toWellFormed(), 0, Math.floor(room));
      return `${head}: ${text}${text.length < topic.length ? "…" : ""}`;
    });
    return say(
      `[Channels, as ${call.identity}]`,
      lines.join("\n") || "[None]",
      limited && MAY_BE_HIDDEN,
      !complete && "[Belay is still learning this workspace's channels, so some may be missing]",
      moreLine(next),
    );
  },
});
