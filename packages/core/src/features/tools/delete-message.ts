import { z } from "zod";
import { writeTool } from "../../calls/contract/tool.ts";
import { as, word } from "../../calls/conversations/fields.ts";
import { resolveOwnMessage } from "../sending/own-message.ts";

export const deleteMessageTool = writeTool({
  name: "slack_delete_message",
  title: "Delete a message",
  description: "Delete your own message, or one you sent as the bot, for good.",
  input: z.object({ channel: word, messageTs: word.optional(), as }),
  identities: ["bot", "me"],
  scopes: ["chat:write"],

  destructive: true,
  resolve: async (call, args) => ({ ...(await resolveOwnMessage(call, args)), message: undefined }),
  author: ({ identity }) => identity,
  reach: ({ place, othersMessage }) => ({ conversations: [place.id], act: "delete", othersMessage }),
  preview: ({ link }) => ({ about: `It deletes ${link}` }),
  changes: ({ place, ts }) => `${place.id}/${ts}`,
  async run(call, { place, ts }) {
    await call.slack.call("chat.delete", { channel: place.id, ts });
    return { summary: `Deleted ${ts} in ${place.name}.`, conversation: place.id };
  },
});
