import type { Connection, ConversationKind, Member } from "@belay/db";
import type { Core, MemberOrOperator } from "../../platform/core/core.ts";
import { forField, Problem } from "../../platform/errors/problem.ts";
import { conversationFacts, mayKnowOf } from "../../tenancy/directory/facts.ts";
import { findConversation } from "../../tenancy/directory/find.ts";
import { findPerson } from "../../tenancy/directory/find-person.ts";
import { lookupContextOf } from "../../tenancy/directory/slack-requests.ts";
import type { Conversation, LookupContext } from "../../tenancy/directory/types.ts";
import { findMember } from "../../tenancy/members/facts.ts";
import { requireRole } from "../../tenancy/roles/roles.ts";
import { decide } from "../decide/decide.ts";
import type { Decision, Effect } from "../decide/types.ts";
import { keyFacts, loadFacts } from "../facts/facts.ts";
import { rulesOf } from "../rules/rule-cache.ts";
import { keyNamed, oneOf, RULE_KINDS } from "../rules/rules.ts";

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

/**
 * "Would this be allowed?", answered by the real `decide`. It supposes that the member is in the conversation, which is
 * not an admin's to find out, and that their connection is at level `send` with approval mode `never`.
 */
export async function tryRules(core: Core, actor: MemberOrOperator, typed: TypedTrial): Promise<Decision> {
  requireRole(actor, "auditor");
  const { workspace } = actor;
  const lookup = lookupContextOf(core, actor);
  const access = oneOf("access", typed.access, ["read", "write"] as const);
  const identity = oneOf("identity", typed.identity, ["bot", "me"] as const);
  const who = oneOf("who", typed.who, ["member", "key"] as const);
  const caller = await forField("whoName", async () =>
    who === "key"
      ? { member: undefined, connection: await keyNamed(core, actor, typed.whoName.trim()) }
      : supposedMember(core, lookup, typed.whoName),
  );
  const conversation = await forField("channel", () => conversationOf(core, lookup, typed, caller.member));
  const rules = await rulesOf(core, workspace.id);
  const bare: Effect = {
    tool: "",
    level: access === "read" ? "read" : "send",
    access,
    identity: "bot",
    conversations: [],
  };
  const facts = await loadFacts(core, { ...lookup, member: caller.member }, rules, bare);
  facts.conversations.set(conversation.id, conversation);
  facts.memberIn.add(conversation.id);
  facts.meLevel = "send";
  if (who === "key")
    Object.assign(
      facts,
      await keyFacts(core, lookup, caller.connection, {
        ...bare,
        conversations: conversation.id ? [conversation.id] : [],
      }),
    );
  return decide({
    agent: { workspace, ...caller },
    rules,
    facts,
    effect: { ...bare, identity, conversations: [conversation.id] },
  });
}

async function supposedMember(
  core: Core,
  lookup: LookupContext,
  name: string,
): Promise<{ member: Member; connection: Connection }> {
  const person = await findPerson(core, lookup, name, { write: false });
  const member = await findMember(core, lookup.workspace.id, person.id);
  const connection = {
    id: "",
    kind: "console",
    identities: ["bot", "me"],
    level: "send",
    approval: "never",
  } as Connection;
  return {
    connection,
    member: member ?? ({ slackUserId: person.id, guest: person.guest, teams: person.teams } as Member),
  };
}

async function conversationOf(
  core: Core,
  lookup: LookupContext,
  typed: TypedTrial,
  member: Member | undefined,
): Promise<Conversation> {
  if (!typed.channel?.trim()) {
    if (!typed.kind) throw new Problem("invalid", "Name a channel, or choose a kind of conversation.");
    const kind = oneOf("kind", typed.kind, Object.keys(RULE_KINDS));
    const shared = kind === "shared";
    const flags = { shared, archived: false, joined: true, user: member?.slackUserId, teams: member?.teams ?? [] };
    return { id: "", kind: shared ? "public" : (kind as ConversationKind), ...flags };
  }
  const { id } = await findConversation(core, lookup, typed.channel, { write: false });
  const conversation = (await conversationFacts(core, lookup, [id])).get(id);
  if (conversation && (await mayKnowOf(core, lookup, conversation))) return conversation;
  throw new Problem("unknown_channel", "You cannot see that conversation. Try its kind instead.");
}
