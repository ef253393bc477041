import { isDeepStrictEqual } from "node:util";
import { type Member, members, sessions, slackTokens, type Workspace } from "@belay/db";
import { SlackError, type SlackUser } from "@belay/slack";
import { and, desc, eq } from "drizzle-orm";
import { forgetMembers } from "../connections/agents.ts";
import type { Core } from "../core.ts";
import { recordChange } from "../ledger/changes.ts";
import { Problem } from "../problem.ts";
import { actAs } from "../tokens/acting.ts";
import { dropToken, tokenOf } from "../tokens/store.ts";
import { endMember, memberEnded } from "./end.ts";
import { findMember, memberFacts } from "./facts.ts";

/** Whose token can read everyone's account: the bot's, or with no bot a full member's, an admin's first. */
export async function witnessOf(core: Core, workspace: Workspace): Promise<string | undefined> {
  if (await tokenOf(core, workspace.id, "bot")) return "bot";
  const [found] = await core.db
    .select({ id: members.id })
    .from(slackTokens)
    .innerJoin(members, eq(members.id, slackTokens.owner))
    .where(and(eq(slackTokens.workspaceId, workspace.id), eq(members.status, "active"), eq(members.guest, false)))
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
  const witnesses = [async () => workspace.botUserId && "bot", async () => member.id, () => witnessOf(core, workspace)];
  let notFound = false;
  for (const witness of witnesses) {
    const owner = await witness();
    if (!owner) continue;
    try {
      const acting = actAs(core, workspace, owner, o);
      const { user } = await acting.call<{ user: SlackUser }>("users.info", { user: slackUserId });
      return await applyAccount(core, workspace, member, user);
    } catch (error) {
      // A bot that an org has not added to their team may not find them, so the next is asked too.
      if (error instanceof SlackError && error.code === "user_not_found") notFound = true;
      else if (!cannotTell(error)) throw error;
    }
  }
  if (notFound) return applyAccount(core, workspace, member);
  // Nobody can vouch for them. Signing in again proves who they are.
  await core.db.delete(sessions).where(eq(sessions.memberId, member.id));
}

function cannotTell(error: unknown): boolean {
  const known = error instanceof Problem || error instanceof SlackError;
  return known && ["not_connected", "token_refused", "missing_scope", "user_not_visible"].includes(error.code);
}

/** `user` is the account as Slack gave it, if Slack has one. A row that it does not change costs no query. */
export async function applyAccount(core: Core, workspace: Workspace, member: Member, user?: SlackUser): Promise<void> {
  const facts = memberFacts(workspace, user);
  const slack = { workspace, member: undefined };
  if (!facts) {
    await core.db.transaction(async (tx) => {
      await endMember(core, member, "deactivated", tx);
      await recordChange(core, slack, "member.deactivate", { member: member.id, by: "slack" }, tx);
    });
    await memberEnded(core, workspace, member);
    return dropToken(core, workspace, member.id);
  }
  if (isDeepStrictEqual({ ...member, ...facts }, { ...member })) return;
  const { slackAdmin, guest } = facts;
  await core.db.transaction(async (tx) => {
    await tx.update(members).set(facts).where(eq(members.id, member.id));
    if (slackAdmin !== member.slackAdmin || guest !== member.guest)
      await recordChange(core, slack, "member.role", { member: member.id, slackAdmin, guest, by: "slack" }, tx);
  });
  await forgetMembers(core, workspace.id);
}
