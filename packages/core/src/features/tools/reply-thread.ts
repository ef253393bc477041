import { z } from "zod";
import { writeTool } from "../../calls/contract/tool.ts";
import { as, key, word } from "../../calls/conversations/fields.ts";
import { placeOf, threadOf, tsOf } from "../../calls/conversations/places.ts";
import {
  compose,
  outgoingText,
  type Post,
  postPreview,
  postReach,
  revisePost,
  send,
  unsend,
} from "../sending/compose.ts";

export const replyThreadTool = writeTool({
  name: "slack_reply_thread",
  title: "Reply in a thread",
  description: "Reply in Markdown under a message, given its ts or link. broadcast also shows it in the channel.",
  input: z.object({
    channel: word,
    threadTs: word.optional(),
    text: z.string(),
    broadcast: z.boolean().optional(),
    key,
    as,
  }),
  identities: ["bot", "me"],
  scopes: ["chat:write", "*:history"],
  async resolve(call, args): Promise<Post> {
    const composed = await compose(call, args.text);
    const place = await placeOf(call, args.channel);
    const threadTs = await threadOf(call, place.id, tsOf("threadTs", args.threadTs, place));
    return { ...composed, place, threadTs, broadcast: args.broadcast };
  },
  reach: postReach,
  outgoing: outgoingText,
  preview: postPreview,
  run: send,
  revise: revisePost,
  undo: unsend,
});
