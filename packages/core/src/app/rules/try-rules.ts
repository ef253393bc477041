import type { Connection, ConversationKind, Member, Rule } from "@belay/db";
import { conversationFacts, mayKnowOf } from "../../directory/facts/facts.ts";
import { lookupContextOf, viewerLookupOf } from "../../directory/facts/slack-requests.ts";
import type { Conversation } from "../../directory/facts/types.ts";
import { findConversation } from "../../directory/find/find.ts";
import { findPerson } from "../../directory/find/find-person.ts";
import type { AgentConnection, Core, MemberOrOperator } from "../../platform/core/core.ts";
import { forField, Problem } from "../../platform/errors/problem.ts";
import { decide } from "../../policy/decide/decide.ts";
import type { Decision, Effect, Reason } from "../../policy/decide/types.ts";
import { loadFacts } from "../../policy/facts/facts.ts";
import { rulesOf } from "../../policy/rules/rule-cache.ts";
import { hasExpired, isAdmitted } from "../../tenancy/connections/agents.ts";
import { choicesIn } from "../../tenancy/connections/choices.ts";
import { findMember } from "../../tenancy/members/facts.ts";
import { requireRole } from "../../tenancy/members/roles.ts";
import { keyNamed, oneOf, RULE_KINDS } from "./edit.ts";

/** Whom a trial is for. With `barred`, the gateway would turn them away before any rule is looked at. */
export interface Caller {
  agent: AgentConnection;
  barred?: Reason;
}

async function keyCaller(core: Core, actor: MemberOrOperator, name: string): Promise<Caller> {
  const connection = await keyNamed(core, actor, name.trim());
  const barred = hasExpired(core, connection) ? { code: "revoked", text: "This key has expired." } : undefined;
  return { agent: { workspace: actor.workspace, member: undefined, connection }, barred };
}

/** Someone of the workspace, signed in or not, with a connection at level `send` in approval mode `never`. */
async function memberCaller(core: Core, actor: MemberOrOperator, name: string): Promise<Caller> {
  const { workspace } = actor;
  const person = await findPerson(core, lookupContextOf(core, actor), name, { write: false });
  const member =
    (await findMember(core, workspace.id, person.id)) ??
    ({ slackUserId: person.id, guest: person.guest, teams: person.teams, status: "active" } as Member);
  const { identities } = choicesIn(workspace);
  const connection = { id: "", kind: "console", identities, level: "send", approval: "never" } as Connection;
  const agent = { workspace, member, connection };
  const barred = (why: string) => ({ agent, barred: { code: "member_ended", text: `${person.name} ${why}.` } });
  if (person.bot || person.outsider) return barred("is not someone who can sign in to this workspace");
  if (person.deactivated || member.status === "deactivated") return barred("has been deactivated in Slack");
  if (isAdmitted(workspace, member)) return { agent };
  return barred(member.status === "cut-off" ? "is cut off" : "is a guest, and this workspace does not admit guests");
}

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
  const { conversation, seen } = await forField("channel", () =>
    supposeConversation(core, actor, typed, rules, agent.member),
  );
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
async function supposeConversation(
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
