import type { Call } from "../../calls/contract/call.ts";
import { Problem } from "../../platform/errors/problem.ts";

export const meansUnread = (since: string | undefined) => since?.toLowerCase() === "unread";

/** The `ts` up to which the member has read a conversation, or nothing if they never have. It is never cached. */
export async function readMarkOf(call: Call, channel: string): Promise<string | undefined> {
  if (call.identity !== "me")
    throw new Problem("bad_time", 'Only a member has a read mark. Use as: "me", or give "since" as a time.', "since");
  const mark = (await call.slack.call("conversations.info", { channel })).channel.last_read;
  if (mark === undefined)
    throw new Problem(
      "bad_time",
      'Slack keeps a read mark only where you have joined. Give "since" as a time.',
      "since",
    );
  return Number(mark) > 0 ? mark : undefined;
}
