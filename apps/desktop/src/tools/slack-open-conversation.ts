import { describeConversation } from "../slack/conversation.ts";
import { open } from "../slack/open.ts";
import { defineTool, fields } from "./tool.ts";

export const slackOpenConversation = defineTool({
  name: "slack_open_conversation",
  description: "Open a conversation, by Slack's sidebar or quick switcher. Slack then marks it read.",
  effect: "navigates",
  input: { conversation: fields.conversation, workspace: fields.workspace },
  async run(input, { app, settings }) {
    const { conversation } = await open(await app.raise(), settings, input);
    return `Opened ${describeConversation(conversation)}.`;
  },
});
