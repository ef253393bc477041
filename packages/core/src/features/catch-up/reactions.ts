import { receipts } from "@belay/db";
import { and, eq, inArray, isNotNull } from "drizzle-orm";
import type { Call } from "../../calls/contract/call.ts";
import type { Message } from "../../calls/messages/read.ts";
import { receiptsOf } from "../../calls/receipts/idempotency.ts";
/** Whether the member has reacted to a message themselves. An agent needs no approval to react as them. */
export async function reactedByHand(
  { core, agent, member }: Call,
  conversation: string,
  { ts, reactions = [] }: Message,
) {
  const own = reactions.filter(({ users }) => users?.includes(member?.slackUserId ?? ""));
  if (own.length === 0) return false;
  const subjects = own.map(({ name }) => `${conversation}/${ts}/${name}`);
  const byAgents = await core.db
    .selectDistinct({ subject: receipts.subject })
    .from(receipts)
    .where(
      and(
        receiptsOf(agent),
        inArray(receipts.subject, subjects),
        eq(receipts.identity, "me"),
        // A call that found the reaction already there has nothing to undo.
        isNotNull(receipts.undo),
        eq(receipts.state, "sent"),
      ),
    );
  return byAgents.length < own.length;
}
