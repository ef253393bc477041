import { type Consent, codes, type Member, members } from "@belay/db";
import { and, eq, gt } from "drizzle-orm";
import type { Core } from "../../platform/core/core.ts";
import { hashSecret, newSecret } from "../../platform/core/ids.ts";
import { MINUTE } from "../../platform/time/durations.ts";
import { isAdmitted } from "../../tenancy/connections/agents.ts";
import { check } from "../../tenancy/connections/oauth-check.ts";
import { isResourceOf, parseResource } from "../../tenancy/connections/resources.ts";
import { getWorkspace } from "../../tenancy/workspaces/store.ts";
import { endConnection } from "../revocation/connections.ts";
import { createGrant, type Tokens } from "./grant.ts";
import { markUsed } from "./refresh.ts";

/** Long enough to paste a redirect into a client that has no browser. */
const CODE_MS = 5 * MINUTE;
const DEAD = "This code is unknown, expired or used. Sign in again.";

export async function issueCode(core: Core, member: Member, consent: Consent): Promise<string> {
  const code = newSecret("blc");
  await core.db.insert(codes).values({
    hash: hashSecret(code),
    workspaceId: member.workspaceId,
    memberId: member.id,
    consent: { ...consent, state: undefined },
    expiresAt: core.now() + CODE_MS,
  });
  return code;
}

interface CodeRequest {
  code: string;
  clientId: string;
  codeVerifier: string;
  redirectUri: string | undefined;
  resource: string | undefined;
}

/** The `authorization_code` grant (OAuth 2.1 section 4.1.3). */
export async function redeemCode(core: Core, request: CodeRequest): Promise<Tokens> {
  const isLive = and(eq(codes.hash, hashSecret(request.code)), gt(codes.expiresAt, core.now()));
  const [code] = await core.db.select().from(codes).where(isLive);
  const workspace = code && (await getWorkspace(core, code.workspaceId));
  check(code && workspace, "invalid_grant", DEAD);
  const { consent } = code;
  check(request.clientId === consent.clientId, "invalid_grant", "This code was issued to another client.");
  check(
    (request.redirectUri ?? consent.redirectUri) === consent.redirectUri,
    "invalid_grant",
    "redirect_uri differs from the one in the authorization request.",
  );
  check(
    /^[\w.~-]{43,128}$/.test(request.codeVerifier) && hashSecret(request.codeVerifier) === consent.codeChallenge,
    "invalid_grant",
    "code_verifier does not match code_challenge. It takes 43 to 128 unreserved characters.",
  );
  const { resource } = parseResource(core, request.resource ?? consent.resource);
  check(isResourceOf(core, resource, workspace), "invalid_target", "This code is for another workspace.");

  const outcome = await core.db.transaction(async (tx) => {
    // The locks put this wholly before or after a cut-off, and before or after a second use of the code.
    const [member] = await tx.select().from(members).where(eq(members.id, code.memberId)).for("share");
    const [locked] = await tx.select().from(codes).where(isLive).for("update");
    check(locked && member && isAdmitted(workspace, member), "invalid_grant", DEAD);
    if (locked.connectionId) return { member, replayOf: locked.connectionId };
    const tokens = await createGrant(core, { workspace, member }, { ...consent, resource }, tx);
    await tx.update(codes).set({ connectionId: tokens.connection.id }).where(isLive);
    return { member, tokens };
  });
  // Only a replay that passed every other check gets here, so merely seeing a used code ends nobody's connection.
  if (outcome.replayOf)
    await endConnection(core, { workspace, ...outcome, client: "Belay" }, outcome.replayOf, "code_reused");
  check(outcome.tokens, "invalid_grant", DEAD);
  await markUsed(core, consent.clientId);
  return outcome.tokens;
}
