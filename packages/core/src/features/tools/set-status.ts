import { isDeepStrictEqual } from "node:util";
import { escapeMrkdwn, formatTime } from "@belay/markdown";
import { z } from "zod";
import type { Call } from "../../calls/contract/call.ts";
import { writeTool } from "../../calls/contract/tool.ts";
import { as, timeOf, word } from "../../calls/conversations/fields.ts";
import { keepReplaced, replacedBy } from "../../calls/receipts/replaced.ts";
import { invalidateFacts } from "../../directory/facts/freshness.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { oneLine } from "../sending/compose.ts";
import { requireEmoji } from "../sending/emoji.ts";

const STATUS_LIMIT = 100;

const statusIn = (profile: { status_text?: string; status_emoji?: string; status_expiration?: number } = {}) => ({
  status_text: profile.status_text ?? "",
  status_emoji: profile.status_emoji ?? "",
  status_expiration: profile.status_expiration ?? 0,
});
type Status = ReturnType<typeof statusIn>;

async function currentStatus(call: Call): Promise<Status> {
  return statusIn((await call.slack.call("users.info", { user: call.member?.slackUserId ?? "" })).user.profile);
}

/** Gives the status as Slack keeps it. */
async function setStatus(call: Call, status: Status): Promise<Status> {
  const { profile } = await call.slack.call("users.profile.set", { profile: status });
  await invalidateFacts(call.core, call.workspace.id, call.member?.slackUserId);
  return statusIn(profile);
}

function endOf(call: Call, typed: string): { until: number; when: string } {
  const until = timeOf(call, "until", typed, "future", "end").ms;
  const when = `${formatTime(until, call.timeZone)} ${call.timeZone}`;
  if (until > call.core.now()) return { until, when };
  throw new Problem("bad_time", `That is ${when}, which has passed. Give a later time, or none.`, "until");
}

export const setStatusTool = writeTool({
  name: "slack_set_status",
  title: "Set status",
  description: "Set the user's status. No arguments clears it.",
  input: z.object({ text: z.string().optional(), emoji: word.optional(), until: word.optional(), as }),
  identities: ["me"],
  scopes: ["users.profile:write", "users:read"],
  // The member may have changed it by hand in between.
  repeatable: true,
  async resolve(call, args): Promise<{ text: string; emoji: string; until?: number; when?: string }> {
    const text = oneLine("text", args.text ?? "", STATUS_LIMIT);
    const emoji = args.emoji === undefined ? "" : `:${await requireEmoji(args.emoji)}:`;
    if (args.until === undefined) return { text, emoji };
    if (!text && !emoji) throw new Problem("bad_arguments", 'Give "text" or "emoji" beside "until".', "text");
    return { text, emoji, ...endOf(call, args.until) };
  },
  reach: ({ text, emoji }) => ({ conversations: [], reach: "new", seenByOutsiders: Boolean(text || emoji) }),
  outgoing: ({ text, emoji }) => ({ text: text || undefined, shown: [text, emoji], replaces: true }),
  preview: ({ text, emoji, until, when }) => ({
    about: text || emoji ? `It sets your status${when ? ` until ${when}` : ""}.` : "It clears your status.",
    until,
    where: "your profile",
    audience: "anyone who sees your name in Slack, outsiders included",
  }),
  revise: async (_, plan, text) => ({ ...plan, text: oneLine("text", text, STATUS_LIMIT) }),
  async run(call, { text, emoji, until = 0, when }, receipt) {
    const before = await currentStatus(call);
    const status = { status_text: escapeMrkdwn(text), status_emoji: emoji, status_expiration: Math.ceil(until / 1000) };
    await keepReplaced(call, receipt, { before, after: await setStatus(call, status) });
    const summary = text || emoji ? `Set your status${when ? ` until ${when}` : ""}.` : "Cleared your status.";
    return { summary, undo: { receipt } };
  },
  async undo(call, { receipt = "" }) {
    const { before, after } = await replacedBy<Status>(call, receipt);
    if (!isDeepStrictEqual(await currentStatus(call), after))
      throw new Problem("changed", "Your status has changed or run out since, so it was left.");
    const expired = before.status_expiration > 0 && before.status_expiration * 1000 <= call.core.now();
    await setStatus(call, expired ? statusIn() : before);
    return "put your earlier status back";
  },
});
