import { z } from "zod";
import { writeTool } from "../../calls/contract/tool.ts";
import { as, key, word } from "../../calls/conversations/fields.ts";
import { placeOf } from "../../calls/conversations/places.ts";
import {
  compose,
  outgoingText,
  type Post,
  postPreview,
  postReach,
  revisePost,
  scheduleFor,
  send,
  unsend,
} from "../sending/compose.ts";

export const postMessageTool = writeTool({
  name: "slack_post_message",
  title: "Post a message",
  description: "Post to a channel or person, exactly as written. Repeating the call does not post twice.",
  input: z.object({
    channel: word,
    text: z.string().describe("Markdown, max 12000; @name and #channel become mentions"),
    at: word.optional().describe("Schedules it: tomorrow 9am, 2h, ISO"),
    key: key.describe("A new key sends the same text again"),
    as,
  }),
  identities: ["bot", "me"],
  scopes: ["chat:write", "im:write"],
  async resolve(call, args): Promise<Post> {
    const schedule = scheduleFor(call, args.at);
    const composed = await compose(call, args.text);
    return { ...composed, ...schedule, place: await placeOf(call, args.channel) };
  },
  reach: postReach,
  outgoing: outgoingText,
  preview: postPreview,
  run: send,
  revise: revisePost,
  undo: unsend,
});
