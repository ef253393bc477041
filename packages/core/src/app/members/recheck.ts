import { isDeepStrictEqual } from "node:util";
import { type Member, members, sessions, slackTokens, type Workspace } from "@belay/db";
import { SlackError, type SlackUser } from "@belay/slack";
import { and, desc, eq, ne } from "drizzle-orm";
import { cancelHeldFor } from "../../calls/approvals/decide-write.ts";
import { recheckScheduled } from "../../features/scheduled/queue.ts";
import type { Core } from "../../platform/core/core.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { recordChange } from "../../platform/ledger/changes.ts";
import { forgetMembers } from "../../tenancy/connections/agents.ts";
import { findMember, memberFacts } from "../../tenancy/members/facts.ts";
import { slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { tokenOf } from "../../tenancy/tokens/store.ts";
import { endMember, memberEnded } from "../revocation/members.ts";

const UNSEEN = ["user_not_found", "user_not_visible", "missing_scope"];

/** Whose token can read everyone's account: the bot's, or with no bot a full member's, an admin's first. */
export async function witnessOf(core: Core, workspace: Workspace): Promise<string | undefined> {
  return (await tokenOf(core, workspace.id, "bot")) ? "bot" : memberWitness(core, workspace);
}

async function memberWitness(core: Core, workspace: Workspace, except?: Member): Promise<string | undefined> {
  const isFull = and(eq(members.status, "active"), eq(members.guest, false));
  const [found] = await core.db
    .select({ id: members.id })
    .from(slackTokens)
    .innerJoin(members, eq(members.id, slackTokens.owner))
    .where(and(eq(slackTokens.workspaceId, workspace.id), isFull, except && ne(members.id, except.id)))
    .orderBy(desc(members.slackAdmin), desc(slackTokens.updatedAt))
    .limit(1);
  return found?.id;
}

/** Asks Slack about one person, and brings their role and standing up to date. */
export async function recheckMember(
  core: Core,
  workspace: Workspace,
  slackUserId: string,
  o: { background?: boolean } = {},
): Promise<void> {
  const member = await findMember(core, workspace.id, slackUserId);
  if (member?.status !== "active") return;
  // A member's own token comes before another's. Theirs dies when they are deactivated, and then another must tell.
  const witnesses = [
    async () => workspace.botUserId && "bot",
    async () => member.id,
    () => memberWitness(core, workspace, member),
  ];
  let unseen = false;
  for (const witness of witnesses) {
    const owner = await witness();
    if (!owner) continue;
    try {
      const slack = slackClientFor(core, workspace, owner, o);
      const { user } = await slack.call("users.info", { user: slackUserId });
      return await applyAccount(core, workspace, member, user);
    } catch (error) {
      // A bot that an org has not added to their team may not find them, so the next is asked too.
      if (error instanceof SlackError && UNSEEN.includes(error.code)) unseen = true;
      else if (!(error instanceof Problem && ["not_connected", "token_refused"].includes(error.code))) throw error;
    }
  }
  // A working token could serve their connections, so access ends even though Slack has not said that they left.
  if (unseen) return applyAccount(core, workspace, member);
  // No token can confirm their account. Signing in again proves who they are.
  await core.db.delete(sessions).where(eq(sessions.memberId, member.id));
}

/** `user` is the account as Slack gave it, if Slack has one. A row that it does not change costs no query. */
export async function applyAccount(core: Core, workspace: Workspace, member: Member, user?: SlackUser): Promise<void> {
  const facts = memberFacts(workspace, user);
  const slack = { workspace, member: undefined, client: "Slack" };
  if (!facts) {
    await core.db.transaction(async (tx) => {
      await endMember(core, member, "deactivated", tx);
      await recordChange(core, slack, "member.deactivate", { member: member.id }, tx);
    });
    return memberEnded(core, workspace, member);
  }
  if (isDeepStrictEqual({ ...member, ...facts }, { ...member })) return;
  const { slackAdmin, guest } = facts;
  await core.db.transaction(async (tx) => {
    await tx.update(members).set(facts).where(eq(members.id, member.id));
    if (slackAdmin !== member.slackAdmin || guest !== member.guest)
      await recordChange(core, slack, "member.role", { member: member.id, slackAdmin, guest }, tx);
  });
  await forgetMembers(core, workspace.id);
  if (!guest || member.guest) return;
  await cancelHeldFor(core, workspace.id, member.slackUserId);
  await recheckScheduled(core, workspace.id, { memberId: member.id });
}
