import { describeConversation } from "../slack/conversation.ts";
import { open } from "../slack/sidebar.ts";
import { defineTool, fields } from "./tool.ts";

export const slackOpenConversation = defineTool({
  name: "slack_open_conversation",
  description: "Open a conversation from Slack's sidebar. Slack then marks it read.",
  effect: "navigates",
  input: { conversation: fields.conversation, workspace: fields.workspace },
  async run(input, { app, settings }) {
    const { conversation } = await open(await app.raise(), settings.profile, input);
    return `Opened ${describeConversation(conversation)}.`;
  },
});
