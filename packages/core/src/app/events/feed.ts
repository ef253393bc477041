import type { Feed, Workspace } from "@belay/db";
import { takeEvent } from "../../features/index/intake.ts";
import { noteRateLimited } from "../../features/index/outages.ts";
import { onFeedChange } from "../../features/listening/watches/replies.ts";
import type { Core } from "../../platform/core/core.ts";
import { findMember } from "../../tenancy/members/facts.ts";
import { queueFeedCheck, queueMemberCheck } from "../feed/check.ts";
import { feedHeard } from "../feed/heard.ts";
import { ENVELOPE, RATE_LIMITED, REVOCATION } from "./payloads.ts";
import { queueEvent } from "./queue.ts";

/**
 * The feed's handler, behind both transports. Its secret proves nothing about the first app, so nothing here reaches
 * that app's tokens, or members, rules, approvals or questions. The caller acknowledges once this resolves.
 */
export function handleFeedPayload(core: Core, workspace: Workspace, feed: Feed, payload: unknown): Promise<void> {
  return queueEvent(core, workspace.id, () => handleEnvelope(core, workspace, feed, payload));
}

async function handleEnvelope(core: Core, workspace: Workspace, feed: Feed, payload: unknown): Promise<void> {
  const envelope = ENVELOPE.safeParse(payload).data;
  if (!envelope) {
    if (RATE_LIMITED.safeParse(payload).success) await noteRateLimited(core, workspace.id, "feed");
    return;
  }
  await feedHeard(core, feed, "event");
  // These two can come late, after the member has agreed again, so Slack is asked how it stands now.
  if (envelope.event.type === "app_uninstalled") return queueFeedCheck(core, workspace.id);
  const change = await takeEvent(core, workspace, "feed", envelope);
  if (change) await onFeedChange(core, workspace, change);
  if (envelope.event.type !== "tokens_revoked") return;
  for (const user of REVOCATION.safeParse(envelope.event).data?.tokens.oauth ?? []) {
    const member = await findMember(core, workspace.id, user);
    if (member?.feedSince) await queueMemberCheck(core, workspace.id, member.id);
  }
}
