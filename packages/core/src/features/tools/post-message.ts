import { z } from "zod";
import { writeTool } from "../../calls/contract/tool.ts";
import { as, key, word } from "../../calls/conversations/fields.ts";
import { resolveConversation } from "../../calls/conversations/places.ts";
import { composeDraft, draftIdentity, resolveDraftConversation } from "../forwarding/draft.ts";
import { posting } from "../forwarding/send.ts";
import { compose, type Post, scheduleFor } from "../sending/compose.ts";
import { resolveDestinations } from "../sending/several-places.ts";

export const postMessageTool = writeTool({
  name: "slack_post_message",
  title: "Post a message",
  description: "Post to a channel or person, exactly as written. Repeating the call does not post twice.",
  input: z.object({
    channel: word,
    text: z.string().describe("Markdown, max 12000; @name and #channel become mentions"),
    at: word.optional().describe("Schedules it: tomorrow 9am, 2h, ISO"),
    also: z.array(z.string().max(500)).optional().describe("Up to 9 more places"),
    draft: z.boolean().optional().describe("Leaves it unsent, for the user"),
    key: key.describe("A new key sends the same text again"),
    as,
  }),
  identities: ["bot", "me"],
  scopes: ["chat:write", "im:write"],
  impliedIdentity: draftIdentity,
  async resolve(call, args): Promise<Post> {
    const schedule = scheduleFor(call, args.at);
    const composed = await (args.draft ? composeDraft(call, args) : compose(call, args.text));
    const { place, several } = await resolveDestinations(
      call,
      args,
      (channel) => ({ channel }),
      async ({ channel }) => ({
        place: await (args.draft ? resolveDraftConversation : resolveConversation)(call, channel),
      }),
    );
    return { place, several, ...composed, ...schedule };
  },
  ...posting,
});
