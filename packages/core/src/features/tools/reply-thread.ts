import { parseSlackLink } from "@belay/markdown";
import { z } from "zod";
import { writeTool } from "../../calls/contract/tool.ts";
import { as, key, word } from "../../calls/conversations/fields.ts";
import { resolveConversation, resolveThread } from "../../calls/conversations/places.ts";
import { composeDraft, draftIdentity, resolveDraftConversation } from "../forwarding/draft.ts";
import { posting } from "../forwarding/send.ts";
import { compose, type Post, scheduleFor } from "../sending/compose.ts";
import { resolveDestinations } from "../sending/several-places.ts";

/** A link names its own conversation. A bare `ts` is in `channel`. */
const threadArgs = (typed: string) =>
  parseSlackLink(typed) ? { channel: typed, threadTs: undefined } : { threadTs: typed };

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
    also: z.array(z.string().max(500)).optional().describe("Up to 9 more threads, by ts or link"),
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
    const threads = await resolveDestinations(call, args, threadArgs, async ({ channel, threadTs }) => {
      const place = await (args.draft ? resolveDraftConversation : resolveConversation)(call, channel);
      return { place, threadTs: await resolveThread(call, place, threadTs) };
    });
    return { ...composed, ...schedule, ...threads, broadcast: args.broadcast };
  },
  ...posting,
});
