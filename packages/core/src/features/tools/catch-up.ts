import { z } from "zod";
import { readTool } from "../../calls/contract/tool.ts";
import { as, cursor, rangeOf, word } from "../../calls/conversations/fields.ts";
import { tsAt } from "../../calls/messages/ts.ts";
import { DAY } from "../../platform/time/durations.ts";
import { catchUp } from "../catch-up/catch-up.ts";
import { namedConversations } from "../catch-up/conversations.ts";
import { renderCatchUp } from "../catch-up/render.ts";
import type { Asked } from "../catch-up/scope.ts";
import { SEARCH_SCOPES } from "../reading/search-pages.ts";

export const catchUpTool = readTool({
  name: "slack_catch_up",
  title: "Catch up",
  description: "What needs me? Your DMs, mentions (also of your groups) and threads, unhandled first.",
  input: z.object({
    since: word.optional().describe("Default 24h"),
    until: word.optional(),
    channels: z.array(z.string().trim().max(500)).optional().describe("Also all that is new in these: #name, #proj-*"),
    cursor,
    as,
  }),
  identities: ["me"],
  scopes: [...SEARCH_SCOPES, "*:history", "*:read", "usergroups:read"],
  async resolve(call, args): Promise<Asked | { cursor: string }> {
    // A cursor has fixed the window and the channels, and "24h" would mean another time by now.
    if (args.cursor) return { cursor: args.cursor };
    const { since, until } = rangeOf(call, args);
    const dayBefore = tsAt(Math.max(Math.min(until?.ms ?? call.at, call.at) - DAY, 0));
    const named = await namedConversations(call, args.channels?.filter(Boolean) ?? []);
    return { since: since?.ts ?? dayBefore, until: until?.ts, named };
  },
  // A named conversation has been through `decide`. It counts as read only if the result shows something of it.
  reach: () => ({ conversations: [] }),
  run: catchUp,
  render: (call, plan, found) => renderCatchUp(call, found, "cursor" in plan || plan.until !== undefined),
});
