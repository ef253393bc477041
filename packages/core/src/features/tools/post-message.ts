import { z } from "zod";
import { writeTool } from "../../calls/contract/tool.ts";
import { as, key, word } from "../../calls/conversations/fields.ts";
import { draftIdentity } from "../forwarding/draft.ts";
import { posting, stepsFor } from "../forwarding/send.ts";
import { type Post, scheduleFor } from "../sending/compose.ts";
import { more, resolveMessages } from "../sending/several-messages.ts";
import { resolveDestinations } from "../sending/several-places.ts";

export const postMessageTool = writeTool({
  name: "slack_post_message",
  title: "Post a message",
  description: "Post to a channel or person, exactly as written. A repeat does not post twice.",
  input: z.object({
    channel: word,
    text: z.string().describe("Markdown, max 12000; @name and #channel become mentions"),
    at: word.optional().describe("Schedules it: tomorrow 9am, 2h, ISO"),
    also: z.array(z.string().max(500)).optional().describe("Up to 9 more places"),
    more: more.describe("Up to 9 other messages, one approval: {channel,threadTs?,text}"),
    draft: z.boolean().optional().describe("Leaves it unsent, for the user"),
    key: key.describe("A new key sends the same text again"),
    as,
  }),
  identities: ["bot", "me"],
  scopes: ["chat:write", "im:write"],
  impliedIdentity: draftIdentity,
  async resolve(call, args): Promise<Post> {
    const schedule = scheduleFor(call, args.at);
    const steps = stepsFor(call, args);
    const find = async ({ channel }: { channel: string }) => ({ place: await steps.place(channel) });
    return resolveMessages(call, args, {
      ...steps,
      first: async (own) => ({
        ...schedule,
        ...(await resolveDestinations(call, own, (channel) => ({ channel }), find)),
      }),
    });
  },
  ...posting,
});
