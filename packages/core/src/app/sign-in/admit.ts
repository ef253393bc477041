import { isDeepStrictEqual } from "node:util";
import { type Level, type Member, members, type Workspace } from "@belay/db";
import type { TokenSet } from "@belay/slack";
import { ne } from "drizzle-orm";
import { startDirectory } from "../../directory/fill/fill.ts";
import { recheckScheduled } from "../../features/scheduled/queue.ts";
import type { Core, SignedInMember } from "../../platform/core/core.ts";
import { newId } from "../../platform/core/ids.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { recordChange } from "../../platform/ledger/changes.ts";
import { forgetMembers } from "../../tenancy/connections/agents.ts";
import { higherLevel, isAbove } from "../../tenancy/connections/choices.ts";
import { findMember, memberFacts } from "../../tenancy/members/facts.ts";
import { readToken } from "../../tenancy/tokens/rows.ts";
import { slackClientFor } from "../../tenancy/tokens/slack-client.ts";
import { saveToken } from "../../tenancy/tokens/store.ts";
import { claimTeam } from "../../tenancy/workspaces/identity.ts";
import { lastChosenLevel, lowerConnections } from "../revocation/lower.ts";

interface Arrival {
  token: TokenSet;
  /** The level that Slack was asked for. With none, they came only to say who they are. */
  level: Level | undefined;
  /** They chose this level for their token itself, and not for one connection among others. */
  mayLower: boolean;
  /** They hold a setup link, which outranks a cut-off: it is how a locked-out workspace gets an admin. */
  makeAdmin: boolean;
  /** The name of the MCP client that they are connecting, if they are. */
  client?: string;
}

/** Decides whether the person behind a new Slack token may be a member, and if so keeps them and the token. */
export async function admitMember(core: Core, given: Workspace, arrival: Arrival) {
  const deadline = performance.now() + core.callMs;
  const context = { token: arrival.token.accessToken, workspace: given.id, member: "sign-in", deadline };
  const auth = await core.slack.oauth.authTest(context);
  const workspace = await claimTeam(core, given, auth);
  const { user } = await core.slack.call(context, "users.info", { user: auth.user_id });

  const facts = memberFacts(workspace, user);
  if (!facts) throw new Problem("forbidden", `Only people of ${workspace.name} can sign in here.`);
  if (facts.guest && arrival.makeAdmin)
    throw new Problem("forbidden", "A guest cannot be an admin. Ask a full member of the workspace to finish setup.");
  if (facts.guest && !workspace.settings.guests)
    throw new Problem("forbidden", `${workspace.name} does not admit guests. One of its admins can, in Settings.`);

  const before = await findMember(core, workspace.id, user.id);
  // This comes before the token is kept, so that the old connections are never able to do more, even for a moment.
  const lowered = before ? await limitOldConnections(core, { workspace, member: before }, arrival) : [];
  const changes = { ...facts, status: "active" as const, ...(arrival.makeAdmin && { role: "admin" as const }) };
  const now = core.now();
  const member = await core.db.transaction(async (tx) => {
    const [saved] = await tx
      .insert(members)
      .values({ ...changes, id: newId("mem"), workspaceId: workspace.id, slackUserId: user.id, createdAt: now })
      .onConflictDoUpdate({
        target: [members.workspaceId, members.slackUserId],
        set: changes,
        setWhere: arrival.makeAdmin ? undefined : ne(members.status, "cut-off"),
      })
      .returning();
    if (!saved) throw new Problem("forbidden", `An admin of ${workspace.name} has cut off your access. Ask them why.`);
    const detail = { level: arrival.level, setup: arrival.makeAdmin || undefined };
    await recordChange(core, { workspace, member: saved, client: arrival.client }, "member.sign-in", detail, tx);
    return saved;
  });
  if (before && !isDeepStrictEqual(before, member)) await forgetMembers(core, workspace.id);
  await keepToken(core, workspace, member, arrival);
  for (const connectionId of lowered) await recheckScheduled(core, workspace.id, { connectionId });
  if (!workspace.botUserId && arrival.level) await startDirectory(core, workspace.id);
  return { workspace, member };
}

/**
 * A member who lowers their level lowers their connections with it. And a client's consent is for that client alone:
 * if it raises the token's level, the older connections keep the limit that they had. Gives the IDs of those changed.
 */
async function limitOldConnections(core: Core, actor: SignedInMember, arrival: Arrival): Promise<string[]> {
  const asked = arrival.level;
  if (!asked) return [];
  const held =
    (await readToken(core, { workspaceId: actor.workspace.id, owner: actor.member.id }))?.token.level ?? null;
  if (arrival.mayLower) return isAbove(held, asked) ? lowerConnections(core, actor, asked, "own_level_lowered") : [];
  if (arrival.client === undefined) return [];
  const limit = held ?? (await lastChosenLevel(core, actor));
  if (!isAbove(asked, limit)) return [];
  const reason = limit ? "own_level_was_lower" : "account_was_disconnected";
  return lowerConnections(core, { ...actor, client: arrival.client }, limit, reason);
}

/**
 * A member has one token for all their connections. The newest wins, since Slack may have ended the one before; but
 * not at the price of scopes that the one before still has.
 */
async function keepToken(core: Core, workspace: Workspace, member: Member, arrival: Arrival): Promise<void> {
  const { token, level: asked = null } = arrival;
  const slot = { workspaceId: workspace.id, owner: member.id };
  const held = (await readToken(core, slot))?.token;
  const level = asked && arrival.mayLower ? asked : higherLevel(asked, held?.level ?? null);
  const weaker = level !== asked && held?.scopes.some((scope) => !token.scopes.includes(scope));
  if (!weaker) return saveToken(core, workspace, member.id, token, level);
  if (!(await stillWorks(core, workspace, member))) return saveToken(core, workspace, member.id, token, asked);
}

function stillWorks(core: Core, workspace: Workspace, member: Member): Promise<boolean> {
  return slackClientFor(core, workspace, member.id)
    .call("auth.test")
    .then(
      () => true,
      (error) => !(error instanceof Problem && ["not_connected", "token_refused"].includes(error.code)),
    );
}
