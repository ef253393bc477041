import { ledgerStream } from "@belay/db";
import type { Core } from "../../platform/core/core.ts";
import { ledgerStreamLag } from "../ledger-stream/outbox.ts";
import { countRefused } from "../ledger-stream/refused.ts";
import { UNAVAILABLE } from "../ledger-stream/switch.ts";
import { type Check, type Checker, type Finding, fail, ok, warn } from "./check.ts";

export const LEDGER_STREAM = "Ledger stream";
const BEHIND_MINUTES = 5;

function stoppedBy(fault: string): Finding {
  if (fault === UNAVAILABLE) {
    const fix = "The operator should check the collector, OTEL_EXPORTER_OTLP_ENDPOINT and any certificates.";
    return fail("the collector is busy or out of reach, so changes are waiting", fix);
  }
  const fix = "The operator should check OTEL_EXPORTER_OTLP_ENDPOINT and _HEADERS, and the collector's log.";
  return fail(`the collector answers ${fault}, so changes are waiting`, fix);
}

async function findingOf(core: Core, workspaceId?: string): Promise<Finding | undefined> {
  const [on] = await core.db.select().from(ledgerStream);
  if (!on) return undefined;
  const [lag, { total, statuses }] = await Promise.all([ledgerStreamLag(core), countRefused(core, workspaceId)]);
  if (on.fault && lag > 0) return stoppedBy(on.fault);
  if (total > 0) {
    const answers = statuses.map((status) => (status === 200 ? "a partial success" : status)).join(" or ");
    return fail(
      `the collector refused ${total} ${total === 1 ? "record" : "records"}, with ${answers}`,
      "Nothing is lost. The operator should find the cause in the collector's log, and then run `belay ledger resend`.",
    );
  }
  const minutes = Math.floor(lag / 60);
  if (minutes < BEHIND_MINUTES) return ok("it is up to date");
  return warn(
    `the oldest unsent change has waited ${minutes} minutes`,
    "The operator should check that a gateway is running with BELAY_LEDGER_STREAM set.",
  );
}

/** A member is told only of their own workspace's records. The operator has `gatewayStreamChecks` instead. */
export const checkLedgerStream: Checker = async (core, { workspace, member }) =>
  member && findingOf(core, workspace.id);

/** For every workspace together, including those that have been deleted. */
export async function gatewayStreamChecks(core: Core): Promise<Check[]> {
  const finding = await findingOf(core);
  return finding ? [{ name: LEDGER_STREAM, ...finding }] : [];
}
