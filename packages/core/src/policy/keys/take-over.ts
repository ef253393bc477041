import { connections } from "@belay/db";
import { SlackError } from "@belay/slack";
import { eq } from "drizzle-orm";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { recordChange } from "../../platform/ledger/changes.ts";
import { forgetConnection } from "../../tenancy/connections/agents.ts";
import { findConnection } from "../../tenancy/connections/manage.ts";
import { lookupContextOf } from "../../tenancy/directory/slack-requests.ts";
import { requireRole } from "../../tenancy/roles/roles.ts";
import { mayApprove } from "./approver.ts";
import { namedIds, privateChannelsOf } from "./maker.ts";

/** Makes an admin who is in all of a key's private channels its maker, and its approver if that one cannot approve. */
export async function takeOverKey(core: Core, actor: MemberOrOperator, id: string): Promise<void> {
  requireRole(actor, "admin");
  const { workspace, member } = actor;
  if (!member) throw new Problem("forbidden", "Only a signed-in admin can take a key over.");
  const key = await findConnection(core, actor, id);
  if (key.kind !== "key") throw new Problem("not_found", "There is no such key.");
  const lookup = lookupContextOf(core, actor);
  const [{ closed }, keepsApprover] = await Promise.all([
    privateChannelsOf(core, lookup, member, namedIds(key)),
    !key.approver || mayApprove(core, lookup, key.approver),
  ]).catch((error) => {
    if (!(error instanceof SlackError)) throw error;
    throw new Problem("slack_error", `Slack could not say who is in its channels (${error.code}). Try again shortly.`);
  });
  if (closed.size > 0) {
    const fix = "Ask an admin who is, or make a new key.";
    throw new Problem("not_in_channels", `You are not in its private channel ${[...closed].join(", ")}. ${fix}`);
  }
  const approver = keepsApprover ? undefined : member.slackUserId;
  await core.db.transaction(async (tx) => {
    await tx.update(connections).set({ makerId: member.id, approver }).where(eq(connections.id, id));
    await recordChange(core, actor, "key.take-over", { connection: id, name: key.name, approver }, tx);
  });
  await forgetConnection(core, workspace.id, id);
}
