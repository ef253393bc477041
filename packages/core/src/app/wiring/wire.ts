import { cancelHeldFor } from "../../calls/approvals/cancel-held.ts";
import { toolCatalog } from "../../calls/contract/catalog.ts";
import { ticketKinds } from "../../calls/tickets/kind.ts";
import { wakeTickets } from "../../calls/tickets/store.ts";
import { cancelBeforeRevoking } from "../../features/scheduled/cancel.ts";
import { TOOLS } from "../../features/tools/catalog.ts";
import type { Core } from "../../platform/core/core.ts";
import { revocationHooks } from "../../tenancy/revocation/hooks.ts";
import { TICKET_KINDS } from "../ticket-kinds/ticket-kinds.ts";

/** Hands the lower layers what they need from the higher ones. Call it once, before a Core is used. */
export function wireCore(core: Core): Core {
  toolCatalog.provide(core, TOOLS);
  ticketKinds.provide(core, TICKET_KINDS);
  revocationHooks.provide(core, { wakeTickets, cancelHeldFor, cancelBeforeRevoking });
  return core;
}
