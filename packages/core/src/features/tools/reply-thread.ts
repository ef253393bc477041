import { z } from "zod";
import { writeTool } from "../../calls/contract/tool.ts";
import { as, key, word } from "../../calls/conversations/fields.ts";
import { placeOf, tsOf } from "../../calls/conversations/places.ts";
import { composeDraft, draftIdentity, draftPlaceOf, saveDraft } from "../forwarding/draft.ts";
import { writableThreadOf } from "../relay/other-writers.ts";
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

export const replyThreadTool = writeTool({
  name: "slack_reply_thread",
  title: "Reply in a thread",
  description: "Reply in Markdown under a message, given its ts or link. broadcast also shows it in the channel.",
  input: z.object({
    channel: word,
    threadTs: word.optional(),
    text: z.string(),
    broadcast: z.boolean().optional(),
    at: word.optional(),
    draft: z.boolean().optional(),
    key,
    as,
  }),
  identities: ["bot", "me"],
  scopes: ["chat:write", "*:history"],
  impliedIdentity: draftIdentity,
  async resolve(call, args): Promise<Post> {
    const schedule = scheduleFor(call, args.at);
    const composed = await (args.draft ? composeDraft(call, args) : compose(call, args.text));
    const place = await (args.draft ? draftPlaceOf : placeOf)(call, args.channel);
    const threadTs = await writableThreadOf(call, place.id, tsOf("threadTs", args.threadTs, place));
    return { ...composed, ...schedule, place, threadTs, broadcast: args.broadcast };
  },
  reach: postReach,
  outgoing: outgoingText,
  preview: postPreview,
  run: (call, post: Post) => (post.draft ? saveDraft : send)(call, post),
  revise: revisePost,
  undo: unsend,
});
