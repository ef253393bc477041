import type { ConversationKind, Member, Rule } from "@belay/db";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { forField, Problem } from "../../platform/errors/problem.ts";
import { conversationFacts, mayKnowOf } from "../../tenancy/directory/facts.ts";
import { findConversation } from "../../tenancy/directory/find.ts";
import { lookupContextOf, viewerLookupOf } from "../../tenancy/directory/slack-requests.ts";
import type { Conversation } from "../../tenancy/directory/types.ts";
import { requireRole } from "../../tenancy/roles/roles.ts";
import { decide } from "../decide/decide.ts";
import type { Decision, Effect, Reason } from "../decide/types.ts";
import { loadFacts } from "../facts/facts.ts";
import { rulesOf } from "../rules/rule-cache.ts";
import { oneOf, RULE_KINDS } from "../rules/rules.ts";
import { keyCaller, memberCaller } from "./caller.ts";

export interface TypedTrial {
  /** `member` or `key`. */
  who: string;
  whoName: string;
  /** A channel, or else a `kind` of conversation. */
  channel?: string;
  kind?: string;
  access: string;
  identity: string;
}

export interface Trial extends Decision {
  /** The channel is one that the asker cannot see, so it was taken to be private, and no pattern was tried on it. */
  unverified?: boolean;
}

const refused = (reason: Reason): Trial => ({ verdict: "refuse", reasons: [reason], reached: [] });

const BOT_ABSENT = { code: "not_in_channel", text: "The bot is not in that channel. Invite it there with /invite." };

/**
 * "Would this be allowed?", answered by the real `decide`. It supposes that a member has connected an agent, and is in
 * the conversation, which is not an admin's to find out.
 */
export async function tryRules(core: Core, actor: MemberOrOperator, typed: TypedTrial): Promise<Trial> {
  requireRole(actor, "auditor");
  const access = oneOf("access", typed.access, ["read", "write"] as const);
  const identity = oneOf("identity", typed.identity, ["bot", "me"] as const);
  const callerOf = oneOf("who", typed.who, ["member", "key"] as const) === "key" ? keyCaller : memberCaller;
  const { agent, barred } = await forField("whoName", () => callerOf(core, actor, typed.whoName));
  const rules = await rulesOf(core, actor.workspace.id);
  const { conversation, seen } = await forField("channel", () => placeOf(core, actor, typed, rules, agent.member));
  if (barred) return refused(barred);

  const { id } = conversation;
  const effect: Effect = {
    tool: "",
    access,
    identity,
    conversations: [id],
    ...(access === "read" ? { level: "read" } : { level: "send", outgoing: { shown: [] } }),
  };
  // What the bot sees is asked of Slack, as for a real call. No member's token is used to answer another's question.
  const asksBot = seen && identity === "bot";
  const lookup = { ...lookupContextOf(core, actor), member: agent.member, connection: agent.connection };
  const facts = await loadFacts(core, lookup, rules, {
    ...effect,
    identity: "bot",
    conversations: asksBot ? [id] : [],
  });
  if (!asksBot) facts.conversations.set(id, conversation);
  facts.memberIn.add(id);
  facts.meLevel = "send";
  const decision = decide({ agent, rules, facts, effect });
  // The bot posts to any public channel, but Slack lets it read only those that it is in.
  const unreadable = asksBot && access === "read" && !facts.conversations.get(id)?.joined;
  if (unreadable && decision.verdict === "allow") return refused(BOT_ABSENT);
  return { ...decision, unverified: !seen && id !== "" };
}

/** The conversation as the asker can see it, or else one supposed from its kind, or from an ID that a rule names. */
async function placeOf(
  core: Core,
  actor: MemberOrOperator,
  typed: TypedTrial,
  rules: Rule[],
  member: Member | undefined,
): Promise<{ conversation: Conversation; seen: boolean }> {
  const supposed = (id: string, kind: ConversationKind, shared = false) => {
    const flags = { shared, archived: false, joined: true, user: member?.slackUserId, teams: member?.teams ?? [] };
    return { conversation: { id, kind, ...flags }, seen: false };
  };
  if (!typed.channel?.trim()) {
    if (!typed.kind) throw new Problem("invalid", "Name a channel, or choose a kind of conversation.");
    const kind = oneOf("kind", typed.kind, Object.keys(RULE_KINDS));
    return kind === "shared" ? supposed("", "public", true) : supposed("", kind as ConversationKind);
  }
  if (typed.channel.includes("@")) throw new Problem("invalid", "Name a channel. For a DM, choose that kind.");
  const viewer = await viewerLookupOf(core, actor);
  const { id } = await findConversation(core, viewer, typed.channel, { write: false });
  const conversation = (await conversationFacts(core, viewer, [id])).get(id);
  if (conversation && (await mayKnowOf(core, viewer, conversation))) return { conversation, seen: true };
  if (rules.some((rule) => rule.where === "channel" && rule.whereValue === id)) return supposed(id, "private");
  throw new Problem("unknown_channel", "You cannot see that conversation, and no rule names it. Try its kind instead.");
}
