import { type Core, findSetupLink, LINK_HOLDER, type MemberOrOperator, Problem, requireRole } from "@belay/core";
import type { Context, MiddlewareHandler } from "hono";
import { secretCookie } from "../signin/cookies.ts";
import { requireMember, workspaceAt } from "../signin/session.ts";

/** It holds the link's secret, which keeps that out of the address bar. */
export const linkCookie = (c: Context, core: Core) => secretCookie(c, core, "belay_setup");

export const heldLink = (c: Context, core: Core) => findSetupLink(core, linkCookie(c, core).value);

export const linkNeeded = () =>
  new Problem(
    "forbidden",
    "Setup needs its secret link, and each link ends when its setup does. Belay prints one at every start until a " +
      "workspace is set up. After that, whoever runs it can make one with belay workspace invite, " +
      "adding <short name> --reopen for a workspace that exists.",
  );

declare module "hono" {
  interface ContextVariableMap {
    setupActor: MemberOrOperator & { client?: string };
  }
}

/** Lets in the holder of this workspace's setup link, and once it is set up, its admins. */
export function requireSetupActor(core: Core): MiddlewareHandler {
  const signedIn = requireMember(core);
  return async (c, next) => {
    const workspace = await workspaceAt(core, c.req.param("slug"));
    if ((await heldLink(c, core))?.workspaceId === workspace.id) {
      c.set("setupActor", { workspace, member: undefined, client: LINK_HOLDER });
      return next();
    }
    if (!workspace.setupDoneAt || !workspace.clientId) throw linkNeeded();
    return signedIn(c, () => {
      requireRole(c.var.actor, "admin");
      c.set("setupActor", c.var.actor);
      return next();
    });
  };
}
