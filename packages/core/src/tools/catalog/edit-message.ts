import { z } from "zod";
import { compose, notesOf } from "../compose.ts";
import { as, word } from "../fields.ts";
import { ownMessage } from "../own-message.ts";
import { writeTool } from "../tool.ts";

export const editMessageTool = writeTool({
  name: "slack_edit_message",
  title: "Edit a message",
  description: "Replace the text of your own message, or of one you sent as the bot.",
  input: z.object({ channel: word, messageTs: word.optional(), text: z.string(), as }),
  identities: ["bot", "me"],
  scopes: ["chat:write"],
  asAuthor: true,
  destructive: true,
  async resolve(call, args) {
    const message = await ownMessage(call, args);
    return { ...message, ...(await compose(call, args.text)) };
  },
  effect: ({ place, othersMessage, written, text, link }) => ({
    conversations: [place.id],
    othersMessage,
    text: written,
    shown: [text],
    about: `It replaces the text of ${link}`,
  }),
  changes: ({ place, ts }) => `${place.id}/${ts}`,
  async run(call, plan) {
    const { place, ts, text, link } = plan;
    await call.acting.call("chat.update", { channel: place.id, ts, markdown_text: text });
    const summary = `Edited ${ts} in ${place.name} (${link}).`;
    return { summary, conversation: place.id, more: notesOf(plan) };
  },
  revise: async (call, plan, text) => ({ ...plan, ...(await compose(call, text)) }),
});
