import { type ApprovalMode, connections, type Workspace } from "@belay/db";
import { eq } from "drizzle-orm";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { forField, Problem } from "../../platform/errors/problem.ts";
import { recordChange } from "../../platform/ledger/changes.ts";
import { forgetConnection } from "../../tenancy/connections/agents.ts";
import { APPROVAL_MODES, modesUnderCap, pick } from "../../tenancy/connections/choices.ts";
import { findKey, requireInItsChannels } from "./take-over.ts";

/** A key with no approver has only these two modes, so a cap limits what they do rather than forbid them. */
const WITHOUT_APPROVER: ApprovalMode[] = ["leaks", "never"];

export function keyModesIn(workspace: Workspace, hasApprover: boolean): ApprovalMode[] {
  return hasApprover ? modesUnderCap(workspace) : WITHOUT_APPROVER;
}

/** Reads a key's approval mode as it was typed. With none typed, it gives the default. */
export function readApproval(workspace: Workspace, typed: string | undefined, hasApprover: boolean): ApprovalMode {
  const modes = keyModesIn(workspace, hasApprover);
  const given = typed?.trim().toLowerCase();
  if (!given) return !hasApprover ? "leaks" : modes.includes("risky") ? "risky" : "always";
  if (!hasApprover && (given === "always" || given === "risky"))
    throw new Problem("no_approver", "Name an approver, or set the approval mode to leaks or never.", "approver");
  return pick("approval", modes, given);
}

/** Changes an existing key's approval mode. The key itself stays the same. */
export async function changeKeyApproval(core: Core, actor: MemberOrOperator, id: string, typed: string): Promise<void> {
  const key = await findKey(core, actor, id);
  if (!typed.trim()) throw new Problem("invalid_choice", "Choose an approval mode.", "approval");
  const approval = await forField("approval", () => readApproval(actor.workspace, typed, key.approver !== null));
  const loosens = APPROVAL_MODES.indexOf(approval) > APPROVAL_MODES.indexOf(key.approval);
  // A looser mode lets more out of the key's private channels. The operator can make a key for any of them.
  if (loosens && actor.member) await requireInItsChannels(core, actor, key);
  await core.db.transaction(async (tx) => {
    await tx.update(connections).set({ approval }).where(eq(connections.id, id));
    await recordChange(core, actor, "key.approval", { connection: id, name: key.name, approval }, tx);
  });
  await forgetConnection(core, actor.workspace.id, id);
}
