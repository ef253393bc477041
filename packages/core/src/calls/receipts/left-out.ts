import { type Db, receipts } from "@belay/db";
import { and, eq, gt } from "drizzle-orm";
import { newId } from "../../platform/core/ids.ts";
import { recordRejected } from "../../platform/receipts/transitions.ts";
import type { Reach } from "../../policy/decide/types.ts";
import type { Call } from "../contract/call.ts";
import { entryOf } from "../results/record.ts";
import { UNFINISHED_MS } from "./idempotency.ts";

// A message that its approver left out has a receipt of its own. It is known by its destination and the agent's text,
// so no retry sends it, whatever its key and whichever other messages go with it.

const fingerprintOf = ({ core }: Call, { conversations, threads }: Reach, text: string | undefined) =>
  core.vault.fingerprint(JSON.stringify(["left out", conversations, threads, text]));

export async function wasLeftOut(call: Call, reach: Reach, text: string | undefined): Promise<boolean> {
  const { core, agent } = call;
  const same = and(
    eq(receipts.connectionId, agent.connection.id),
    eq(receipts.fingerprint, fingerprintOf(call, reach, text)),
    gt(receipts.matchUntil, core.now()),
  );
  return (await core.db.$count(receipts, same)) > 0;
}

export function recordLeftOut(
  tx: Db,
  call: Call,
  message: { reach: Reach; text: string | undefined; reached: Reach["alsoRecorded"] },
  { approver, partOf }: { approver: string; partOf: string },
): Promise<void> {
  const id = newId("rcp");
  const entry = entryOf(call, "rejected", undefined, message.reached);
  return recordRejected(
    tx,
    { ...entry, id, receiptId: id, approver, durationMs: null, slackCalls: 0, detail: { partOf } },
    {
      connectionId: call.agent.connection.id,
      identity: call.identity,
      fingerprint: fingerprintOf(call, message.reach, message.text),
      matchUntil: call.core.now() + UNFINISHED_MS,
    },
  );
}
