import type { Ticket } from "@belay/db";
import type { Core } from "../../platform/core/core.ts";
import { perCore } from "../../platform/core/core.ts";
import { SECOND } from "../../platform/time/durations.ts";
import type { Call } from "../contract/call.ts";
import { kindOf } from "./kind.ts";
import { getTicket, hasNewReplies, TICKET_TOPIC } from "./store.ts";

const PROGRESS_MS = 10 * SECOND;
/** Left of the deadline for saying what became of the wait. */
const MARGIN_MS = 100;

/** A waiting call is a function in this map and a timer. It holds no database connection. */
const waitersOf = perCore((core) => {
  const waiters = new Map<string, Set<() => void>>();
  const wake = (id: string) => {
    for (const waiter of waiters.get(id) ?? []) waiter();
  };
  const wakeAll = () => [...waiters.keys()].forEach(wake);
  core.bus.subscribe(TICKET_TOPIC, wake);
  core.bus.onGap(wakeAll);
  core.draining.addEventListener("abort", wakeAll);
  return waiters;
});

export const waitingText = (core: Core, ticket: Ticket) => `Waiting for ${kindOf(core, ticket).forAgents?.waitingFor}`;

/** The ticket once it has ended or has a new reply, or as it stands when the call must return. */
export async function waitForTicket(call: Pick<Call, "core" | "options" | "deadline">, known: Ticket): Promise<Ticket> {
  const { core, options } = call;
  if (known.endedAt !== null || options.detach) return known;
  const { id, workspaceId } = known;
  const personDeadline = performance.now() + (core.waitMs ?? Number.POSITIVE_INFINITY);
  let ticket = known;
  // It starts stale: the ticket may have changed between being read and our listening.
  let stale = true;
  let resume = () => {};
  const wake = () => {
    stale = true;
    resume();
  };
  const waiters = waitersOf(core);
  waiters.set(id, (waiters.get(id) ?? new Set()).add(wake));
  options.signal?.addEventListener("abort", wake);
  try {
    for (;;) {
      if (stale) {
        stale = false;
        // The ticket is safe in the database, so a fault in reading it need not end the wait.
        ticket = (await getTicket(core, workspaceId, id).catch(() => undefined)) ?? ticket;
      }
      const deadline = call.deadline - MARGIN_MS;
      const left = (ticket.state === "waiting" ? Math.min(deadline, personDeadline) : deadline) - performance.now();
      if (ticket.endedAt !== null || hasNewReplies(ticket)) return ticket;
      if (left <= 0 || core.draining.aborted || options.signal?.aborted) return ticket;
      if (stale) continue;
      options.progress?.(`${waitingText(core, ticket)} (${id})`);
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, Math.min(left, core.bus.up ? PROGRESS_MS : SECOND));
        resume = () => {
          clearTimeout(timer);
          resolve();
        };
      });
      stale ||= !core.bus.up;
    }
  } finally {
    options.signal?.removeEventListener("abort", wake);
    waiters.get(id)?.delete(wake);
    if (waiters.get(id)?.size === 0) waiters.delete(id);
  }
}
