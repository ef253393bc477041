import type { Call } from "../../calls/contract/call.ts";
import type { Message } from "../../calls/messages/read.ts";
import { isLater, msOf, tsAt } from "../../calls/messages/ts.ts";
import type { Conversation } from "../../directory/facts/types.ts";
import { isAddressedToNobody, mentionsIn } from "../index/audience.ts";
import type { Indexed } from "../index/lookup.ts";
import { isDirect } from "../index/own-conversations.ts";
import type { Text } from "../index/text-cache.ts";
import type { Hit } from "../reading/search-pages.ts";
import type { Candidate, Candidates, Reason } from "./candidates.ts";
import { isOwn, keyOfRow, threadOfRow } from "./candidates.ts";
import { reactedByHand } from "./reactions.ts";
import type { Scope } from "./scope.ts";
import type { Texts } from "./texts.ts";

/** Slack lists no more of a thread's repliers than this. */
const REPLIERS_LISTED = 5;

/** A message that belongs in the catch-up. */
export interface Finding {
  conversation: string;
  message: Message;
  reason: Reason;
  handled: boolean;
  parent?: Message;
  searchHit?: boolean;
}

/** An event's text has no replies or reactions, and a read's may have gained some since. The index has the member's own. */
function asItStands(me: string, row: Indexed, { message, at, version }: Text): Message {
  let { reactions = [] } = message;
  for (const { reason, removed, ...concern } of row.concerns) {
    if (!reason.startsWith(":") || (version === undefined && concern.at < at)) continue;
    const name = reason.slice(1);
    const { users = [], count = 0 } = reactions.find((each) => each.name === name) ?? {};
    const others = count - Number(users.includes(me));
    const reaction = {
      name,
      count: others + Number(!removed),
      users: removed ? users.filter((user) => user !== me) : [...users, me],
    };
    reactions = [...reactions.filter((each) => each.name !== name), ...(reaction.count > 0 ? [reaction] : [])];
  }
  const replies =
    version === undefined ? Math.max(message.reply_count ?? 0, row.replies) : row.replies || message.reply_count;
  return { ...message, reactions, reply_count: replies };
}

/** The `ts` of the member's last message in each thread, and by its ID in each DM. It is "0" where all were deleted. */
function lastOwnIn({ conversations }: Scope, { rows }: Candidates, texts: Texts): Map<string, string> {
  const last = new Map<string, string>();
  for (const row of rows.values()) {
    const key = row.threadTs
      ? threadOfRow(row)
      : conversations.get(row.conversation)?.kind === "dm" && row.conversation;
    if (!key || !isOwn(row)) continue;
    const ts = row.deleted || texts.get(keyOfRow(row)) === null ? "0" : row.ts;
    if (!isLater(last.get(key), ts)) last.set(key, ts);
  }
  return last;
}

/** Whether the member has written after a message, in its thread or its one-to-one DM. */
function isAnswered(me: string, { row, addressedAt }: Candidate, text: Text, lastOwn: Map<string, string>): boolean {
  const asked = addressedAt ? tsAt(addressedAt) : row.ts;
  const inThread = lastOwn.get(threadOfRow(row));
  if (row.threadTs) return isLater(inThread, asked);
  if (isLater(lastOwn.get(row.conversation), asked)) return true;
  const { reply_users: repliers = [] } = text.message;
  if (inThread === undefined) return !addressedAt && repliers.includes(me);
  // Without events, only a later read of the parent shows that the reply has been deleted.
  const deleted =
    text.version === undefined &&
    msOf(inThread) < text.at &&
    repliers.length < REPLIERS_LISTED &&
    !repliers.includes(me);
  return !deleted && isLater(inThread, asked);
}

/** Why a message belongs, going by what it now says. */
async function reasonFor(
  call: Call,
  reasons: Reason[],
  message: Message,
  isMyGroup: (group: string) => Promise<boolean>,
) {
  if (isAddressedToNobody(call.workspace, message)) return undefined;
  const me = call.member?.slackUserId ?? "";
  if (message.user === me) return reasons.find((reason) => reason === "named");
  const { users, groups, crowd } = mentionsIn(message);
  const group = reasons.includes("group") && (await Promise.all([...groups].map(isMyGroup))).includes(true);
  const borneOut: Partial<Record<Reason, boolean>> = { mention: users.has(me), group, crowd };
  return reasons.find((reason) => borneOut[reason] ?? true);
}

/**
 * Judges each candidate whose text is there. It also gives the keys of those that turn out not to belong, so that no
 * later page loads them again.
 */
export async function judge(
  scope: Scope,
  candidates: Candidates,
  texts: Texts,
  isMyGroup: (group: string) => Promise<boolean>,
) {
  const { call, member } = scope;
  const me = member.slackUserId;
  const lastOwn = lastOwnIn(scope, candidates, texts);
  const findings: Finding[] = [];
  const dismissed: string[] = [];
  for (const candidate of candidates.all) {
    const { row } = candidate;
    const { conversation } = row;
    const text = texts.get(keyOfRow(row));
    if (text === undefined) continue;
    const reason = text && (await reasonFor(call, candidate.reasons, text.message, isMyGroup));
    if (!text || !reason) {
      dismissed.push(keyOfRow(row));
      continue;
    }
    const message = asItStands(me, row, text);
    const reacted = !candidate.addressedAt && (await reactedByHand(call, conversation, message));
    const [parentRow, parentText] = [candidates.rows.get(threadOfRow(row)), texts.get(threadOfRow(row))];
    const parent = row.threadTs && parentRow && parentText ? asItStands(me, parentRow, parentText) : undefined;
    findings.push({
      conversation,
      message,
      reason,
      parent,
      handled: reacted || isAnswered(me, candidate, text, lastOwn),
    });
  }
  return { findings, dismissed };
}

/** A search hit whose message is still to be read is given as search shows it. */
export async function findingOfHit(
  { call, conversations }: Scope,
  { conversation, message }: Hit,
): Promise<Finding | undefined> {
  // Without its blocks, a message of the bot's cannot be told from a card.
  if (message.user === call.workspace.botUserId) return undefined;
  const direct = isDirect(conversations.get(conversation) as Conversation);
  const reason = await reasonFor(
    call,
    direct ? ["mention", "direct"] : ["mention", "crowd"],
    message,
    async () => false,
  );
  return reason && { conversation, message, reason, handled: false, searchHit: true };
}
