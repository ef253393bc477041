import type { Workspace } from "@belay/db";
import type { Core } from "../../platform/core/core.ts";
import { dependency } from "../../platform/core/dependency.ts";
import type { ScheduledFilter } from "../../platform/ledger/scheduled.ts";

/** What the layers above must do when access ends. */
export interface RevocationHooks {
  /** Has the open tickets of ended connections looked at now, which ends them too. */
  wakeTickets(core: Core, workspaceId: string, of: { connectionId: string } | { memberId: string }): Promise<void>;
  /** Ends the keys' writes that await someone who may not approve them. */
  cancelHeldFor(core: Core, workspaceId: string, slackUserId: string): Promise<void>;
  /** Cancels scheduled messages while their token still works. If it throws, the token must be kept. */
  cancelBeforeRevoking(core: Core, workspace: Workspace, filter: ScheduledFilter, reason: string): Promise<void>;
}

export const revocationHooks = dependency<RevocationHooks>("revocation hooks");
