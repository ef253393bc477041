import type { Core } from "../../platform/core/core.ts";
import { teamsOf } from "../../tenancy/directory/slack-requests.ts";
import { pagesOf } from "../../tenancy/tokens/pages.ts";
import type { SlackClient } from "../../tenancy/tokens/slack-client.ts";

/** The text of each message that Slack holds for this identity, by its `scheduled_message_id`. */
export async function scheduledAtSlack(core: Core, slack: SlackClient, channel?: string): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const team of await teamsOf(core, slack.workspace, slack)) {
    const args = { channel, team_id: team || undefined };
    for await (const page of pagesOf((cursor) => slack.call("chat.scheduledMessages.list", { ...args, cursor })))
      for (const { id, text = "" } of page.scheduled_messages) texts.set(String(id), text);
  }
  return texts;
}
