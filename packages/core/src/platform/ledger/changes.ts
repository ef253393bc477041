import { type Db, ledger, type Member, type Ticket } from "@belay/db";
import type { Core, MemberOrOperator } from "../core/core.ts";
import { newId } from "../core/ids.ts";

/**
 * Records a person's change, such as `rule.add`. Pass the transaction that makes it, so that neither exists without
 * the other. `detail` takes IDs and settings: never a secret, message text or a private channel's name. `client` names
 * where the change came from, when that is neither the console nor the operator.
 */
export async function recordChange(
  core: Core,
  actor: MemberOrOperator & { client?: string },
  action: string,
  detail: Record<string, unknown>,
  tx: Db = core.db,
): Promise<void> {
  await tx.insert(ledger).values({
    id: newId("led"),
    workspaceId: actor.workspace.id,
    at: core.now(),
    kind: "change",
    memberId: actor.member?.id,
    client: actor.client ?? (actor.member ? "console" : "operator"),
    tool: action,
    conversations: [],
    conversationKinds: [],
    reasons: [],
    outcome: "ok",
    detail,
  });
}

/** Records that someone tried to decide or answer a ticket that was not theirs. */
export async function recordRefusedPress(
  core: Core,
  action: string,
  ticket: Ticket,
  by: string,
  member?: Member,
): Promise<void> {
  await core.db.insert(ledger).values({
    id: newId("led"),
    workspaceId: ticket.workspaceId,
    at: core.now(),
    kind: "change",
    memberId: member?.id,
    client: "Slack",
    tool: action,
    conversations: [],
    conversationKinds: [],
    decision: "refuse",
    reasons: ["bystander"],
    approver: by,
    outcome: "refused",
    receiptId: ticket.receiptId,
  });
}
