import { ledger } from "@belay/db";
import { type ArgumentsOf, SlackError } from "@belay/slack";
import { eq } from "drizzle-orm";
import { startCall } from "../../calls/contract/call.ts";
import { NO_PREVIEWS } from "../../calls/conversations/blocks.ts";
import { entryOf } from "../../calls/results/record.ts";
import type { AgentConnection, Core } from "../../platform/core/core.ts";
import { loggable } from "../../platform/errors/problem.ts";
import { commitEntry, type Entry } from "../../platform/ledger/commit.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { type SlackClient, slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { HOOK_TOOL } from "./arguments.ts";
import type { Prompt } from "./prompt.ts";
import type { RelayAgent } from "./switches.ts";

/** Codex shows no prompt of its own until the hook returns, so a slow Slack is not waited for. */
const POST_MS = 8 * SECOND;

export const relayBot = (core: Core, { workspace, member }: RelayAgent): SlackClient =>
  slackClientFor(core, workspace, "bot", { turn: member.id, deadline: performance.now() + POST_MS });

const hookCall = (core: Core, agent: AgentConnection) =>
  startCall(core, agent, { name: HOOK_TOOL, level: "send", access: "write" }).with({ identity: "bot" });

/** All that the ledger is told of a post. */
type Detail = { post: Prompt["type"] | "thread" | "notice" | "offer"; ticket?: string };

/** Posts in the member's DM for one of their hooks. As with any write, its ledger row is committed first. */
export async function postForHook(
  core: Core,
  agent: RelayAgent,
  detail: Detail,
  message: ArgumentsOf<"chat.postMessage">,
): Promise<{ ts: string }> {
  const call = hookCall(core, agent);
  const where = { conversations: [message.channel], conversationKinds: ["dm" as const] };
  const entry: Entry = { ...entryOf(call, "running"), ...where, decision: "allow", durationMs: null, detail };
  await commitEntry(core, entry);
  const bot = relayBot(core, agent);
  let ending: Pick<Entry, "outcome" | "reasons"> = { outcome: "ok", reasons: [] };
  try {
    return await bot.call("chat.postMessage", { ...message, ...NO_PREVIEWS });
  } catch (error) {
    const known = error instanceof SlackError;
    ending = { outcome: known && !error.unknown ? "failed" : "unknown", reasons: known ? [error.code] : [] };
    throw error;
  } finally {
    await core.db
      .update(ledger)
      .set({ ...ending, durationMs: call.elapsedMs, slackCalls: bot.calls })
      .where(eq(ledger.id, entry.id))
      .catch((error) => core.log.warn({ error: loggable(error) }, "the outcome of a hook's post was not saved"));
  }
}

/** Records a prompt that was left to the keyboard although its member is away. */
export async function recordRefusedHook(core: Core, agent: AgentConnection, reason: string): Promise<void> {
  await commitEntry(core, { ...entryOf(hookCall(core, agent), "refused"), decision: "refuse", reasons: [reason] });
}
