import { z } from "zod";
import { defineTool, fields, optional } from "./tool.ts";

export const slackSendMessage = defineTool({
  name: "slack_send_message",
  description: "Send a message as the user, and confirm that it shows. Never repeat one that was left unconfirmed.",
  effect: "writes",
  input: {
    conversation: fields.conversation,
    text: fields.text,
    thread: optional(z.string().trim().min(1), "To reply in the open thread: words from its first message"),
    workspace: fields.workspace,
  },
  run: async (input, { app, sender, signal }) => sender.send(await app.raise(), input, signal),
});
