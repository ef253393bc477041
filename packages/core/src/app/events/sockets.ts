import { workspaces } from "@belay/db";
import type { SlackSocket } from "@belay/slack";
import { and, eq, isNotNull } from "drizzle-orm";
import { invalidateFacts } from "../../directory/facts/freshness.ts";
import { onEventGap } from "../../features/listening/mentions/gap.ts";
import { type Core, perCore } from "../../platform/core/core.ts";
import { loggable } from "../../platform/errors/problem.ts";
import { SECOND } from "../../platform/time/durations.ts";
import { getWorkspace, WORKSPACE_TOPIC, workspaceGone } from "../../tenancy/workspaces/store.ts";
import { handlePayload } from "./handle.ts";

const RETRY_MS = 5 * SECOND;

interface Open {
  /** The app-level token as stored, which tells when it has been replaced. */
  sealed: string;
  socket: SlackSocket;
  /** `connected`, or why not. */
  state: string;
}

const socketsOf = perCore(() => new Map<string, Open>());

/** How this replica's socket for a workspace stands. Nothing in a process that opens none, such as a command's. */
export const socketState = (core: Core, workspaceId: string) => socketsOf(core).get(workspaceId)?.state;

/** Keeps one Socket Mode connection open from this replica for each workspace that takes its events that way. */
export function runSockets(core: Core): { stop(): Promise<void> } {
  const sockets = socketsOf(core);
  let stopped = false;
  let turn = Promise.resolve();
  let retry: NodeJS.Timeout | undefined;

  async function open(id: string, sealed: string): Promise<void> {
    const appToken = await core.vault.open(workspaces.appToken, id, sealed);
    let missedSome = false;
    const socket = core.slack.openSocket({
      appToken,
      workspace: id,
      async onPayload(kind, payload) {
        const workspace = await getWorkspace(core, id);
        if (!workspace) throw workspaceGone();
        return handlePayload(core, workspace, kind, payload);
      },
      onState(state, code) {
        opened.state = code ?? state;
        if (state === "connected" && missedSome)
          Promise.all([invalidateFacts(core, id), onEventGap(core, id)]).catch(failed);
        missedSome = state !== "connected";
      },
    });
    const opened: Open = { sealed, socket, state: "connecting" };
    sockets.set(id, opened);
  }

  async function close(id: string): Promise<void> {
    const socket = sockets.get(id)?.socket;
    sockets.delete(id);
    await socket?.close();
  }

  /** Makes the sockets match the database, for one workspace or for all. */
  async function match(only?: string): Promise<void> {
    if (stopped) return;
    const { id, events, appToken } = workspaces;
    const rows = await core.db
      .select({ id, sealed: appToken })
      .from(workspaces)
      .where(and(eq(events, "socket"), isNotNull(appToken), only ? eq(id, only) : undefined));
    const wanted = new Map(rows.map((row) => [row.id, row.sealed]));
    for (const each of only ? [only] : new Set([...sockets.keys(), ...wanted.keys()])) {
      const sealed = wanted.get(each);
      if (sockets.get(each)?.sealed === sealed) continue;
      await close(each);
      // One token that does not open must not keep the other workspaces from their events.
      if (sealed) await open(each, sealed).catch(failed);
    }
  }

  function failed(error: unknown): void {
    core.log.warn({ error: loggable(error) }, "Socket Mode connections could not be brought up to date");
    clearTimeout(retry);
    retry = setTimeout(follow, RETRY_MS).unref();
  }

  function follow(only?: string): void {
    turn = turn.then(() => match(only)).catch(failed);
  }

  const subscriptions = [core.bus.subscribe(WORKSPACE_TOPIC, follow), core.bus.onGap(() => follow())];
  follow();

  return {
    async stop() {
      stopped = true;
      for (const unsubscribe of subscriptions) unsubscribe();
      await turn;
      clearTimeout(retry);
      await Promise.all([...sockets.keys()].map(close));
    },
  };
}
