import type { LedgerRow } from "@belay/db";
import { startCall } from "../../calls/contract/call.ts";
import { askTool } from "../../features/tools/ask.ts";
import { undoTool } from "../../features/tools/undo.ts";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { Refusal } from "../../policy/decide/refusal.ts";
import { rulesOf } from "../../policy/rules/rule-cache.ts";
import { consoleAgent } from "../../tenancy/connections/agents.ts";
import type { WriteFacts } from "./writes.ts";

type Write = Pick<LedgerRow, "tool" | "identity" | "conversations"> & Pick<WriteFacts, "undo" | "postAt">;

/** Withdrawing a question or cancelling a scheduled message is not subject to rules. */
const dependsOnRules = ({ undo, tool, postAt, conversations }: Write) =>
  undo === "possible" && tool !== askTool.name && !postAt && conversations.length > 0;

/** Takes the offer of Undo from each write that rules would not let the member take back anywhere. */
export async function withoutRefusedUndo<Entry extends Write>(core: Core, actor: MemberOrOperator, entries: Entry[]) {
  if (!entries.some(dependsOnRules) || (await rulesOf(core, actor.workspace.id)).length === 0) return entries;
  const call = startCall(core, await consoleAgent(core, actor), undoTool, { ms: SECOND });
  // Where Slack is too slow to tell, the button stays, and a press gives the answer.
  const refusedIn = ({ identity }: Write, id: string) =>
    call.require({ identity: identity ?? "bot", conversations: [id], act: "undo" }).then(
      () => false,
      (error) => error instanceof Refusal,
    );
  return Promise.all(
    entries.map(async (entry) => {
      if (!dependsOnRules(entry)) return entry;
      const refused = await Promise.all(entry.conversations.map((id) => refusedIn(entry, id)));
      return refused.every(Boolean) ? { ...entry, undo: undefined } : entry;
    }),
  );
}
