import { parseSlackLink } from "@belay/markdown";
import { z } from "zod";
import { writeTool } from "../../calls/contract/tool.ts";
import { as, key, word } from "../../calls/conversations/fields.ts";
import { resolveThread } from "../../calls/conversations/places.ts";
import { draftIdentity } from "../forwarding/draft.ts";
import { posting, stepsFor } from "../forwarding/send.ts";
import { type Post, scheduleFor } from "../sending/compose.ts";
import { more, resolveMessages } from "../sending/several-messages.ts";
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
    more: more.describe("As in slack_post_message"),
    draft: z.boolean().optional(),
    key,
    as,
  }),
  identities: ["bot", "me"],
  scopes: ["chat:write", "*:history"],
  impliedIdentity: draftIdentity,
  async resolve(call, args): Promise<Post> {
    const schedule = scheduleFor(call, args.at);
    const steps = stepsFor(call, args);
    async function find({ channel, threadTs }: { channel: string; threadTs?: string }) {
      const place = await steps.place(channel);
      return { place, threadTs: await resolveThread(call, place, threadTs) };
    }
    return resolveMessages(call, args, {
      ...steps,
      first: async (own) => ({
        ...schedule,
        ...(await resolveDestinations(call, own, threadArgs, find)),
        broadcast: args.broadcast,
      }),
    });
  },
  ...posting,
});
