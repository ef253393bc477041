import { addRules, type Core, type TypedRule } from "@belay/core";
import { ledger } from "@belay/db";
import { eq } from "drizzle-orm";

/** A workspace's ledger, oldest first. */
export function ledgerOf(core: Core, workspaceId: string) {
  return core.db.select().from(ledger).where(eq(ledger.workspaceId, workspaceId)).orderBy(ledger.at, ledger.id);
}

export async function addRule(core: Core, workspace, rule: Partial<TypedRule>) {
  return addRules(core, await workspace.operator(), { verdict: "deny", access: "both", ...rule });
}

export const ticketIn = ({ text }: { text: string }) => /tkt_\w+/.exec(text)?.[0];
export const receiptIn = ({ text }: { text: string }) => /rcp_\w+/.exec(text)?.[0];
