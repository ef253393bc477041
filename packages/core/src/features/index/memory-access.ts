import type { ConversationKind } from "@belay/db";
import type { Call } from "../../calls/contract/call.ts";
import type { Conversation } from "../../directory/facts/types.ts";
import { tokenOf } from "../../tenancy/tokens/store.ts";

const HISTORY_SCOPES: Record<ConversationKind, string> = {
  public: "channels:history",
  private: "groups:history",
  dm: "im:history",
  "group-dm": "mpim:history",
};

/**
 * Text from memory does not pass Slack's own check, so it is given only where Slack's fresh facts show that the caller's
 * token could read it. Anything else is asked of Slack.
 */
export async function mayRecall({
  core,
  workspace,
  member,
  slack,
}: Call): Promise<(conversation: Conversation) => boolean> {
  const scopes = (await tokenOf(core, workspace.id, slack.owner))?.scopes ?? [];
  const seesPublic = slack.identity === "me" && !member?.guest;
  return ({ kind, joined }) => scopes.includes(HISTORY_SCOPES[kind]) && (joined || (kind === "public" && seesPublic));
}
