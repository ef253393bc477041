import { isDeepStrictEqual } from "node:util";
import { type Level, type Member, members, type Workspace } from "@belay/db";
import type { TokenSet } from "@belay/slack";
import { ne } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { newId } from "../../platform/core/ids.ts";
import { Problem } from "../../platform/errors/problem.ts";
import { recordChange } from "../../platform/ledger/changes.ts";
import { forgetMembers } from "../connections/agents.ts";
import { higherLevel } from "../connections/choices.ts";
import { startDirectory } from "../directory/fill.ts";
import { readToken } from "../tokens/rows.ts";
import { slackClientFor } from "../tokens/slack-client.ts";
import { saveToken } from "../tokens/store.ts";
import { claimTeam } from "../workspaces/identity.ts";
import { findMember, memberFacts } from "./facts.ts";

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
  if (!workspace.botUserId && arrival.level) await startDirectory(core, workspace.id);
  return { workspace, member };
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
