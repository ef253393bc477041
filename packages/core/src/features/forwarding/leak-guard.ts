import type { Call } from "../../calls/contract/call.ts";
import type { Reply } from "../../calls/contract/tool.ts";
import { privateReadOf } from "../../calls/results/private-text.ts";
import { commitPrivateRead } from "../../platform/ledger/commit.ts";
import type { Forward } from "./reach.ts";

/** Records a forwarded write's answer as a read of the private conversations that it may show. */
export function armLeakGuard(call: Call, { shows = [] }: Forward, { content }: Reply): Promise<void> {
  return commitPrivateRead(call.core, privateReadOf(call, shows, content));
}
