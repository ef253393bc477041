import type { ArgumentsOf } from "@belay/slack";
import { z } from "zod";
import type { Call } from "../../calls/contract/call.ts";
import { writeTool } from "../../calls/contract/tool.ts";
import { as, word } from "../../calls/conversations/fields.ts";
import { messageLink, resolveConversation, tsOf } from "../../calls/conversations/places.ts";
import { unlessAlready } from "../sending/compose.ts";
import { requireEmoji } from "../sending/emoji.ts";

/** False when the reaction already was as asked. */
function react(call: Call, add: boolean, reaction: ArgumentsOf<"reactions.add">): Promise<boolean> {
  const request = call.slack.call(add ? "reactions.add" : "reactions.remove", reaction);
  return unlessAlready(request, add ? "already_reacted" : "no_reaction");
}

export const addReactionTool = writeTool({
  name: "slack_add_reaction",
  title: "React to a message",
  description: "Add an emoji reaction to a message, or remove one's own.",
  input: z.object({
    channel: word,
    messageTs: word.optional(),
    emoji: word.describe("Name, e.g. eyes"),
    remove: z.boolean().optional(),
    as,
  }),
  identities: ["bot", "me"],
  scopes: ["reactions:write"],
  async resolve(call, args) {
    const name = await requireEmoji(args.emoji);
    const place = await resolveConversation(call, args.channel, false);
    return { place, name, ts: tsOf("messageTs", args.messageTs, place), add: !args.remove };
  },
  reach: ({ place }) => ({ conversations: [place.id], act: "reaction" }),
  changes: ({ place, ts, name }) => `${place.id}/${ts}/${name}`,
  async run(call, { place, name, ts, add }) {
    const reaction = { channel: place.id, timestamp: ts, name };
    const changed = await react(call, add, reaction);
    const did = changed
      ? `${add ? "Added" : "Removed"} :${name}:`
      : `:${name}: was already ${add ? "there" : "absent"}`;
    return {
      summary: `${did} in ${place.name} (${messageLink(call.workspace, place.id, ts)}).`,
      conversation: place.id,
      undo: changed ? { ...reaction, was: add ? "added" : "removed" } : undefined,
    };
  },
  async undo(call, { was, channel = "", timestamp = "", name = "" }) {
    await react(call, was === "removed", { channel, timestamp, name });
    return was === "removed" ? "put the reaction back" : "removed the reaction";
  },
});
